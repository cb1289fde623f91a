package host_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/devtools/oracle/host"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the first program")
	programs = flag.Uint64("programs", 150, "how many programs to try")
	shrunk   = flag.Int("shrink", 1, "how many of the programs that disagree are shrunk and shown")
)

func TestEngineAgreesWithRuns(t *testing.T) {
	const batchSize = 250
	var c, cpp []*host.Program
	for i := range *programs {
		if p := host.Generate(*seed + i); p.CPP {
			cpp = append(cpp, p)
		} else {
			c = append(c, p)
		}
	}
	var tally host.Tally
	var found []*host.Disagreement
	for _, language := range [][]*host.Program{c, cpp} {
		for batch := range slices.Chunk(language, batchSize) {
			more, err := host.Compare(t.Context(), t.TempDir(), batch, &tally)
			if err != nil {
				t.Fatal(err)
			}
			found = append(found, slices.DeleteFunc(more, func(d *host.Disagreement) bool { return d == nil })...)
		}
	}
	t.Logf("%+v", tally)
	// Agreement would mean little if the runs stopped early, or the engine knew nothing.
	if tally.Programs >= 100 && (2*tally.CompleteRuns < tally.Runs || 3*tally.ExactProbes < tally.Probes || 8*(tally.TooCostly+tally.Partial) > tally.Programs) {
		t.Error("too little was compared")
	}
	slices.SortStableFunc(found, func(a, b *host.Disagreement) int { return len(a.Program.String()) - len(b.Program.String()) })
	for i, d := range found {
		if i >= *shrunk {
			t.Error(d.Summary())
			continue
		}
		small, err := host.Shrink(t.Context(), t.TempDir(), d)
		if err != nil {
			t.Fatal(err)
		}
		t.Errorf("%s\n%s", small.Summary(), small.Program)
	}
}
