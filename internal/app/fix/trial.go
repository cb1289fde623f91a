package fix

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/variants"
)

// maxBuilds bounds the other builds in which a fix is tried, as each costs two checks of its sources.
const maxBuilds = 16

// A Check analyses the project with some files changed. The zero Build is the user's own.
type Check func(build variants.Build, changed map[string]string) (*pipeline.Result, error)

// A Repair is a project with fixes applied to a copy of it in memory.
type Repair struct {
	Result  *pipeline.Result  // of checking the copy
	Changed map[string]string // its files that differ, by path
	Fixed   int
	Dropped int // the fixes that were tried and taken back

	check   Check
	refused map[problem]bool
}

// A problem is a finding or a gap, in terms that no fix changes: fixes add no lines. The zero problem is a failure.
type problem struct {
	rule, file string // a gap has no rule
	line       int32
}

func problemOf(f finding.Finding) problem { return problem{f.Rule, f.Span.File, f.Span.Line} }

// Try applies the certain fixes of a result, and keeps each that removes its finding and brings no other,
// nor a gap, in any build. It tries all at once, and halves the batch to find one that does harm.
func Try(result *pipeline.Result, check Check) (*Repair, error) {
	r := &Repair{Result: result, Changed: map[string]string{}, check: check, refused: map[problem]bool{}}
	for size, fixable := len(result.Findings), r.fixable(); len(fixable) > 0; fixable = r.fixable() {
		batch := fixable[:min(size, len(fixable))]
		switch kept, err := r.try(batch); {
		case err != nil:
			return nil, err
		case kept:
			size = 2 * len(batch)
		case len(batch) > 1:
			size = len(batch) / 2
		default:
			r.refused[problemOf(batch[0])] = true
		}
	}
	for _, f := range r.Result.Findings {
		if i := certainFix(f); i >= 0 {
			f.Fixes[i].Certain = false
			r.Dropped++
		}
	}
	return r, nil
}

func (r *Repair) fixable() []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.Result.Findings), func(f finding.Finding) bool { return certainFix(f) < 0 || r.refused[problemOf(f)] })
}

func (r *Repair) try(batch []finding.Finding) (kept bool, err error) {
	edited, fixed := Apply(batch, r.Result.Files)
	if len(fixed) == 0 {
		return false, nil
	}
	changed := maps.Clone(r.Changed) // the last check's files still read the old one
	maps.Copy(changed, edited)
	after, err := r.check(variants.Build{}, changed)
	if err != nil || isWorse(r.Result, after, fixed) {
		return false, err
	}
	builds := r.Result.Switches.OtherBuilds(slices.Collect(maps.Keys(edited)))
	for _, build := range builds[:min(len(builds), maxBuilds)] {
		if holds, err := r.holdsIn(build, changed); !holds {
			return false, err
		}
	}
	r.Result, r.Changed, r.Fixed = after, changed, r.Fixed+len(fixed)
	return true, nil
}

func (r *Repair) holdsIn(build variants.Build, changed map[string]string) (bool, error) {
	before, err := r.check(build, r.Changed)
	if err != nil {
		return false, err
	}
	after, err := r.check(build, changed)
	return err == nil && !isWorse(before, after, nil), err
}

// isWorse reports whether a problem is new, or one of the fixed findings is still there.
func isWorse(before, after *pipeline.Result, fixed []finding.Finding) bool {
	allowed := problems(before)
	for _, f := range fixed {
		allowed[problemOf(f)]--
	}
	for p, count := range problems(after) {
		if count > allowed[p] {
			return true
		}
	}
	return false
}

// problems also counts the findings that settings, comments or a baseline hide.
func problems(result *pipeline.Result) map[problem]int {
	counts := map[problem]int{{}: len(result.Failures)}
	for _, f := range finding.Distinct(slices.Clone(result.Raised)) {
		counts[problemOf(f)]++
	}
	for _, gap := range result.Coverage.Gaps {
		counts[problem{file: gap.Span.File, line: gap.Span.Line}]++
	}
	return counts
}
