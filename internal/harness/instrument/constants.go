package instrument

import (
	"embed"
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

//go:embed checks
var checkFiles embed.FS

// The modes of an access. As an object's flags, the first two forbid it.
const (
	reads = 1 << iota
	writes
	atomic
	partly // it is not known which of the bytes are touched, or in what order
	copying
)

// The other flags of an object.
const (
	unwritten = 4 << iota
	inGlobal
	inConstant
	inLocal
	inUnlisted // memory of which there is no complete list

	grainShift = 8 // the logarithm of the bytes that a cell stands for
)

// A memo's mark is a site above the id of an object.
const (
	idBits    = 12
	noObject  = 1<<idBits - 1
	mostMemos = 4
	// deferred is set in the other word of a fault that was kept in a memo.
	deferred = 1 << 8
)

func spacesOf(space tree.Space) int {
	return [...]int{
		tree.Private: inUnlisted, tree.Global: inGlobal, tree.Constant: inConstant | inUnlisted,
		tree.Local: inLocal, tree.Generic: inGlobal | inLocal | inUnlisted,
	}[space]
}

// prelude returns the checks, set up for what the rewriting has met.
func (r *rewriter) prelude() string {
	reported := r.options.Checks | 1<<Unfollowed | 1<<Exhausted
	var text strings.Builder
	for _, c := range []struct {
		name  string
		value any
	}{
		{"DEEP", bit(r.options.Variant == Deep)}, {"DRY", bit(r.options.Variant == Dry)}, {"LIMITED", bit(r.options.Replay)},
		{"SHORT_LOCAL", bit(r.options.ShortLocal)}, {"REPORTED", uint(reported)}, {"SKIPPED", uint(r.options.Checks)},
		{"COPIES", bit(r.copies)}, {"CASTS", bit(r.facts.casts)}, {"FOREIGN", bit(r.facts.foreign && !r.options.Replay)},
		{"EACH_SHARED(each)", each(r.shared)}, {"EACH_MEMO(each)", each(min(len(r.memos), mostMemos))},
		{"SHARED", r.shared}, {"MEMOS", min(len(r.memos), mostMemos)}, {"ID_BITS", idBits}, {"DEFERRED", deferred}, {"BARRIERS", len(r.barriers)},
		{"LAUNCH_WORDS", LaunchHeader + RowWords*len(r.Memories)}, {"BEFORE_SHIFT", BeforeShift},
		{"PLAN_WORDS", planHeader + planRowWords*r.shared}, {"GRAIN_SHIFT", grainShift}, {"NOBODY", nobody}, {"NO_OBJECT", noObject},

		{"LIGHT_AT", LightAt}, {"DEEP_AT", DeepAt}, {"USED_AT", UsedAt}, {"OVERFLOWED_AT", overflowedAt}, {"STOPPED_AT", stoppedAt},
		{"STEP_LIMIT_AT", stepLimitAt}, {"SLOTS_AT", slotsAt}, {"SLOTS", Slots}, {"SLOT_WORDS", slotWords}, {"SITE_SHIFT", siteShift},
		{"SPARE_AT", spareAt}, {"TALLIES_AT", talliesAt}, {"TALLIES", Tallies},

		{"READ", reads}, {"WRITE", writes}, {"ATOMIC", atomic}, {"PARTLY", partly}, {"COPY", copying},
		{"UNWRITTEN", unwritten}, {"IN_LOCAL", inLocal}, {"IN_UNLISTED", inUnlisted},
		{"OUTSIDE", Outside}, {"MISALIGNED", Misaligned}, {"FORBIDDEN", Forbidden}, {"RACE", Race}, {"UNFENCED", Unfenced}, {"UNSET", Unset},
		{"UNCOPIED", Uncopied}, {"DIVERGENT", Divergent}, {"UNFOLLOWED", Unfollowed}, {"EXHAUSTED", Exhausted},

		{"CONSTANT_SPARE", r.spare[tree.Constant].size},
		{"LOCAL_SPARE", r.spare[tree.Local].declare("cllint_local_spare")}, {"HAS_LOCAL_SPARE", bit(r.spare[tree.Local].size > 0)},
		{"PRIVATE_SPARE", r.spare[tree.Private].declare("cllint_private_spare")},
	} {
		fmt.Fprintf(&text, "#define CLLINT_%s %v\n", c.name, c.value)
	}
	for _, name := range []string{"log", "context", "shadow", "access"} {
		part, _ := checkFiles.ReadFile("checks/" + name + ".cl") // it is embedded
		text.Write(part)
	}
	return text.String()
}

// each returns the body of a macro that repeats its argument for each index below n.
func each(n int) string {
	var steps strings.Builder
	for i := range n {
		fmt.Fprintf(&steps, "each(%d) ", i)
	}
	return steps.String()
}

func bit(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
