package interp

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A waitLoop is a loop that only a write by another work-item can end: each round reads the same places, and does the same as the last.
type waitLoop struct {
	polls  []tree.Expr // the loads and atomic operations that decide whether it ends
	inputs []*tree.Var // the variables, set before it, that do so too
}

// A flows says what a value rests on.
type flows struct {
	polled   bool // shared memory
	advances bool // something that differs from round to round whatever others do
}

func (f flows) or(g flows) flows {
	return flows{polled: f.polled || g.polled, advances: f.advances || g.advances}
}

// A definition gives a variable, or the result of a function, a value if its guards hold. It has no value if it updates the old one.
type definition struct {
	value  tree.Expr
	guards []tree.Expr
}

// A waitFinder studies one loop, and the functions that it calls.
type waitFinder struct {
	waitLoop
	// definitions and followed are keyed by *tree.Var, and by *tree.Func for its result.
	definitions map[any][]definition
	followed    map[any]*flows
	path        []any // the keys whose values are being followed, since the latest guard
	exits       [][]tree.Expr
	atomics     []tree.Expr
	works       bool // a round changes memory, or is not understood
}

// findWait returns how a loop waits, or nil if it does not. A loop that retries a compare-and-swap with
// what it has read, or that releases its lock itself, gets on without the others.
func (k *Kernel) findWait(loop *tree.Loop) *waitLoop {
	if step, ok := loop.Post.(*tree.IncDec); !mayRepeat(loop) || ok && mentions(loop.Cond, tree.Root(step.Target)) {
		return nil
	}
	if e := k.effects(loop); e.synchronises || e.opaque {
		return nil
	}
	w := &waitFinder{definitions: map[any][]definition{}, followed: map[any]*flows{}}
	if loop.Cond != nil {
		w.exits = append(w.exits, []tree.Expr{loop.Cond})
	}
	for _, part := range []tree.Node{loop.Cond, loop.Body, loop.Post} {
		w.collect(part, region{breaks: true})
	}
	var all flows
	for _, guards := range w.exits {
		if w.works || len(guards) == 0 {
			return nil
		}
		all = all.or(w.followAll(guards))
	}
	if !all.polled || all.advances || slices.ContainsFunc(w.atomics, func(call tree.Expr) bool { return !slices.Contains(w.polls, call) }) {
		return nil
	}
	return &w.waitLoop
}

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

func (w *waitFinder) followAll(list []tree.Expr) (all flows) {
	for _, e := range list {
		tree.Inspect(e, func(n tree.Node) bool {
			found, whole := w.follow(n)
			all = all.or(found)
			return !whole
		})
	}
	return all
}

// follow returns what a node adds to a value, and whether that covers its operands too.
func (w *waitFinder) follow(n tree.Node) (found flows, whole bool) {
	switch n := n.(type) {
	case *tree.Assign:
		return w.followAll([]tree.Expr{n.Value}).or(flows{advances: n.Op != tree.NoOp}), true
	case *tree.Call:
		return w.followDefinitions(n.Func), true
	case *tree.Address:
		return w.followAll(placeOperands(n.X)), true
	case *tree.Decay:
		return w.followAll(placeOperands(n.X)), true
	case *tree.BuiltinCall:
		if n.Family == tree.Atomic || n.Family == tree.AtomicLoad {
			return w.poll(n, n.Args).or(flows{advances: w.keepsExpected(n)}), true
		}
	case *tree.Ref, *tree.Deref, *tree.Index, *tree.Member:
		e := n.(tree.Expr)
		if q, ok := tree.Object(e); ok && (q.Space == tree.Global || q.Space == tree.Local || q.Space == tree.Generic) {
			return w.poll(e, placeOperands(e)), true
		}
		if ref, ok := e.(*tree.Ref); ok {
			if w.definitions[ref.Var] == nil {
				w.inputs = union(w.inputs, ref.Var)
			}
			return w.followDefinitions(ref.Var), true
		}
	}
	return flows{}, false
}

// poll notes a read of shared memory. If what it is given changes, it is a step of a search or a retry.
func (w *waitFinder) poll(e tree.Expr, operands []tree.Expr) flows {
	w.polls = append(w.polls, e)
	given := w.followAll(operands)
	return flows{polled: true, advances: given.advances || given.polled}
}

// keepsExpected reports whether a compare-and-exchange tries again with what its last failure has read.
func (w *waitFinder) keepsExpected(call *tree.BuiltinCall) bool {
	if !strings.Contains(call.Name, "compare_exchange") {
		return false
	}
	expected, ok := unconverted(call.Args[1]).(*tree.Address)
	return !ok || w.definitions[tree.Root(expected.X)] == nil || w.followDefinitions(tree.Root(expected.X)) != flows{}
}

func (w *waitFinder) followDefinitions(key any) flows {
	if known := w.followed[key]; known != nil {
		return known.or(flows{advances: slices.Contains(w.path, key)})
	}
	all, outer := &flows{}, w.path
	w.followed[key] = all
	for _, d := range w.definitions[key] {
		w.path = append(slices.Clip(outer), key)
		*all = all.or(w.followAll([]tree.Expr{d.value})).or(flows{advances: d.value == nil})
		w.path = nil
		*all = all.or(w.followAll(d.guards))
	}
	w.path = outer
	return *all
}

// placeOperands returns what is evaluated to find an object.
func placeOperands(e tree.Expr) []tree.Expr {
	switch e := e.(type) {
	case *tree.Deref:
		return []tree.Expr{e.X}
	case *tree.Index:
		if e.X.Type().Kind == tree.Pointer {
			return []tree.Expr{e.X, e.I}
		}
		return append(placeOperands(e.X), e.I)
	case *tree.Member:
		return placeOperands(e.X)
	case *tree.Swizzle:
		return placeOperands(e.X)
	}
	return nil
}

// mentions reports whether code, which may be nil, names a variable.
func mentions(code tree.Node, v *tree.Var) (found bool) {
	tree.Inspect(code, func(n tree.Node) bool {
		ref, ok := n.(*tree.Ref)
		found = found || ok && ref.Var == v
		return !found
	})
	return found
}
