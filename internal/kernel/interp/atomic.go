package interp

import (
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// atomicKind sorts atomic operations by the plain reads that may go with them.
type atomicKind uint8

const (
	plain     atomicKind = iota // not atomic
	adding                      // any plain access is a race
	monotonic                   // min, max, and, or
	swapping                    // exchange, and compare and exchange
)

// atomicOp returns what an atomic function does: "add", "cmpxchg", "load".
func atomicOp(name string) string {
	_, op, _ := strings.Cut(name, "_")
	return strings.TrimSuffix(strings.TrimPrefix(op, "fetch_"), "_explicit")
}

func kindOfAtomic(op string) atomicKind {
	switch op {
	case "add", "sub", "inc", "dec", "xor":
		return adding
	case "min", "max", "and", "or":
		return monotonic
	}
	return swapping
}

func (bi *builtins) atomic(call *tree.BuiltinCall) value {
	op, t := atomicOp(call.Name), call.Args[0].Type().Elem
	operands := [2]column{bi.alu.constant(1, 0), bi.alu.constant(0, 0)}
	if t == nil || !t.IsArithmetic() || strings.HasPrefix(op, "compare_") || strings.HasPrefix(op, "flag_") {
		// The pointer is evaluated twice, so it must have no effects.
		if bi.waits.kernel.Waits() && len(bi.waits.kernel.effects(call.Args[0]).changes) == 0 {
			bi.waits.seeAtomic(call, op, bi.code.eval(call.Args[0])[0], operands)
		}
		result := bi.code.unseen(call, call.Args, false)
		result[0].taint, bi.races.polls = result[0].taint|atomicResult, true
		return result
	}
	args := bi.code.evalAll(call.Args)
	p := place{node: call, t: t, address: args[0][0], align: t.Align}
	p.atomic = kindOfAtomic(op)
	p.updates = call.Family == tree.Atomic && op != "xchg" && op != "exchange"
	for i, arg := range args[1:min(len(args), 3)] {
		operands[i] = arg[0]
	}
	bi.waits.seeAtomic(call, op, p.address, operands)
	constant := !(operands[0].taint | operands[1].taint).Has(Data | atomicResult)
	bi.races.polls = bi.races.polls || constant && (p.atomic != adding || operands[0].at(bi.batch.active[0]) == 0)
	switch call.Family {
	case tree.AtomicLoad:
		v := bi.code.load(p)
		v[0].taint |= atomicResult | unknown
		return v
	case tree.AtomicStore:
		bi.code.store(p, args[1])
		return bi.alu.unknown(call.T, 0)
	}
	return bi.alu.scalar(bi.memory.updateAtomically(&p, op, operands))
}

// updateAtomically applies an operation in one lane after the other, and returns the old values.
func (ma *memoryAccess) updateAtomically(p *place, op string, operands [2]column) column {
	taint := atomicResult | unknown | anyID
	a, ok := ma.begin(p, true)
	if !ok {
		return ma.alu.constant(0, taint)
	}
	o := a.object
	if p.updates {
		ma.uses.observe(&a, false)
	}
	if o.Space == tree.Global {
		ma.undef.use(operands[0], p.node)
	}
	if !o.shared() {
		o.untrack()
	}
	if !ma.objects.tracks(o) {
		return ma.alu.constant(0, taint)
	}
	out := ma.blank(&a, taint)
	ma.budget.charge(atomicCost * len(a.lanes))
	for _, lane := range a.lanes {
		offset := offsetOf(p.address.at(lane))
		bits, undef := ma.readCells(&a, lane, offset, p.t.Size)
		if out.bits[lane] = decode(p.t, bits); undef != 0 && p.updates {
			ma.undef.markUndefined(&a, &out, lane, undef, offset, !o.written)
		}
		result := applyAtomic(op, p.t, out.bits[lane], operands[0].at(lane), operands[1].at(lane))
		ma.writeCells(&a, lane, offset, p.t.Size, encode(p.t, result), out.undefAt(lane))
	}
	o.taint |= (operands[0].taint | p.address.taint | ma.batch.control()).outcome()
	if !p.updates {
		o.written, o.maybeWritten = true, o.maybeWritten || p.address.taint.Has(uncertain)
	}
	return out
}

func applyAtomic(op string, t *tree.Type, old, x, y int64) int64 {
	if t.Kind == tree.Float {
		return x
	}
	switch op {
	case "add", "inc":
		return old + x
	case "sub", "dec":
		return old - x
	case "min":
		return lesser(t, old, x)
	case "max":
		return greater(t, old, x)
	case "and":
		return old & x
	case "or":
		return old | x
	case "xor":
		return old ^ x
	case "cmpxchg":
		if old != x {
			return old
		}
		return y
	}
	return x
}
