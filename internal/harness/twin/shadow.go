package twin

import (
	"math"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/harness/diagnose"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/trace"
)

// The budgets of one deep launch are about a second's work. All those of one caller may have mostBudgets times the bytes.
var (
	gpuBudget = instrument.Budget{Bytes: 512 << 20, Accesses: 1 << 33}
	cpuBudget = instrument.Budget{Bytes: 256 << 20, Accesses: 1 << 26}
)

const mostBudgets = 8

// deepChecks is what the watch library calls instrument.DeepChecks.
const deepChecks = "races, unset memory and bad values"

// shadow lays out the state of a deep launch. The words are those of trace.Shadow.
func (s *Server) shadow(words []uint64) trace.Answer {
	twin, from, traits, room := s.twin(int(words[0])), s.callers[int(words[1])], words[2], int64(words[3])
	dims, global, local, rows := min(words[4], 3), words[5:8], words[8:11], words[11:]
	if twin == nil || from == nil || len(rows) != 2*len(twin.Memories) {
		return refuse("")
	}
	w := &repro.Witness{Global: signed(global[:dims]), Args: make([]repro.Arg, len(twin.Kernel.Params))}
	if local[0] != 0 {
		w.Local = signed(local[:dims])
	}
	for i, v := range twin.Memories {
		size, object := rows[2*i], rows[2*i+1]
		w.Args[v.Index] = repro.Arg{Size: int64(size), Object: int(object), Unwritten: s.host.IsUnwritten(object)}
	}
	budget := gpuBudget
	if traits&trace.OnCPU != 0 {
		budget = cpuBudget
	}
	name, allowance := twin.Kernel.Name, mostBudgets*budget.Bytes
	if s.choice.EveryLaunch {
		budget.Accesses, allowance = math.MaxInt64, math.MaxInt64
	}
	budget.Bytes = min(budget.Bytes, room/2-1<<10) // global and local memory share one buffer
	shadow, err := twin.Shadow(w, budget)
	switch {
	case err != nil:
		return refuse(err.Error())
	case from.spent >= allowance:
		return refuse("this line launches it in too many large shapes")
	}
	from.spent += shadow.Bytes
	s.kernel(name).deep = twin
	if shadow.Partial != "" {
		s.notePartial(from.site, name, instrument.RaceCheck|instrument.UnsetCheck, "for races and unset memory, "+shadow.Partial)
	}
	if blind := diagnose.Blind(twin, ""); blind != "" && s.choice.checks()&instrument.RaceCheck != 0 {
		s.notePartial(from.site, name, instrument.RaceCheck, blind)
	}
	return trace.Answer{Kind: trace.Yes, Words: [2]uint64{uint64(shadow.Bytes)}, Data: shadow.Plan}
}

func signed(words []uint64) []int64 {
	numbers := make([]int64, len(words))
	for i, word := range words {
		numbers[i] = int64(word)
	}
	return numbers
}
