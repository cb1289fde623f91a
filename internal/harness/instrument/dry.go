package instrument

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A dry twin keeps only what decides which barriers a work-item reaches. It writes nothing but private
// variables, and whatever depends on other work-items is left out, along with the barriers under it.

// dryExpr returns the stand-in of an expression that a dry twin must not evaluate.
func (r *rewriter) dryExpr(e tree.Expr) (string, bool) {
	switch e := e.(type) {
	case *tree.Assign:
		if !isOwn(e.Target) {
			return r.effects(e.Value) + r.placeEffects(e.Target) + r.anyValue(e.T), true
		}
	case *tree.IncDec:
		if !isOwn(e.Target) {
			return r.placeEffects(e.Target) + r.anyValue(e.T), true
		}
	case *tree.BuiltinCall:
		if isMeeting(e) {
			return r.count(e) + r.effects(e.Args...) + r.anyValue(e.T), true
		}
		if !e.Family.OnlyComputes() && e.Family != tree.WorkItem && e.Family != tree.ImageQuery && !isFixedRead(e) {
			return r.effects(e.Args...) + r.anyValue(e.T), true
		}
	case *tree.Ref, *tree.Deref, *tree.Index, *tree.Member, *tree.Swizzle:
		if r.needsCheck(e) && r.facts.communicated.depends(e) {
			return r.placeEffects(e) + r.anyValue(e.Type()), true
		}
	}
	return "", false
}

// isOwn reports whether a designator is a part of a private variable.
func isOwn(e tree.Expr) bool {
	v := tree.Root(e)
	return v != nil && v.Space == tree.Private
}

// isFixedRead reports whether a call reads an image that no work-item can write.
func isFixedRead(e *tree.BuiltinCall) bool {
	return e.Family == tree.ImageRead && e.Args[0].Type().Access == tree.ReadOnly
}

// effects returns the start of a comma expression that evaluates some others.
func (r *rewriter) effects(list ...tree.Expr) string {
	var text strings.Builder
	for _, e := range list {
		if hasEffects(e) {
			text.WriteString("(void)(" + r.printer.Expr(e) + "), ")
		}
	}
	return text.String()
}

// placeEffects is effects for the indices and pointers that lead to a designator.
func (r *rewriter) placeEffects(e tree.Expr) (text string) {
	for ; e != nil; e = partOf(e) {
		switch e := e.(type) {
		case *tree.Deref:
			text += r.effects(e.X)
		case *tree.Index:
			if text += r.effects(e.I); isPointer(e.X) {
				text += r.effects(e.X)
			}
		}
	}
	return text
}

func hasEffects(e tree.Expr) bool {
	return holds(e, func(n tree.Expr) bool {
		switch n := n.(type) {
		case *tree.Assign, *tree.IncDec, *tree.Call, *tree.StmtExpr:
			return true
		case *tree.BuiltinCall:
			return isMeeting(n)
		}
		return false
	})
}

// anyValue returns a value that the compiler knows nothing of, so that it draws no conclusions from it.
func (r *rewriter) anyValue(t *tree.Type) string {
	if !isData(t) || t.Kind == tree.Bool {
		return "(" + r.printer.Declare(t, "") + ")0"
	}
	return "*(" + r.printer.Declare(tree.PointerTo(t, tree.Qualifiers{Space: tree.Global}), "") + ")" + r.spareMemory(tree.Global, t.Size, t.Align)
}

// dryStmt returns what is left of a statement whose course depends on other work-items.
func (r *rewriter) dryStmt(s tree.Stmt) (string, bool) {
	communicated := r.facts.communicated
	switch s := s.(type) {
	case *tree.If:
		if communicated.marked[s] {
			return r.effects(s.Cond) + "(void)0;\n", true
		}
	case *tree.Switch:
		if communicated.marked[s] {
			return r.effects(s.Tag) + "(void)0;\n", true
		}
	case *tree.Loop:
		if communicated.marked[s] {
			return r.printer.Stmt(&tree.Block{List: slices.Clone(s.Init)}), true
		}
	case *tree.Goto:
		if communicated.marked[r.function.Body] {
			return ";\n", true
		}
	}
	return "", false
}

// lastReturn stands in for the returns of a helper that a dry twin has left out.
func (r *rewriter) lastReturn(f *tree.Func) string {
	if r.options.Variant != Dry || f.Result.Kind == tree.Void {
		return ""
	}
	return "return " + r.anyValue(f.Result) + ";\n"
}
