package hazard

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// InspectLive visits the nodes that some launch may evaluate, each with the innermost arm of a choice around it, if any.
// It leaves out what a condition that is fixed when the program is built switches off, as in code for several types.
func InspectLive(root tree.Node, visit func(n, arm tree.Node)) { liveWalker(visit).walk(root, nil) }

type liveWalker func(n, arm tree.Node)

func (w liveWalker) walk(code, arm tree.Node) {
	tree.Inspect(code, func(n tree.Node) bool {
		w(n, arm)
		switch n := n.(type) {
		case *tree.Block:
			w.block(n, arm)
			return false
		case *tree.If:
			return w.choice(n.Cond, n.Then, n.Else, arm)
		case *tree.Cond:
			return w.choice(n.Test, n.Then, n.Else, arm)
		case *tree.Loop:
			return n.Cond == nil || n.TestLast || w.either(n.Cond, n.Body, nil, arm)
		case *tree.Switch:
			return !isFixed(n.Tag)
		case *tree.Binary:
			switch n.Op {
			case tree.LogAnd:
				return w.either(n.X, n.Y, nil, arm)
			case tree.LogOr:
				return w.either(n.X, nil, n.Y, arm)
			}
		case *tree.BuiltinCall:
			return n.Name != "select" || n.Args[2].Type().Kind == tree.Vector || w.either(n.Args[2], n.Args[1], n.Args[0], arm)
		}
		return true
	})
}

// choice walks a test and its arms, which leaves nothing to visit.
func (w liveWalker) choice(test tree.Expr, yes, no, arm tree.Node) bool {
	if w.either(test, yes, no, arm) {
		w.walk(test, arm)
		w.walk(yes, yes)
		w.walk(no, no)
	}
	return false
}

// block stops at a jump that a fixed condition may always take.
func (w liveWalker) block(b *tree.Block, arm tree.Node) {
	for _, s := range b.List {
		if _, isCase := s.(*tree.Case); isCase {
			arm = s
		}
		w.walk(s, arm)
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
func (w liveWalker) either(condition tree.Expr, yes, no, arm tree.Node) bool {
	if !isFixed(condition) {
		return true
	}
	if n, known := tree.IntValue(condition); known && n != 0 {
		w.walk(yes, arm)
	} else if known {
		w.walk(no, arm)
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
