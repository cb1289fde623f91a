package compile

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// doubleLiterals returns the literals that alone make some values doubles. A device without doubles reads them as floats.
func doubleLiterals(values ...tree.Expr) (literals []*tree.FloatLit) {
	for _, x := range values {
		var own []*tree.FloatLit
		if x.Type() == tree.DoubleType && collectLiterals(&own, x) {
			literals = append(literals, own...)
		}
	}
	return literals
}

// collectLiterals reports whether nothing but literals brings a double into the values.
func collectLiterals(found *[]*tree.FloatLit, values ...tree.Expr) bool {
	for _, x := range values {
		if !isDouble(x.Type()) {
			continue
		}
		ok := false
		switch x := x.(type) {
		case *tree.FloatLit:
			*found, ok = append(*found, x), true
		case *tree.Convert:
			ok = !x.Explicit && collectLiterals(found, x.X)
		case *tree.Unary:
			ok = collectLiterals(found, x.X)
		case *tree.Binary:
			ok = collectLiterals(found, x.X, x.Y)
		case *tree.Cond:
			ok = collectLiterals(found, x.Then, x.Else)
		case *tree.BuiltinCall:
			ok = x.Family == tree.Pure && collectLiterals(found, x.Args...)
		}
		if !ok {
			return false
		}
	}
	return true
}

// reportMixed reports literals that make code fail where they are doubles.
func (c *checker) reportMixed(e ast.Expr, literals []*tree.FloatLit, consequence string) {
	if c.options.singleReals || c.options.mistakes("single") {
		return
	}
	spelling := tree.Format(literals[0])
	f := finding.Finding{
		Rule: MixedRule, Severity: finding.Warning,
		Message: fmt.Sprintf("'%s' is a double on a device that has doubles, where %s", spelling, consequence),
		Help:    "write " + floatSpelling(spelling) + ", or build with -cl-single-precision-constant",
	}
	if c.options.open {
		f.Assumptions = evidence.Assume(evidence.KernelOptions, e.Span(), "the host does not pass -cl-single-precision-constant")
	}
	var edits []finding.Edit
	tokens := e.Tokens()
	for _, literal := range literals {
		for i := range tokens {
			if t := tokens[i : i+1]; t.Editable() && t.Span() == literal.At && (t[0].Kind == token.Number || strings.HasPrefix(literal.Name, "M_")) {
				edits = append(edits, finding.Edit{Span: literal.At, Text: floatSpelling(t[0].Text)})
			}
		}
	}
	if len(edits) == len(literals) {
		f.Fixes = []finding.Fix{{Title: "Make it a float", Edits: edits}}
	}
	c.breach(tokens, f)
}

func floatSpelling(literal string) string {
	switch {
	case strings.HasPrefix(literal, "M_"):
		return literal + "_F"
	case strings.HasPrefix(literal, "DBL_"), literal == "HUGE_VAL":
		return "(float)" + literal
	}
	return literal + "f"
}

// checkScalarRank reports a scalar that outranks the lanes of the vector that it meets, if one does.
// Early compilers converted it, so it is no error.
func (c *checker) checkScalarRank(e ast.Expr, vector, scalar tree.Expr) {
	if scalar.Type().Kind == tree.Vector {
		vector, scalar = scalar, vector
	}
	lane, t := vector.Type().Elem, c.ownDevice().typeOf(scalar)
	if vector.Type().Kind != tree.Vector || t.Kind != lane.Kind || t.Size < lane.Size || t.Size == lane.Size && (lane.Unsigned || !t.Unsigned) {
		return
	}
	literals := doubleLiterals(scalar)
	switch truth, _ := scalar.(*tree.IntLit); {
	case truth != nil && (truth.Name == "true" || truth.Name == "false") || c.isLooselyTyped(e.Tokens()):
	case len(literals) > 0 && lane == tree.FloatType:
		c.reportMixed(e, literals, "it cannot be combined with a "+vector.Type().Name)
	default:
		c.warn(e, "cast it to "+lane.Name, "the %s '%s' outranks the lanes of the %s that it is combined with", t, tree.Format(scalar), vector.Type())
	}
}
