package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// holdsMatch reports whether all stores through a parameter go to fixed places, inside one test for a match.
func (k *Kernel) holdsMatch(param *tree.Var) bool {
	var match *tree.If
	others := false
	tree.Inspect(k.Func.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.If:
			if match == nil && isSearch(n) && k.effects(n.Then).writesTo(param) {
				match = n
				return false
			}
		case tree.Expr:
			others = others || k.effects(n).writesTo(param)
			return false
		}
		return !others
	})
	if match == nil || others {
		return false
	}
	fixed := true
	tree.Inspect(match.Then, func(n tree.Node) bool {
		if e, ok := n.(tree.Expr); ok && k.effects(e).writesTo(param) {
			store, plain := e.(*tree.Assign)
			fixed = fixed && plain && isFixed(store.Target)
			return false
		}
		return true
	})
	return fixed
}

// isFlag reports whether a local scalar is only ever given one constant. Reading it is pointless unless it can also hold something else.
func (k *Kernel) isFlag(v *tree.Var) bool {
	if v == nil || v.Space != tree.Local || v.Addressed || !v.Type.IsArithmetic() || k.whole.opaque || k.Func.Broken {
		return false
	}
	stores, constant := 0, false
	tree.Inspect(k.Func.Body, func(n tree.Node) bool {
		if store, ok := n.(*tree.Assign); ok && tree.Root(store.Target) == v {
			_, constant = tree.IntValue(store.Value)
			stores++
		}
		return true
	})
	return stores == 1 && constant
}

// isSearch reports whether a statement acts only if something that was loaded equals something else.
func isSearch(s *tree.If) bool {
	test, ok := unconverted(s.Cond).(*tree.Binary)
	for ok && test.Op == tree.LogAnd {
		test, ok = unconverted(test.X).(*tree.Binary)
	}
	return ok && test.Op == tree.Eq && s.Else == nil && slices.ContainsFunc([]tree.Expr{test.X, test.Y}, func(e tree.Expr) bool {
		_, loaded := unconverted(e).(*tree.Index)
		return loaded
	})
}

// isFixed reports whether a target is *p, or p[n] for a constant n.
func isFixed(target tree.Expr) bool {
	var pointer tree.Expr
	switch target := target.(type) {
	case *tree.Deref:
		pointer = target.X
	case *tree.Index:
		if _, constant := tree.IntValue(target.I); constant {
			pointer = target.X
		}
	}
	ref, ok := pointer.(*tree.Ref)
	return ok && ref.Var.Param && !ref.Var.Assigned
}

// insertsBits reports whether an assignment is x = x & mask | bits, which fills a word piece by piece.
func insertsBits(e *tree.Assign) bool {
	whole, ok := unconverted(e.Value).(*tree.Binary)
	if !ok || e.Op != tree.NoOp || whole.Op != tree.Or && whole.Op != tree.Add {
		return false
	}
	return slices.ContainsFunc([]tree.Expr{whole.X, whole.Y}, func(part tree.Expr) bool {
		kept, ok := unconverted(part).(*tree.Binary)
		return ok && kept.Op == tree.And && holdsTarget(e.Target, kept.X, kept.Y)
	})
}

// keepsOrReplaces reports whether a store chooses between the old value and another, as x = min(x, y) does.
func keepsOrReplaces(target, stored tree.Expr) bool {
	switch e := definition(stored).(type) {
	case *tree.Cond:
		return holdsTarget(target, e.Then, e.Else)
	case *tree.BuiltinCall:
		return slices.Contains([]string{"min", "max", "fmin", "fmax"}, e.Name) && holdsTarget(target, e.Args...)
	}
	return false
}

// racesOnDistances reports whether a fault is a race on a buffer of floats of which the kernel adds two, as for
// the length of a detour. Shortest paths are found in place because no detour through a node's own entry is shorter.
func (k *Kernel) racesOnDistances(f *Fault) (adds bool) {
	if f.Kind != Race || f.Memory.Space != tree.Global || f.Memory.Elem.Kind != tree.Float {
		return false
	}
	isEntry := func(e tree.Expr) bool {
		entry, ok := definition(e).(*tree.Index)
		return ok && slices.Contains(k.pointers.objects(nil, entry), f.Memory.Var)
	}
	tree.Inspect(k.Func.Body, func(n tree.Node) bool {
		sum, ok := n.(*tree.Binary)
		adds = adds || ok && sum.Op == tree.Add && isEntry(sum.X) && isEntry(sum.Y)
		return !adds
	})
	return adds
}

// holdsTarget reports whether one of the operands is the value of a target.
func holdsTarget(target tree.Expr, operands ...tree.Expr) bool {
	spelling := tree.Format(target)
	return slices.ContainsFunc(operands, func(e tree.Expr) bool {
		return tree.Format(unconverted(e)) == spelling || tree.Format(definition(e)) == spelling
	})
}

// definition looks through a variable that never changes, to its initialiser.
func definition(e tree.Expr) tree.Expr {
	e = unconverted(e)
	if ref, ok := e.(*tree.Ref); ok && ref.Var.Init != nil && !ref.Var.Assigned && !ref.Var.Addressed {
		return unconverted(ref.Var.Init)
	}
	return e
}
