package instrument

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Misuse is a way in which a value can be wrong for its use.
type Misuse uint8

// The misuses.
const (
	ZeroDivisor Misuse = iota + 1
	Beyond24Bits
	NoResult // of a function that ended without a return
	TakenForOne
	TopBitClear
	NotFinite // under options that promise that no number is
	WrongSampler
)

// A ValueCheck is a place where a deep twin tests a value. A fault's Offset is that value.
type ValueCheck struct {
	Misuse       Misuse
	Function     string
	Use, Operand tree.Expr
	// Detail says what is wrong with a sampler, or names the option that excludes NaN.
	Detail string
}

// listValueChecks finds the operands that are worth a test.
func (r *rewriter) listValueChecks(funcs []*tree.Func) {
	add := func(c ValueCheck) {
		// A scalar that is widened for an operator would be widened otherwise for an assignment, if it is a bool.
		if widened, ok := c.Operand.(*tree.Convert); ok && !widened.Explicit && widened.T.Kind == tree.Vector && widened.X.Type().Kind == tree.Int {
			c.Operand = widened.X
		}
		r.tests[c.Operand], r.values = append(r.tests[c.Operand], len(r.values)), append(r.values, c)
	}
	addAll := func(misuse Misuse, detail string, hazards []hazard.Hazard) {
		for _, h := range hazards {
			add(ValueCheck{misuse, h.Func.Name, h.Use, h.Operand, detail})
		}
	}
	truths := hazard.FindTruths(funcs)
	addAll(TakenForOne, "", truths.AsOne)
	addAll(TopBitClear, "", truths.TopBitClear)
	if option := hazard.FiniteMath(r.options.BuildOptions); option != "" {
		addAll(NotFinite, option, hazard.NonFiniteTests(funcs))
	}
	addAll(ZeroDivisor, "", hazard.Divisors(funcs))
	if factors := hazard.NarrowFactors(funcs); factors != nil {
		indexes := interp.IndexTerms(funcs) // any other product may be a hash, which wants the bits dropped
		addAll(Beyond24Bits, "", slices.DeleteFunc(factors, func(h hazard.Hazard) bool { return !indexes[h.Use] }))
	}
	addAll(NoResult, "", hazard.DoubtfulResults(funcs))
	for _, read := range hazard.SampledReads(funcs) {
		if fault := read.CertainMisfit(); fault != "" {
			add(ValueCheck{WrongSampler, read.Func.Name, read.Call, read.Call.Args[2], fault})
		}
	}
}

// tested returns an operand with the tests of its value.
func (r *rewriter) tested(e tree.Expr) string {
	tests := r.tests[e]
	delete(r.tests, e) // or printing it would come back here
	value := r.temporary(e.Type())
	steps := []string{value + " = " + r.printer.Expr(e)}
	r.tests[e] = tests
	for _, i := range tests {
		step := "(void)0"
		if r.values[i].Misuse == NoResult {
			steps = slices.Insert(steps, 0, "cllint->no_result = 0")
			step = fmt.Sprintf("cllint->no_result == %d ? %s : %s", r.functionNumber(e.(*tree.Call).Func), report(i, BadValue, noObject, "0"), step)
		}
		for lane := e.Type().Lanes() - 1; lane >= 0 && r.values[i].Misuse != NoResult; lane-- {
			part := value
			if e.Type().Kind == tree.Vector {
				part += fmt.Sprintf(".s%x", lane)
			}
			test, shown := r.values[i].test(part)
			step = fmt.Sprintf("%s ? %s : %s", test, report(i, BadValue, noObject, shown), step)
		}
		steps = append(steps, step)
	}
	return strings.Join(append(steps, value), ", ")
}

// test returns the condition under which one lane is at fault, and the number to record.
func (c ValueCheck) test(lane string) (test, shown string) {
	t := c.Operand.Type().Scalar()
	switch c.Misuse {
	case ZeroDivisor:
		return lane + " == 0", "0"
	case Beyond24Bits:
		if t.Unsigned {
			return lane + " >= 0x1000000u", lane
		}
		return "(uint)" + lane + " + 0x800000u >= 0x1000000u", "(long)" + lane
	case TakenForOne, TopBitClear:
		return lane + " != 0", "(long)" + lane
	case NotFinite: // by its bits, since the options let the compiler drop any other test
		exponent := map[int64]uint64{2: 0x7c00, 4: 0x7f800000, 8: 0x7ff << 52}[t.Size]
		return fmt.Sprintf("(as_%s(%s) & %#[3]xUL) == %#[3]xUL", tree.IntOf(t.Size, true), lane, exponent), "0"
	}
	return "1", "0"
}

// fallThrough ends a function whose callers test whether it has returned a value.
func (r *rewriter) fallThrough(f *tree.Func) string {
	if !slices.ContainsFunc(r.values, func(c ValueCheck) bool { return c.Misuse == NoResult && c.Operand.(*tree.Call).Func == f }) {
		return ""
	}
	return fmt.Sprintf("cllint->no_result = %d;\nreturn %s;\n", r.functionNumber(f), r.anyValue(f.Result))
}

func (r *rewriter) functionNumber(f *tree.Func) int { return slices.Index(r.funcs, f) }

// TestsValueAt reports whether the twin tests a value at a place that passes a test.
func (p *Program) TestsValueAt(isPlace func(tree.Node) bool) bool {
	return slices.ContainsFunc(p.values, func(c ValueCheck) bool { return isPlace(c.Use) })
}
