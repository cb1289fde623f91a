package host

import (
	"context"
	"errors"
	"slices"
)

// A Tally says how much a comparison has shown.
type Tally struct {
	Programs, TooCostly int
	Partial             int // programs of which only the probes outside loops were compared
	Runs, CompleteRuns  int
	Probes, ExactProbes int // those that a run reached, and those whose first value the engine knew at some visit
}

// Compare runs and analyses programs of one language, with its files in a folder. It returns the first disagreement of each, or nil.
func Compare(ctx context.Context, dir string, programs []*Program, tally *Tally) ([]*Disagreement, error) {
	runs, err := execute(ctx, dir, programs)
	if err != nil {
		return nil, err
	}
	found := make([]*Disagreement, len(programs))
	for i, p := range programs {
		a, err := analyse(ctx, dir, p)
		switch tally.Programs++; {
		case errors.Is(err, errBudget):
			tally.TooCostly++
		case err != nil:
			found[i] = &Disagreement{Program: p, message: err.Error()}
		default:
			found[i] = firstDisagreement(p, a, runs[i])
			tally.add(a, runs[i])
		}
	}
	return found, ctx.Err()
}

func (t *Tally) add(a *analysis, runs []run) {
	if a.partial {
		t.Partial++
	}
	reached := map[int]bool{}
	for _, r := range runs {
		if t.Runs++; r.complete {
			t.CompleteRuns++
		}
		for probe := range r.seen {
			reached[probe] = true
		}
	}
	for probe := range reached {
		if probe < firstProbe {
			continue
		}
		if t.Probes++; slices.ContainsFunc(a.visits[probe], func(v visit) bool { return v.values[0].Known() }) {
			t.ExactProbes++
		}
	}
}
