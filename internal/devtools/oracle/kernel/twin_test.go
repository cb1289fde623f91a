package kernel

import (
	"bytes"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// Twins run in the place of a program's kernels, so each must compute what its kernel does. A dry one must write nothing.
func TestTwinsAgreeWithTheirKernels(t *testing.T) {
	device := &worker.Client{Timeout: 3 * time.Minute}
	defer device.Close()
	if _, err := device.Use(t.Context(), "cpu"); err != nil {
		t.Fatal(err)
	}
	seeds := []uint64{331} // PoCL once took the wrong branch in its deep twin
	for i := range *kernels / 3 {
		seeds = append(seeds, *firstSeed+i)
	}
	for _, seed := range seeds {
		trial := newTrial(seed)
		original := trial.onDevice(prelude + trial.text)
		original.Options = "-w"
		want, err := device.Launch(t.Context(), original)
		if err != nil {
			t.Logf("seed %d: the driver fails on the kernel itself: %v", seed, err)
			continue
		}
		for variant, want := range [][]byte{instrument.Light: want, instrument.Deep: want, instrument.Dry: make([]byte, len(want))} {
			if got, err := device.Launch(t.Context(), twinOf(t, *original, instrument.Variant(variant))); err != nil || !bytes.Equal(got, want) {
				t.Errorf("seed %d: twin %d gives other results, or fails: %v\n%s", seed, variant, err, trial.text)
			}
		}
	}
}

func twinOf(t *testing.T, l worker.Launch, variant instrument.Variant) *worker.Launch {
	t.Helper()
	unit := compile.Program(clc.Program{Source: source.FileText("/k.cl", l.Source)}, nil).Unit
	twin, err := instrument.Kernel(unit, l.Kernel, instrument.Options{Variant: variant, Checks: instrument.AllChecks})
	if err != nil {
		t.Fatal(err)
	}
	w := &repro.Witness{Global: l.Global, Local: l.Local}
	for _, arg := range l.Args {
		w.Args = append(w.Args, arg.Arg)
	}
	hidden, _, err := twin.HiddenArguments(w)
	if err != nil {
		t.Fatal(err)
	}
	l.Source, l.Before = twin.Source, len(hidden)
	for _, arg := range hidden {
		l.Args = append(l.Args[:len(l.Args):len(l.Args)], worker.Arg{Arg: arg})
	}
	return &l
}
