package kernel

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/opencl/launch"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first kernel")
	kernels   = flag.Uint64("kernels", 12, "how many kernels to try")
)

// perProgram kernels are built together, since each build has a fixed cost.
const perProgram = 25

func TestInterpreterAgreesWithDevice(t *testing.T) {
	device := &worker.Client{Timeout: 3 * time.Minute}
	defer device.Close()
	if _, err := device.Use(t.Context(), "cpu"); err != nil {
		t.Fatal(err)
	}
	var total tally
	for first, end := *firstSeed, *firstSeed+*kernels; first < end; first += perProgram {
		var trials []*trial
		program := prelude
		for seed := first; seed < min(first+perProgram, end); seed++ {
			trials = append(trials, newTrial(seed))
			program += trials[len(trials)-1].text
		}
		for _, trial := range trials {
			results, err := device.Launch(t.Context(), trial.onDevice(program))
			if err == nil {
				err = trial.compare(results, &total)
			}
			if err != nil {
				t.Errorf("seed %d: %v\n%s", trial.seed, err, trial.text)
			}
		}
	}
	t.Logf("%d kernels made %d stores, of which the interpreter knew %d", *kernels, total.stores, total.known)
	if *kernels >= 10 && 2*total.known < total.stores {
		t.Error("the interpreter knows too little for the comparison to mean much")
	}
}

type tally struct{ stores, known int }

// A trial is a kernel with its launch.
type trial struct {
	seed       uint64
	name, text string
	setup      interp.Setup
	random     *rand.Rand
}

func newTrial(seed uint64) *trial {
	tr := &trial{seed: seed, name: fmt.Sprint("k", seed), random: rand.New(rand.NewPCG(seed, 1))}
	tr.text = generate(tr.name, seed)
	tr.setup = interp.Setup{Dims: 1, Global: [3]int64{items, 1, 1}, Local: [3]int64{groupItems, 1, 1}, Offset: [3]int64{tr.random.Int64N(9)}}
	if seed%3 == 0 {
		tr.setup.Dims, tr.setup.Global, tr.setup.Local = 2, [3]int64{4, items / 4, 1}, [3]int64{4, groupItems / 4, 1}
	}
	tr.setup.Args = []interp.Arg{
		{Kind: launch.Buffer, Size: 4 * inputs, Object: 1},
		{Kind: launch.Integer, Int: int64(tr.random.Uint64())},
		{Kind: launch.Integer, Int: items, Guesses: interp.Guess(0)},
		{Kind: launch.LocalBytes, Size: 4 * groupItems},
		{Kind: launch.Buffer, Size: 8 * items * slots, Object: 2},
	}
	return tr
}

// onDevice gives the device the known argument, and other values for all that the interpreter makes up.
func (tr *trial) onDevice(program string) *worker.Launch {
	s := &tr.setup
	l := &worker.Launch{
		Source: program, Options: "-cl-opt-disable -w", Kernel: tr.name,
		Global: s.Global[:s.Dims], Local: s.Local[:s.Dims], Offset: s.Offset[:s.Dims], Output: s.Args[4].Size,
	}
	kinds := map[launch.ArgKind]repro.ArgKind{launch.Buffer: repro.Buffer, launch.Integer: repro.Value, launch.LocalBytes: repro.LocalBytes}
	for _, arg := range s.Args {
		l.Args = append(l.Args, worker.Arg{Arg: repro.Arg{Kind: kinds[arg.Kind], Size: arg.Size, Object: arg.Object}})
	}
	for range inputs {
		l.Args[0].Data = binary.LittleEndian.AppendUint32(l.Args[0].Data, tr.random.Uint32()>>tr.random.IntN(32))
	}
	l.Args[1].Data = binary.LittleEndian.AppendUint64(nil, uint64(s.Args[1].Int))
	l.Args[2].Data = binary.LittleEndian.AppendUint32(nil, tr.random.Uint32())
	return l
}

// compare returns the first disagreement between the interpreter and the results of the device.
func (tr *trial) compare(results []byte, total *tally) error {
	compiled := compile.Program(clc.Program{Source: source.FileText("/oracle.cl", prelude+tr.text)}, nil)
	if len(compiled.Findings)+len(compiled.Gaps) > 0 {
		return fmt.Errorf("it is not understood: %v %v", compiled.Findings, compiled.Gaps)
	}
	kernel := interp.Prepare(compiled.Unit.Kernel(tr.name))
	stores, whole := kernel.Stores(&tr.setup)
	if faults := append(whole.Faults, kernel.Run(&tr.setup).Faults...); len(faults) > 0 {
		line := strings.Split(prelude+tr.text, "\n")[faults[0].At.Node.Span().Line-1]
		return fmt.Errorf("the interpreter reports a fault of kind %d in %s", faults[0].Kind, line)
	}
	total.stores += len(stores)
	for _, store := range stores {
		if !store.Known {
			continue
		}
		total.known++
		if got := binary.LittleEndian.Uint64(results[store.Offset:]); got != uint64(store.Bits) {
			return fmt.Errorf("in work-item %v, out[%d] is %#x on the device and %#x in the interpreter",
				store.Item.Global, store.Offset/8%slots, got, uint64(store.Bits))
		}
	}
	return nil
}
