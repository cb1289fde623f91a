package instrument

import (
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A taint is what may depend on other work-items and, if ids is true, on which work-item this is.
type taint struct {
	*facts
	ids bool
	// marked holds the values of variables and of functions (by *tree.Func), the course of an if, a switch
	// or a loop, and whether a function (by its body) or a barrier is reached.
	marked  map[any]bool
	changed bool
}

func propagate(f *facts, funcs []*tree.Func, ids bool) *taint {
	t := &taint{facts: f, ids: ids, marked: map[any]bool{}}
	for t.changed = true; t.changed; {
		t.changed = false
		for _, function := range funcs {
			w := walk{taint: t, function: function}
			w.stmt(function.Body, t.marked[function.Body])
		}
	}
	return t
}

// isSource reports whether a call's value is tainted whatever its arguments are.
func (t *taint) isSource(call *tree.BuiltinCall) bool {
	switch call.Family {
	case tree.WorkItem:
		return t.ids && (strings.HasSuffix(call.Name, "_id") && call.Name != "get_group_id" || strings.Contains(call.Name, "sub_group"))
	case tree.ImageRead:
		return !isFixedRead(call)
	}
	return !call.Family.OnlyComputes() && call.Family != tree.ImageQuery
}

// isShared reports whether what a designator holds may depend on other work-items.
func (t *taint) isShared(e tree.Expr) bool {
	q, _ := tree.Object(e)
	switch v := tree.Root(e); {
	case q.Space == tree.Constant:
		return false
	case v != nil && q.Space == tree.Private:
		return v.Addressed || t.marked[v]
	case t.parameter(e) != nil && q.Space == tree.Global:
		return t.mayWrite(t.parameter(e))
	}
	return q.Space != tree.Global || len(t.written) > 0
}

func (t *taint) mark(what any, tainted bool) {
	if tainted && !t.marked[what] {
		t.marked[what], t.changed = true, true
	}
}

// depends reports whether an expression's value may be tainted.
func (t *taint) depends(e tree.Expr) (tainted bool) {
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref, *tree.Deref, *tree.Index:
			if _, isObject := tree.Object(n.(tree.Expr)); isObject && t.isShared(n.(tree.Expr)) {
				tainted = true
			}
		case *tree.StmtExpr:
			tainted = true // its statements are not followed
		case *tree.Call:
			tainted = tainted || t.marked[n.Func]
		case *tree.BuiltinCall:
			tainted = tainted || t.isSource(n)
		}
		return !tainted
	})
	return tainted
}

// A walk spreads a taint through one function.
type walk struct {
	*taint
	function *tree.Func
	loops    []*tree.Loop
	switches []*tree.Switch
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
		w.mark(s.Var, w.expr(s.Var.Init, tainted))
	case *tree.ExprStmt:
		w.expr(s.X, tainted)
	case *tree.If:
		tainted = w.expr(s.Cond, tainted)
		w.mark(s, tainted)
		w.stmt(s.Then, tainted)
		w.stmt(s.Else, tainted)
	case *tree.Switch:
		w.mark(s, w.expr(s.Tag, tainted || w.marked[s]))
		w.switches = append(w.switches, s)
		w.stmt(s.Body, w.marked[s])
		w.switches = w.switches[:len(w.switches)-1]
	case *tree.Loop:
		w.stmt(&tree.Block{List: s.Init}, tainted)
		tainted = w.expr(s.Cond, tainted || w.marked[s])
		w.mark(s, tainted)
		w.loops = append(w.loops, s)
		w.stmt(s.Body, tainted)
		w.expr(s.Post, tainted)
		w.loops = w.loops[:len(w.loops)-1]
	case *tree.Break, *tree.Continue:
		for _, around := range w.switches {
			w.mark(around, tainted)
		}
		if len(w.loops) > 0 {
			w.mark(w.loops[len(w.loops)-1], tainted)
		}
	case *tree.Goto:
		w.mark(w.function.Body, tainted)
	case *tree.Return:
		w.mark(w.function, w.expr(s.Value, tainted))
		w.left = w.left || tainted
		for _, loop := range w.loops {
			w.mark(loop, tainted)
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
			w.mark(tree.Root(n.Target), tainted)
		case *tree.IncDec:
			w.mark(tree.Root(n.Target), reached || w.depends(n.Target))
		case *tree.Call:
			w.mark(n.Func.Body, reached)
			for i, param := range n.Func.Params {
				w.mark(param, w.depends(n.Args[i]))
			}
		case *tree.BuiltinCall:
			w.mark(n, reached)
		}
		return true
	})
	return tainted
}
