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

// A basis says what a value rests on.
type basis struct {
	polled   bool // shared memory
	advances bool // something that differs from round to round whatever others do
}

func (f basis) or(g basis) basis {
	return basis{polled: f.polled || g.polled, advances: f.advances || g.advances}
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
	followed    map[any]*basis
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
	w := &waitFinder{definitions: map[any][]definition{}, followed: map[any]*basis{}}
	if loop.Cond != nil {
		w.exits = append(w.exits, []tree.Expr{loop.Cond})
	}
	for _, part := range []tree.Node{loop.Cond, loop.Body, loop.Post} {
		w.collect(part, region{breaks: true})
	}
	var all basis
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

func (w *waitFinder) followAll(list []tree.Expr) (all basis) {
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
func (w *waitFinder) follow(n tree.Node) (found basis, whole bool) {
	switch n := n.(type) {
	case *tree.Assign:
		return w.followAll([]tree.Expr{n.Value}).or(basis{advances: n.Op != tree.NoOp}), true
	case *tree.Call:
		return w.followDefinitions(n.Func), true
	case *tree.Address:
		return w.followAll(placeOperands(n.X)), true
	case *tree.Decay:
		return w.followAll(placeOperands(n.X)), true
	case *tree.BuiltinCall:
		if n.Family == tree.Atomic || n.Family == tree.AtomicLoad {
			return w.poll(n, n.Args).or(basis{advances: w.keepsExpected(n)}), true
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
	return basis{}, false
}

// poll notes a read of shared memory. If what it is given changes, it is a step of a search or a retry.
func (w *waitFinder) poll(e tree.Expr, operands []tree.Expr) basis {
	w.polls = append(w.polls, e)
	given := w.followAll(operands)
	return basis{polled: true, advances: given.advances || given.polled}
}

// keepsExpected reports whether a compare-and-exchange tries again with what its last failure has read.
func (w *waitFinder) keepsExpected(call *tree.BuiltinCall) bool {
	if !strings.Contains(call.Name, "compare_exchange") {
		return false
	}
	expected, ok := unconverted(call.Args[1]).(*tree.Address)
	return !ok || w.definitions[tree.Root(expected.X)] == nil || w.followDefinitions(tree.Root(expected.X)) != basis{}
}

func (w *waitFinder) followDefinitions(key any) basis {
	if known := w.followed[key]; known != nil {
		return known.or(basis{advances: slices.Contains(w.path, key)})
	}
	all, outer := &basis{}, w.path
	w.followed[key] = all
	for _, d := range w.definitions[key] {
		w.path = append(slices.Clip(outer), key)
		*all = all.or(w.followAll([]tree.Expr{d.value})).or(basis{advances: d.value == nil})
		w.path = nil
		*all = all.or(w.followAll(d.guards))
	}
	w.path = outer
	return *all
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
