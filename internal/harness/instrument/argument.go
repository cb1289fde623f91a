package instrument

import (
	"encoding/binary"

	"github.com/cllint/cllint/internal/base/repro"
)

// The limits of a replay.
const (
	stepBudget = 1 << 33 // rounds of loops, for all work-items together
	leastSteps = 1 << 12
	mostSteps  = 1 << 24
)

var replayBudget = Budget{Bytes: 512 << 20, Accesses: 1 << 62}

// HiddenArguments returns what a twin takes after the kernel's own arguments, for a launch that has a
// log to itself. The log is the last. If some memory is too large to be followed, partial says so.
func (p *Program) HiddenArguments(w *repro.Witness) (args []repro.Arg, partial string, err error) {
	items, _, err := countItems(w)
	if err != nil {
		return nil, "", err
	}
	if p.options.Variant == Deep {
		shadow, err := p.Shadow(w, replayBudget)
		if err != nil {
			return nil, "", err
		}
		args, partial = []repro.Arg{{Kind: repro.Buffer, Size: shadow.Bytes}, {Kind: repro.Value, Data: shadow.Plan}}, shadow.Partial
	}
	launch := []int64{TagAt: 1 << TwinShift, SerialAt: 1, RoundAt: 1}
	for _, v := range p.Memories {
		arg := w.Args[v.Index]
		launch = append(launch, arg.Size, bit(arg.ReadOnly)*NoWrites|bit(arg.WriteOnly)*NoReads)
	}
	header := []int64{stepLimitAt: min(max(stepBudget/items, leastSteps), mostSteps)}
	return append(args, repro.Arg{Kind: repro.Value, Data: encode(launch)}, repro.Arg{Kind: repro.Buffer, Size: LogBytes, Data: encode(header)}), partial, nil
}

func encode(words []int64) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words) // values of a fixed size cannot fail
	return data
}
