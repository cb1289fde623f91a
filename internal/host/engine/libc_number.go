package engine

import (
	"math"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func numberFunction(name string) nativeFunc {
	switch name {
	case "atoi", "atol", "atoll", "strtol", "strtoul", "strtoll", "strtoull":
		return parseNumber
	case "rand", "random", "lrand48":
		return func(m *machine, _ arguments) value.Value { return value.Of(m.bounded(sym.Opaque, 0, math.MaxInt32)) }
	case "abs", "labs", "llabs":
		return func(m *machine, args arguments) value.Value {
			if args.typeOf(0).Kind != ir.Int {
				return m.unknown()
			}
			return value.Of(sym.Max(args.expr(0), sym.Scale(args.expr(0), -1)))
		}
	case "expect":
		return firstArgument
	case "ceil", "ceilf":
		return rounding(true)
	case "floor", "floorf":
		return rounding(false)
	}
	name = strings.TrimSuffix(name, "f")
	if compute := unaryFunction(name); compute != nil {
		return realFunction(func(x, _ float64) float64 { return compute(x) })
	}
	if compute := binaryFunction(name); compute != nil {
		return realFunction(compute)
	}
	return nil
}

// unaryFunction knows the mathematical functions that sizes are computed with.
func unaryFunction(name string) func(x float64) float64 {
	switch name {
	case "sqrt":
		return math.Sqrt
	case "cbrt":
		return math.Cbrt
	case "log":
		return math.Log
	case "log2":
		return math.Log2
	case "exp2":
		return math.Exp2
	case "round":
		return math.Round
	case "trunc":
		return math.Trunc
	}
	return nil
}

func binaryFunction(name string) func(x, y float64) float64 {
	switch name {
	case "pow":
		return math.Pow
	case "fmin":
		return math.Min
	case "fmax":
		return math.Max
	}
	return nil
}

func firstArgument(_ *machine, args arguments) value.Value { return args.value(0) }

func parseNumber(m *machine, args arguments) value.Value {
	if end := args.expr(1); !end.Is(0) {
		m.store(end, m.PointerSize, m.unknown(), "")
	}
	n, err := strconv.ParseInt(m.textAt(args.expr(0)).Bytes, 10, 64)
	if radix := args.expr(2); err == nil && (radix.Is(0) || radix.Is(10)) {
		return value.Int(n)
	}
	// One argument may be read twice, but a line buffer has new text each time.
	key := args.expr(0).Hash() ^ m.textAt(args.expr(0)).length.Hash()
	v, _ := m.remembered(&m.parsed, key, 0, &ir.Type{Kind: ir.Int})
	m.options[v.Symbol()] = true
	return v
}
