package instrument

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// spreadSway fills facts.swayed, until nothing more is found.
func (f *facts) spreadSway(funcs []*tree.Func) {
	for f.changed = true; f.changed; {
		f.changed = false
		for _, function := range funcs {
			w := walk{facts: f, function: function}
			w.stmt(function.Body, f.swayed[function.Body])
		}
	}
}

// unsteady reports whether what a designator holds may depend on other work-items.
func (f *facts) unsteady(e tree.Expr) bool {
	q, _ := tree.Object(e)
	switch v := tree.Root(e); {
	case q.Space == tree.Constant:
		return false
	case v != nil && q.Space == tree.Private:
		return v.Addressed || f.swayed[v]
	case f.parameter(e) != nil && q.Space == tree.Global:
		return f.mayWrite(f.parameter(e))
	}
	return q.Space != tree.Global || !q.Const && len(f.written) > 0
}

func (f *facts) sway(what any, swayed bool) {
	if swayed && !f.swayed[what] {
		f.swayed[what], f.changed = true, true
	}
}

// depends reports whether an expression's value may be swayed.
func (f *facts) depends(e tree.Expr) (swayed bool) {
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref, *tree.Deref, *tree.Index:
			if _, isObject := tree.Object(n.(tree.Expr)); isObject && f.unsteady(n.(tree.Expr)) {
				swayed = true
			}
		case *tree.Call:
			swayed = swayed || f.swayed[n.Func]
		case *tree.BuiltinCall:
			swayed = swayed || n.Family == tree.GroupCall || n.Family == tree.SubGroupCall || slices.ContainsFunc(n.Args, isPointer)
		}
		return !swayed
	})
	return swayed
}

// A walk spreads facts.swayed through one function.
type walk struct {
	*facts
	function *tree.Func
	loops    []*tree.Loop
	left     bool // a swayed return lies behind
}

// stmt visits a statement, whose being reached may be swayed.
func (w *walk) stmt(s tree.Stmt, swayed bool) {
	swayed = swayed || w.left
	switch s := s.(type) {
	case *tree.Block:
		for _, inner := range s.List {
			w.stmt(inner, swayed)
		}
	case *tree.Decl:
		w.sway(s.Var, w.expr(s.Var.Init, swayed))
	case *tree.ExprStmt:
		w.expr(s.X, swayed)
	case *tree.If:
		swayed = w.expr(s.Cond, swayed)
		w.stmt(s.Then, swayed)
		w.stmt(s.Else, swayed)
	case *tree.Switch:
		w.stmt(s.Body, w.expr(s.Tag, swayed))
	case *tree.Loop:
		w.stmt(&tree.Block{List: s.Init}, swayed)
		swayed = w.expr(s.Cond, swayed || w.swayed[s])
		w.sway(s, swayed)
		w.loops = append(w.loops, s)
		w.stmt(s.Body, swayed)
		w.expr(s.Post, swayed)
		w.loops = w.loops[:len(w.loops)-1]
	case *tree.Break, *tree.Continue:
		if len(w.loops) > 0 {
			w.sway(w.loops[len(w.loops)-1], swayed)
		}
	case *tree.Goto:
		w.sway(w.function.Body, swayed)
	case *tree.Return:
		w.sway(w.function, w.expr(s.Value, swayed))
		w.left = swayed
		for _, loop := range w.loops {
			w.sway(loop, swayed)
		}
	}
}

// expr visits an expression, which may be nil, and reports whether it is swayed in its value or in being reached.
func (w *walk) expr(e tree.Expr, reached bool) bool {
	swayed := reached || w.depends(e)
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Cond, *tree.StmtExpr:
			reached = swayed
		case *tree.Binary:
			reached = reached || swayed && (n.Op == tree.LogAnd || n.Op == tree.LogOr)
		case *tree.Assign:
			w.sway(tree.Root(n.Target), swayed)
		case *tree.IncDec:
			w.sway(tree.Root(n.Target), reached)
		case *tree.Call:
			w.sway(n.Func.Body, reached)
			for i, param := range n.Func.Params {
				w.sway(param, w.depends(n.Args[i]))
			}
		case *tree.BuiltinCall:
			w.sway(n, reached)
		}
		return true
	})
	return swayed
}
