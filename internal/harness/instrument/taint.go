package instrument

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// propagateTaint fills facts.tainted, until nothing more is found.
func (f *facts) propagateTaint(funcs []*tree.Func) {
	for f.changed = true; f.changed; {
		f.changed = false
		for _, function := range funcs {
			w := walk{facts: f, function: function}
			w.stmt(function.Body, f.tainted[function.Body])
		}
	}
}

// isShared reports whether what a designator holds may depend on other work-items.
func (f *facts) isShared(e tree.Expr) bool {
	q, _ := tree.Object(e)
	switch v := tree.Root(e); {
	case q.Space == tree.Constant:
		return false
	case v != nil && q.Space == tree.Private:
		return v.Addressed || f.tainted[v]
	case f.parameter(e) != nil && q.Space == tree.Global:
		return f.mayWrite(f.parameter(e))
	}
	return q.Space != tree.Global || !q.Const && len(f.written) > 0
}

func (f *facts) taint(what any, tainted bool) {
	if tainted && !f.tainted[what] {
		f.tainted[what], f.changed = true, true
	}
}

// depends reports whether an expression's value may be tainted.
func (f *facts) depends(e tree.Expr) (tainted bool) {
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref, *tree.Deref, *tree.Index:
			if _, isObject := tree.Object(n.(tree.Expr)); isObject && f.isShared(n.(tree.Expr)) {
				tainted = true
			}
		case *tree.Call:
			tainted = tainted || f.tainted[n.Func]
		case *tree.BuiltinCall:
			tainted = tainted || n.Family == tree.GroupCall || n.Family == tree.SubGroupCall || slices.ContainsFunc(n.Args, isPointer)
		}
		return !tainted
	})
	return tainted
}

// A walk spreads facts.tainted through one function.
type walk struct {
	*facts
	function *tree.Func
	loops    []*tree.Loop
	left     bool // a tainted return lies behind
}

// stmt visits a statement, whose being reached may be tainted.
func (w *walk) stmt(s tree.Stmt, tainted bool) {
	tainted = tainted || w.left
	switch s := s.(type) {
	case *tree.Block:
		for _, inner := range s.List {
			w.stmt(inner, tainted)
		}
	case *tree.Decl:
		w.taint(s.Var, w.expr(s.Var.Init, tainted))
	case *tree.ExprStmt:
		w.expr(s.X, tainted)
	case *tree.If:
		tainted = w.expr(s.Cond, tainted)
		w.stmt(s.Then, tainted)
		w.stmt(s.Else, tainted)
	case *tree.Switch:
		w.stmt(s.Body, w.expr(s.Tag, tainted))
	case *tree.Loop:
		w.stmt(&tree.Block{List: s.Init}, tainted)
		tainted = w.expr(s.Cond, tainted || w.tainted[s])
		w.taint(s, tainted)
		w.loops = append(w.loops, s)
		w.stmt(s.Body, tainted)
		w.expr(s.Post, tainted)
		w.loops = w.loops[:len(w.loops)-1]
	case *tree.Break, *tree.Continue:
		if len(w.loops) > 0 {
			w.taint(w.loops[len(w.loops)-1], tainted)
		}
	case *tree.Goto:
		w.taint(w.function.Body, tainted)
	case *tree.Return:
		w.taint(w.function, w.expr(s.Value, tainted))
		w.left = tainted
		for _, loop := range w.loops {
			w.taint(loop, tainted)
		}
	}
}

// expr visits an expression, which may be nil, and reports whether it is tainted in its value or in being reached.
func (w *walk) expr(e tree.Expr, reached bool) bool {
	tainted := reached || w.depends(e)
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Cond, *tree.StmtExpr:
			reached = tainted
		case *tree.Binary:
			reached = reached || tainted && (n.Op == tree.LogAnd || n.Op == tree.LogOr)
		case *tree.Assign:
			w.taint(tree.Root(n.Target), tainted)
		case *tree.IncDec:
			w.taint(tree.Root(n.Target), reached)
		case *tree.Call:
			w.taint(n.Func.Body, reached)
			for i, param := range n.Func.Params {
				w.taint(param, w.depends(n.Args[i]))
			}
		case *tree.BuiltinCall:
			w.taint(n, reached)
		}
		return true
	})
	return tainted
}
