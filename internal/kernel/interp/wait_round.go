package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A region is a place in a round.
type region struct {
	guards []tree.Expr
	callee *tree.Func // nil in the loop's own function
	breaks bool       // a break here leaves the loop
}

func (r region) under(guard tree.Expr) region {
	if guard != nil {
		r.guards = append(slices.Clip(r.guards), guard)
	}
	return r
}

// collect notes the definitions, the exits and the effects in a part of a round.
func (w *waitFinder) collect(code tree.Node, in region) {
	tree.Inspect(code, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Block:
			w.collectBlock(n, in)
			return false
		case *tree.If:
			w.collectGuarded(n.Cond, in, n.Then, n.Else)
			return false
		case *tree.Switch:
			w.collectGuarded(n.Tag, region{guards: in.guards, callee: in.callee}, n.Body)
			return false
		case *tree.Loop:
			w.collectGuarded(n.Cond, region{guards: in.guards, callee: in.callee}, &tree.Block{List: n.Init}, n.Body, n.Post)
			return false
		case tree.Stmt:
			w.collectStatement(n, in)
		case tree.Expr:
			w.collectEffect(n, in)
		}
		return !w.works
	})
}

// collectBlock puts the rest of a block under the tests that may continue.
func (w *waitFinder) collectBlock(block *tree.Block, in region) {
	for _, s := range block.List {
		w.collect(s, in)
		if test, ok := s.(*tree.If); ok && hasContinue(test) {
			in = in.under(test.Cond)
		}
	}
}

func hasContinue(s tree.Stmt) (found bool) {
	tree.Inspect(s, func(n tree.Node) bool {
		_, continues := n.(*tree.Continue)
		found = found || continues
		return !found
	})
	return found
}

func (w *waitFinder) collectGuarded(guard tree.Expr, in region, parts ...tree.Node) {
	w.collect(guard, in)
	for _, part := range parts {
		w.collect(part, in.under(guard))
	}
}

func (w *waitFinder) collectStatement(s tree.Stmt, in region) {
	switch s := s.(type) {
	case *tree.Decl:
		if s.Var.Init != nil {
			w.define(s.Var, s.Var.Init, in)
		}
	case *tree.Break:
		if in.breaks {
			w.exits = append(w.exits, in.guards)
		}
	case *tree.Return:
		if in.callee == nil {
			w.exits = append(w.exits, in.guards)
		} else if s.Value != nil {
			w.define(in.callee, s.Value, in)
		}
	case *tree.Goto:
		w.exits = append(w.exits, in.guards)
	}
}

func (w *waitFinder) collectEffect(e tree.Expr, in region) {
	switch e := e.(type) {
	case *tree.Assign:
		if e.Op == tree.NoOp {
			w.store(e.Target, e.Value, in)
		} else {
			w.store(e.Target, nil, in)
		}
	case *tree.IncDec:
		w.store(e.Target, nil, in)
	case *tree.Call:
		for i, arg := range e.Args[:min(len(e.Args), len(e.Func.Params))] {
			w.define(e.Func.Params[i], arg, region{})
		}
		if _, seen := w.definitions[e.Func]; !seen {
			w.definitions[e.Func] = nil
			w.collect(e.Func.Body, region{callee: e.Func})
		}
	case *tree.BuiltinCall:
		switch e.Family {
		case tree.Atomic:
			w.atomics = append(w.atomics, e)
		case tree.AtomicStore, tree.VectorStore, tree.ImageWrite, tree.PureOut, tree.Other:
			w.works = true
		}
	case *tree.Bad:
		w.works = true
	}
}

func (w *waitFinder) store(target, value tree.Expr, in region) {
	if v := tree.Root(target); v != nil && v.Space == tree.Private {
		w.define(v, value, in)
	} else {
		w.works = true
	}
}

func (w *waitFinder) define(key any, value tree.Expr, in region) {
	w.definitions[key] = append(w.definitions[key], definition{value: value, guards: in.guards})
}
