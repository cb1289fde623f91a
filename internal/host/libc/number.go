package libc

import (
	"math"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func numberFunction(name string) Model {
	switch name {
	case "atoi", "atol", "atoll", "strtol", "strtoul", "strtoll", "strtoull":
		return parseNumber
	case "rand", "random", "lrand48":
		return func(lib *Library, _ Args) value.Value {
			return value.Of(lib.symbols.Bounded(sym.Opaque, 0, math.MaxInt32))
		}
	case "abs", "labs", "llabs":
		return func(lib *Library, args Args) value.Value {
			if args.TypeOf(0).Kind != ir.Int {
				return lib.symbols.Unknown()
			}
			return value.Of(sym.Max(args.Expr(0), sym.Scale(args.Expr(0), -1)))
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

func firstArgument(_ *Library, args Args) value.Value { return args.Value(0) }

func parseNumber(lib *Library, args Args) value.Value {
	if end := args.Expr(1); !end.Is(0) {
		lib.mem.Store(end, lib.mem.PointerSize, lib.symbols.Unknown(), "")
	}
	n, err := strconv.ParseInt(lib.mem.TextAt(args.Expr(0)).Bytes, 10, 64)
	if radix := args.Expr(2); err == nil && (radix.Is(0) || radix.Is(10)) {
		return value.Int(n)
	}
	// One argument may be read twice, but a line buffer has new text each time.
	key := args.Expr(0).Hash() ^ lib.mem.TextAt(args.Expr(0)).Length.Hash()
	v, _ := lib.symbols.Recall(&lib.parsed, value.Key{Place: key}, sym.Input, nil)
	v.Symbol().Option = true
	return v
}

// rounding returns the model of ceil, if up, or of floor.
func rounding(up bool) Model {
	return func(lib *Library, args Args) value.Value {
		v := args.Value(0)
		if args.TypeOf(0).Kind == ir.Int {
			v = lib.reals.ToReal(v)
		}
		if x, ok := arith.ExactOf(v); ok && up {
			return arith.ExactReal(math.Ceil(x))
		} else if ok {
			return arith.ExactReal(math.Floor(x))
		}
		num, den, ok := arith.Fraction(v)
		if !ok {
			return lib.symbols.Unknown()
		}
		if up {
			num = sym.Sub(sym.Add(num, den), sym.Const(1))
		}
		return lib.reals.Quotient(sym.Div(num, den), sym.Const(1))
	}
}

// realFunction returns the model of a mathematical function, which is known for constants.
func realFunction(compute func(x, y float64) float64) Model {
	return func(lib *Library, args Args) value.Value {
		var operands [2]float64
		for i := range min(2, len(args.Values)) {
			v := args.Value(i)
			if args.TypeOf(i).Kind == ir.Int {
				v = lib.reals.ToReal(v)
			}
			x, ok := arith.ExactOf(v)
			if !ok {
				return lib.symbols.Fresh(sym.Widened, nil)
			}
			operands[i] = x
		}
		return arith.ExactReal(compute(operands[0], operands[1]))
	}
}
