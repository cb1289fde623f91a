package model

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/pmap"
	"github.com/cllint/cllint/internal/sym"
)

// A path implements Path. Its slices are shared with its forks, so they are
// replaced and never changed.
type path struct {
	*entry
	objects  pmap.Map[State]     // by handle; a missing one is in its initial state
	hosted   pmap.Map[[]*Object] // by host block: SVM and the USE_HOST_PTR objects over it
	unmapped pmap.Map[MapState]  // by host block: the last mapping that ended
	mapped   []MapState
	pending  []pendingCommand // sorted by id
	last     *Op              // the latest call
	unseen   bool             // code that is not seen has run
}

// An entry holds what all paths from one entry point share.
type entry struct {
	session  *Session
	handles  map[*sym.Symbol]*Object
	outcomes map[*sym.Symbol]*Op // by status and by result
	answers  map[question]*sym.Symbol
	calls    int
}

// rules yields each rule with the context for its hooks.
func (p *path) rules(h Host) iter.Seq2[*Context, *Rule] {
	return func(yield func(*Context, *Rule) bool) {
		c := &Context{Host: h, path: p}
		for _, c.rule = range p.session.options.Rules {
			if !yield(c, c.rule) {
				return
			}
		}
	}
}

func (p *path) state(o *Object) *State {
	if s := p.objects.Get(o.Symbol.ID); s != nil {
		return s
	}
	return &o.initial
}

// change replaces an object's state with an edited copy.
func (p *path) change(o *Object, edit func(*State)) {
	s := *p.state(o)
	edit(&s)
	p.objects.Set(o.Symbol.ID, &s)
}

func (p *path) known(e sym.Expr) *Object {
	if s := e.Symbol(); s != nil {
		return p.handles[s]
	}
	return nil
}

// adopt returns the object behind a handle, taking one of unknown origin to be of the given kind.
func (s step) adopt(e sym.Expr, kind Kind) *Object {
	handle := e.Symbol()
	if handle == nil {
		for _, candidate := range e.Symbols() { // a choice between handles, any of which the call may change
			s.escape(s.handles[candidate])
		}
		return nil
	}
	o := s.handles[handle]
	if o == nil && (handle.Kind == sym.Opaque || handle.Kind == sym.Widened || handle.Kind == sym.Handle) {
		o = s.register(&Object{Symbol: handle, Kind: kind})
		if kind.IsMemory() {
			o.Size.Expr = s.opaque()
		}
	}
	return o
}

func (p *path) register(o *Object) *Object {
	o.initial = State{Object: o, Refs: 1}
	p.handles[o.Symbol] = o
	return o
}

// unsure reports whether unseen code may hold the object.
func (p *path) unsure(o *Object) bool {
	return o == nil || o.Made == nil || p.state(o).Escaped
}

// Hosted returns the SVM allocation that a block is, and the USE_HOST_PTR objects over it, released ones included.
func (c *Context) Hosted(block *sym.Symbol) []*Object { return c.path.over(block) }

func (p *path) over(block *sym.Symbol) []*Object {
	if objects := p.hosted.Get(block.ID); objects != nil {
		return *objects
	}
	return nil
}

// maxHosted bounds the objects that are remembered for one block.
const maxHosted = 8

func (p *path) host(block *sym.Symbol, o *Object) {
	objects := appendBounded(p.over(block), o, maxHosted)
	p.hosted.Set(block.ID, &objects)
}

// appendBounded returns a new list that ends in item, without the oldest items beyond the limit.
func appendBounded[T any](list []T, item T, limit int) []T {
	return append(slices.Clip(list[max(0, len(list)+1-limit):]), item)
}

// without returns the list less the items that match, and leaves the original alone.
func without[T any](list []T, match func(T) bool) []T {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), match)
}

// edited returns the list with the items that match edited, and leaves the original alone.
func edited[T any](list []T, match func(T) bool, edit func(*T)) []T {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	list = slices.Clone(list)
	for i := range list {
		if match(list[i]) {
			edit(&list[i])
		}
	}
	return list
}
