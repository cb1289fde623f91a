package instrument

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// facts are what must be known of a kernel to judge what its runs record.
type facts struct {
	kernel *tree.Func
	// written holds the kernel's parameters that it writes through, and nil if it writes through another global pointer.
	written map[*tree.Var]bool
	// handshakes is true if atomics or sub-group calls may order plain accesses, which the checks cannot follow.
	handshakes bool
	atomics    bool
	jumps      bool
	generic    bool // a global or local pointer is made generic
	// swayed holds what may turn out differently when barriers do not wait: the values of
	// variables and of functions (by *tree.Func), and whether a loop's round, a function
	// (by its body) or a barrier is reached.
	swayed  map[any]bool
	changed bool
}

func study(funcs []*tree.Func) *facts {
	f := &facts{kernel: funcs[0], written: map[*tree.Var]bool{}, swayed: map[any]bool{}}
	fences := false
	for _, function := range funcs {
		tree.Inspect(function.Body, func(n tree.Node) bool {
			f.noteWrite(n)
			switch n := n.(type) {
			case *tree.Goto:
				f.jumps = true
			case *tree.Convert:
				from := n.X.Type().Target.Space
				f.generic = f.generic || n.T.Target.Space == tree.Generic && (from == tree.Global || from == tree.Local)
			case *tree.Switch:
				f.jumps = f.jumps || slices.ContainsFunc(n.Body.List, func(s tree.Stmt) bool { _, ok := s.(*tree.Decl); return ok })
			case *tree.Loop:
				f.handshakes = f.handshakes || calls(n.Cond, isAtomic)
			case *tree.BuiltinCall:
				f.atomics, fences = f.atomics || isAtomic(n), fences || n.Family == tree.Fence
				f.handshakes = f.handshakes || n.Name == "sub_group_barrier" || isAtomic(n) && n.Args[0].Type().Elem.Atomic
			}
			return true
		})
	}
	f.handshakes = f.handshakes || f.atomics && fences
	for f.changed = true; f.changed; {
		f.changed = false
		for _, function := range funcs {
			w := walk{facts: f, function: function}
			w.stmt(function.Body, f.swayed[function.Body])
		}
	}
	return f
}

func isAtomic(call *tree.BuiltinCall) bool {
	return call.Family == tree.Atomic || call.Family == tree.AtomicLoad || call.Family == tree.AtomicStore
}

func isMeeting(call *tree.BuiltinCall) bool {
	return call.Family == tree.Barrier || call.Family == tree.GroupCall || call.Family == tree.WaitEvents
}

// calls reports whether n holds a call of a built-in function that passes a test.
func calls(n tree.Node, test func(*tree.BuiltinCall) bool) (found bool) {
	tree.Inspect(n, func(n tree.Node) bool {
		if call, ok := n.(*tree.BuiltinCall); ok && test(call) {
			found = true
		}
		return !found
	})
	return found
}

// meets reports whether running n may reach a barrier.
func (f *facts) meets(n tree.Stmt) bool {
	within := &tree.Func{Body: &tree.Block{List: []tree.Stmt{n}}}
	return slices.ContainsFunc(tree.Reachable(within), func(g *tree.Func) bool { return calls(g.Body, isMeeting) })
}

func (f *facts) noteWrite(n tree.Node) {
	var target tree.Expr
	switch n := n.(type) {
	case *tree.Assign:
		target = n.Target
	case *tree.IncDec:
		target = n.Target
	case *tree.BuiltinCall:
		for _, arg := range n.Args {
			if isPointer(arg) && n.Family != tree.VectorLoad && n.Family != tree.Harmless {
				f.noteWrite(&tree.IncDec{Target: &tree.Deref{X: arg}})
			}
		}
	}
	if q, ok := tree.Object(target); ok && (q.Space == tree.Global || q.Space == tree.Generic) {
		f.written[f.parameter(target)] = true
	}
}

// parameter returns the kernel's parameter whose buffer a designator certainly lies in, or nil.
func (f *facts) parameter(e tree.Expr) *tree.Var {
	if v, isObject := owner(e); v != nil && !isObject && !v.Assigned && slices.Contains(f.kernel.Params, v) {
		return v
	}
	return nil
}

// mayWrite reports whether the kernel may write through one of its parameters.
func (f *facts) mayWrite(param *tree.Var) bool {
	target := param.Type.Target
	return f.written[param] || f.written[nil] && !target.Const && target.Space != tree.Constant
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
