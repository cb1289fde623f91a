package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Site is an expression in a function.
type Site struct {
	Expr tree.Expr
	Func *tree.Func
}

// live returns the expressions that pass a test and that some launch may evaluate. It leaves out
// what a condition that is fixed when the program is built switches off, as in code for several types.
func (k *Kernel) live(test func(tree.Node) bool) []Site {
	w := &liveWalker{test: test, funcs: []*tree.Func{k.Func}}
	for i := 0; i < len(w.funcs); i++ {
		if w.in = w.funcs[i]; w.in.Body != nil {
			w.walk(w.in.Body)
		}
	}
	return w.sites
}

func isPrint(n tree.Node) bool {
	call, ok := n.(*tree.BuiltinCall)
	return ok && call.Name == "printf"
}

type liveWalker struct {
	test  func(tree.Node) bool
	funcs []*tree.Func
	in    *tree.Func
	sites []Site
}

func (w *liveWalker) walk(code tree.Node) { tree.Inspect(code, w.visit) }

func (w *liveWalker) visit(n tree.Node) bool {
	if e, ok := n.(tree.Expr); ok && w.test(e) {
		w.sites = append(w.sites, Site{Expr: e, Func: w.in})
	}
	switch n := n.(type) {
	case *tree.Block:
		w.block(n)
		return false
	case *tree.If:
		return w.either(n.Cond, n.Then, n.Else)
	case *tree.Cond:
		return w.either(n.Test, n.Then, n.Else)
	case *tree.Loop:
		return n.Cond == nil || n.TestLast || w.either(n.Cond, n.Body, nil)
	case *tree.Switch:
		return !isFixed(n.Tag)
	case *tree.Binary:
		switch n.Op {
		case tree.LogAnd:
			return w.either(n.X, n.Y, nil)
		case tree.LogOr:
			return w.either(n.X, nil, n.Y)
		}
	case *tree.BuiltinCall:
		return n.Name != "select" || w.either(n.Args[2], n.Args[1], n.Args[0])
	case *tree.Call:
		if !slices.Contains(w.funcs, n.Func) {
			w.funcs = append(w.funcs, n.Func)
		}
	}
	return true
}

// block stops at a jump that a fixed condition may always take.
func (w *liveWalker) block(b *tree.Block) {
	for _, s := range b.List {
		w.walk(s)
		if test, ok := s.(*tree.If); ok && isFixed(test.Cond) {
			n, known := tree.IntValue(test.Cond)
			if (!known || n != 0) && endsInJump(test.Then) || n == 0 && endsInJump(test.Else) {
				return
			}
		}
	}
}

func endsInJump(s tree.Stmt) bool {
	switch s := s.(type) {
	case *tree.Block:
		return len(s.List) > 0 && endsInJump(s.List[len(s.List)-1])
	case *tree.Return, *tree.Break, *tree.Continue, *tree.Goto:
		return true
	}
	return false
}

// either reports whether a condition can go both ways. If not, it walks the side that is known to be taken.
func (w *liveWalker) either(condition tree.Expr, yes, no tree.Node) bool {
	if !isFixed(condition) {
		return true
	}
	if n, known := tree.IntValue(condition); known && n != 0 {
		w.walk(yes)
	} else if known {
		w.walk(no)
	}
	return false
}

// isFixed reports whether the build may decide the value of e: it has only constants and unknown names, or such a part can settle it.
func isFixed(e tree.Expr) bool {
	const maxVariables = 4 // that are looked through, one behind the other
	return fixedWithin(e, maxVariables)
}

func fixedWithin(e tree.Expr, variables int) bool {
	fixed := func(part tree.Expr) bool { return fixedWithin(part, variables) }
	switch e := e.(type) {
	case *tree.IntLit, *tree.FloatLit:
		return true
	case *tree.Bad:
		return e.Inert && !slices.ContainsFunc(e.Parts, func(part tree.Expr) bool { return !fixed(part) })
	case *tree.Ref:
		v := e.Var
		return !v.Assigned && !v.Addressed && v.Init != nil && variables > 0 && fixedWithin(v.Init, variables-1)
	case *tree.Convert:
		return fixed(e.X)
	case *tree.Unary:
		return fixed(e.X)
	case *tree.Binary:
		if e.Op != tree.LogAnd && e.Op != tree.LogOr {
			return fixed(e.X) && fixed(e.Y)
		}
		settles := func(part tree.Expr) bool {
			n, known := tree.IntValue(part)
			return known && (n != 0) == (e.Op == tree.LogOr) || !known && fixed(part)
		}
		_, known := tree.IntValue(e)
		return known || settles(e.X) || settles(e.Y)
	}
	return false
}
