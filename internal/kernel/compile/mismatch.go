package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// checkOverload reports arguments, as they are before any conversion, that select no single overload of a built-in.
// It is an error only if that is so on every device.
func (c *checker) checkOverload(e *ast.Call, name string, b builtin, args []tree.Expr) {
	// The program may add overloads.
	if len(args) == 0 || c.symbols[name] != nil || c.uncertainty.skipped[name] || slices.ContainsFunc(args, isVague) {
		return
	}
	// Drivers add overloads of their own for half.
	if slices.ContainsFunc(args, isHalf) || !strings.Contains(name, "_half") && slices.ContainsFunc(args, pointsToHalf) {
		return
	}
	set := b.overloads(name, args)
	if set.forms == "" {
		return
	}
	candidates, own := set.candidates(), c.ownDevice()
	result := own.resolve(candidates, args)
	if result == resolved || result == ambiguous && c.isLooselyTyped(e.Range) {
		return
	}
	var f finding.Finding
	f.Message, f.Help = c.describeMismatch(e, name, b, args, result)
	narrow := own
	narrow.shortSizes = true
	switch {
	case device{floatLiterals: true}.resolve(candidates, args) == resolved:
		if literals := doubleLiterals(args...); len(literals) > 0 && !own.floatLiterals {
			c.reportMixed(e, literals, fmt.Sprintf("'%s' of %s is ambiguous", name, c.listTypes(args)))
			return
		}
		f.Severity, f.Message, f.Help = finding.Warning, f.Message+" on a device with doubles", "cast it to float"
	case narrow.resolve(candidates, args) == resolved:
		f.Severity, f.Message = finding.Warning, f.Message+" on a device with 64-bit addresses"
	}
	if c.mayBeMacro(name) || !c.program.Source.Known() {
		f.Assumptions = evidence.Assume(evidence.KernelOptions, e.Span(), "no text that is not seen defines '%s'", name)
	}
	c.breach(e.Range, f)
}

// isVague reports whether the type of a value, or of what it points to, is not known.
func isVague(x tree.Expr) bool {
	return isUntyped(x) || x.Type().Kind == tree.Pointer && x.Type().Elem.Innermost().Kind == tree.Unknown
}

func isHalf(x tree.Expr) bool { return x.Type().Scalar() == tree.HalfType }

func pointsToHalf(x tree.Expr) bool {
	return x.Type().Kind == tree.Pointer && x.Type().Elem.Scalar() == tree.HalfType
}

func (c *checker) listTypes(args []tree.Expr) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = c.ownDevice().typeOf(arg).String()
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// describeMismatch names the likely slip, where there is one.
func (c *checker) describeMismatch(e *ast.Call, name string, b builtin, args []tree.Expr, result outcome) (message, help string) {
	first, last := args[0].Type(), len(args)-1
	switch b.family {
	case tree.Pure:
		if name == "abs" && first.Scalar().Kind == tree.Float {
			return fmt.Sprintf("'abs' is for integers, but gets %s", first), "use fabs"
		}
	case tree.Atomic:
		if space := first.Target.Space; first.Kind == tree.Pointer && (space == tree.Constant || space == tree.Private) {
			return fmt.Sprintf("'%s' needs __global or __local memory, but '%s' points to __%s memory", name, e.Args[0].Source(), space), ""
		}
	case tree.VectorLoad, tree.VectorStore:
		if args[last-1].Type().Kind == tree.Pointer {
			return fmt.Sprintf("'%s' takes the offset before the pointer", name), ""
		}
	case tree.AsyncCopy:
		if from := args[1].Type(); first.Kind == tree.Pointer && from.Kind == tree.Pointer && first.Target.Space == from.Target.Space {
			return fmt.Sprintf("'%s' copies between __global and __local memory, but both pointers are __%s", name, first.Target.Space), ""
		}
	case tree.WaitEvents:
		if args[1].Type().Kind == tree.Event {
			return fmt.Sprintf("'%s' takes a list of events, but '%s' is one event", name, e.Args[1].Source()), "pass its address"
		}
	case tree.ImageRead, tree.ImageWrite:
		if len(args) == 2 && args[1].Type().Scalar().Kind == tree.Float {
			return fmt.Sprintf("'%s' cannot take the %s '%s' as its coordinate", name, args[1].Type(), e.Args[1].Source()), "give a sampler, or convert it to integers"
		}
	}
	if result == ambiguous {
		return fmt.Sprintf("'%s' of %s is ambiguous", name, c.listTypes(args)), "cast the arguments to the types of one overload"
	}
	return fmt.Sprintf("'%s' cannot take %s", name, c.listTypes(args)), ""
}

// isLooselyTyped reports whether code involves an enumerated type or long long. Compilers choose their
// sign and size, so the tree's may select another overload.
func (c *checker) isLooselyTyped(tokens token.Range) bool {
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Kind == token.Number && strings.HasSuffix(strings.TrimRight(strings.ToLower(t.Text), "u"), "ll"):
			return true
		case t.Kind != token.Ident:
		case t.Text == "enum" || c.loose[t.Text] || t.Text == "long" && i > 0 && tokens[i-1].Text == "long":
			return true
		}
	}
	return false
}

// noteLoose records a name whose declared type is loose.
func (c *checker) noteLoose(name *ast.Name, t ast.Type) {
	if name != nil && t != nil && c.isLooselyTyped(t.Tokens()) {
		c.loose[name.Ident] = true
	}
}
