package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// effects are what a piece of code may do. They stand in for it where it is not run, or need not have been.
type effects struct {
	changes []change
	reads   []*tree.Var // roots of memory
	// synchronises is true if it may hold a barrier or a work-group function.
	synchronises bool
	// opaque is true if it holds a statement that was not understood.
	opaque bool
	// volatile is true if it reads through a pointer to volatile memory.
	volatile                   bool
	breaks, continues, returns bool
}

// A change is a store to a variable, or to the memory that it is the root of.
type change struct {
	root   *tree.Var
	memory bool
	sets   bool      // the old value need not be read
	moves  bool      // its address is not the same in all work-items and at all times
	at     tree.Expr // a store that can go nowhere else, or nil
}

func (e *effects) writesTo(root *tree.Var) bool {
	return slices.ContainsFunc(e.changes, func(c change) bool { return c.memory && c.root == root })
}

func (e *effects) writesMemory() bool {
	return slices.ContainsFunc(e.changes, func(c change) bool { return c.memory })
}

// onlyComputes reports whether the code does nothing but change registers.
func (e *effects) onlyComputes() bool {
	return len(e.reads) == 0 && !e.writesMemory() && !e.synchronises && !e.returns
}

func (e *effects) assigns(v *tree.Var) bool {
	return slices.ContainsFunc(e.changes, func(c change) bool { return c.root == v && c.memory == inMemory(v) })
}

func (e *effects) add(c change) {
	for i := range e.changes {
		if old := &e.changes[i]; old.root == c.root && old.memory == c.memory {
			if old.sets, old.moves = old.sets || c.sets, old.moves || c.moves; old.at == nil {
				old.at = c.at
			}
			return
		}
	}
	e.changes = append(e.changes, c)
}

func (k *Kernel) effects(n tree.Node) *effects {
	e := k.regions[n]
	if e == nil {
		e = &effects{}
		k.regions[n] = e // first, so that recursion ends
		(&collector{k: k, effects: e}).collect(n)
	}
	return e
}

type collector struct {
	k *Kernel
	*effects
}

func (c *collector) collect(n tree.Node) { tree.Inspect(n, c.visit) }

func (c *collector) visit(n tree.Node) bool {
	switch n := n.(type) {
	case *tree.Assign:
		c.store(n.Target, n.Op == tree.NoOp)
		c.collect(n.Value)
		return false
	case *tree.IncDec:
		c.store(n.Target, false)
		return false
	case *tree.Address:
		c.address(n.X)
		return false
	case *tree.Decay:
		c.address(n.X)
		return false
	case *tree.Deref, *tree.Index:
		c.reads = c.k.pointers.objects(c.reads, n.(tree.Expr))
		qualifiers, _ := tree.Object(n.(tree.Expr))
		c.volatile = c.volatile || qualifiers.Volatile
	case *tree.Call:
		c.call(n)
	case *tree.BuiltinCall:
		c.builtin(n)
	case *tree.Bad:
		c.bad(n)
	case *tree.Loop:
		breaks, continues := c.breaks, c.continues
		c.inside(n)
		c.breaks, c.continues = breaks, continues
		return false
	case *tree.Switch:
		breaks := c.breaks
		c.inside(n)
		c.breaks = breaks
		return false
	case tree.Stmt:
		c.jump(n)
	}
	return true
}

// inside collects the parts of a statement that catches jumps.
func (c *collector) inside(s tree.Stmt) {
	tree.Inspect(s, func(n tree.Node) bool { return n == s || c.visit(n) })
}

func (c *collector) jump(s tree.Stmt) {
	switch s := s.(type) {
	case *tree.Break:
		c.breaks = true
	case *tree.Continue:
		c.continues = true
	case *tree.Return, *tree.Goto:
		c.returns = true
	case *tree.BadStmt:
		c.opaque, c.synchronises, c.returns = true, true, true
	case *tree.ExprStmt:
		if _, bad := s.X.(*tree.Bad); bad {
			c.synchronises = true // an unknown macro may stand for a barrier
		}
	}
}

// address collects the computation of where an object is, which does not read it.
func (c *collector) address(e tree.Expr) {
	switch e := e.(type) {
	case *tree.Deref:
		c.collect(e.X)
	case *tree.Index:
		if e.X.Type().Kind == tree.Pointer {
			c.collect(e.X)
		} else {
			c.address(e.X)
		}
		c.collect(e.I)
	case *tree.Member:
		c.address(e.X)
	case *tree.Swizzle:
		c.address(e.X)
	default:
		c.collect(e)
	}
}

func (c *collector) store(target tree.Expr, sets bool) {
	c.address(target)
	if v := tree.Root(target); v != nil && !inMemory(v) {
		c.add(change{root: v, sets: sets})
		return
	}
	c.write(c.k.pointers.objects(nil, target), target, sets)
}

func (c *collector) write(roots []*tree.Var, at tree.Expr, sets bool) {
	if len(roots) != 1 {
		at = nil
	}
	moves := at == nil
	tree.Inspect(at, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref:
			moves = moves || n.Var != roots[0] || n.Var.Assigned
		case *tree.Call, *tree.BuiltinCall, *tree.Bad:
			moves = true
		}
		return !moves
	})
	for _, root := range roots {
		c.add(change{root: root, memory: true, sets: sets, moves: moves, at: at})
	}
	if !sets {
		c.reads = union(c.reads, roots...)
	}
}

func (c *collector) call(call *tree.Call) {
	if call.Func.Body == nil {
		c.unseen(call.Args)
		c.synchronises = true
		return
	}
	callee := c.k.effects(call.Func.Body)
	for _, ch := range callee.changes {
		if ch.memory {
			c.add(ch)
		}
	}
	c.reads = union(c.reads, callee.reads...)
	c.synchronises, c.opaque = c.synchronises || callee.synchronises, c.opaque || callee.opaque
}

func (c *collector) bad(bad *tree.Bad) {
	if bad.Inert {
		c.reads = c.k.pointers.reachable(c.reads, bad.Parts)
		return
	}
	c.unseen(bad.Parts)
	c.synchronises = c.synchronises || bad.Name != ""
	// What looks like a call may be a macro that assigns its operands.
	for _, part := range bad.Parts {
		if convert, ok := part.(*tree.Convert); ok {
			part = convert.X
		}
		if v := tree.Root(part); v != nil && !v.Const && v.Type.Kind != tree.Pointer {
			c.add(change{root: v, memory: inMemory(v), sets: true})
		} else if qualifiers, ok := tree.Object(part); ok && v == nil && !qualifiers.Const {
			c.write(c.k.pointers.objects(nil, part), nil, true)
		}
	}
}

func (c *collector) unseen(operands []tree.Expr) {
	for _, e := range operands {
		roots := c.k.pointers.reachable(nil, []tree.Expr{e})
		c.reads = union(c.reads, roots...)
		if writable(e.Type()) {
			c.write(roots, nil, true)
		}
	}
}

func (c *collector) builtin(call *tree.BuiltinCall) {
	pointees := func(i int) []*tree.Var { return c.k.pointers.pointees(nil, call.Args[i]) }
	last := len(call.Args) - 1
	switch call.Family {
	case tree.Barrier, tree.GroupCall, tree.SubGroupCall, tree.WaitEvents:
		c.synchronises = true
		c.unseen(call.Args)
	case tree.PureOut, tree.VectorStore:
		c.write(pointees(last), call, true)
	case tree.VectorLoad:
		c.reads = union(c.reads, pointees(last)...)
	case tree.Atomic:
		c.write(pointees(0), call, false)
		c.unseen(call.Args[1:])
	case tree.AtomicStore, tree.ImageWrite:
		c.write(pointees(0), call, true)
	case tree.AtomicLoad, tree.ImageRead:
		c.reads = union(c.reads, pointees(0)...)
	case tree.AsyncCopy:
		c.synchronises = true
		c.write(pointees(0), call, true)
		c.reads = union(c.reads, pointees(1)...)
	case tree.Other:
		c.unseen(call.Args)
	}
}
