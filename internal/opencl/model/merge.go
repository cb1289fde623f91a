package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/arith"
)

// Fork implements Path.
func (p *path) Fork() Path {
	objects, hosted, unmapped := p.objects.Fork(), p.hosted.Fork(), p.unmapped.Fork()
	fork := *p
	fork.objects, fork.hosted, fork.unmapped = objects, hosted, unmapped
	return &fork
}

// Agrees implements Path.
func (p *path) Agrees(other Path) bool {
	q := other.(*path)
	if !p.mapsWithin(q) || !q.mapsWithin(p) || !p.transfersWithin(q) || !q.transfersWithin(p) {
		return false
	}
	for _, pair := range pmap.Diff(&p.objects, &q.objects) {
		if !agree(sides(pair)) {
			return false
		}
	}
	return true
}

// AgreesOnArguments implements Path. A running index goes with the number of arguments, and a merge would lose both.
func (p *path) AgreesOnArguments(other Path) bool {
	pending := func(s *State) int {
		if s == nil || s.Launched {
			return 0
		}
		return len(s.Args)
	}
	for _, pair := range pmap.Diff(&p.objects, &other.(*path).objects) {
		if pending(pair[0]) != pending(pair[1]) {
			return false
		}
	}
	return true
}

// sides returns an object's state on two paths. One is nil if that path never made the object.
func sides(pair [2]*State) (a, b *State) {
	a, b = pair[0], pair[1]
	if a == nil {
		a, b = b, nil
	}
	if b == nil && a.Object.Made == nil {
		b = &a.Object.initial
	}
	return a, b
}

func agree(a, b *State) bool {
	if b == nil {
		// Merging would lose track of the object. That is a small price for
		// set-up code, which tries one device after another, and for events.
		kind := a.Object.Kind
		return !a.Object.Owned(a) || !kind.IsMemory() && kind != Program && kind != Kernel
	}
	if a.Escaped || b.Escaped {
		return true
	}
	if a.Refs != b.Refs || a.Unbuilt != b.Unbuilt {
		return false
	}
	return a.Released != nil || !a.ArgsKnown || !b.ArgsKnown || slices.EqualFunc(a.Args, b.Args, func(x, y *Binding) bool {
		return x == y || x != nil && y != nil && (x.Object == y.Object || x.Op == nil || y.Op == nil)
	})
}

func (p *path) mapsWithin(q *path) bool {
	for _, m := range p.mapped {
		if !m.Lost && !m.Escaped && q.mapIndex(m.Mapping) < 0 {
			return false
		}
	}
	return true
}

func (p *path) transfersWithin(q *path) bool {
	for _, c := range p.pending {
		if !c.unsure && (len(c.Host) > 0 || c.IsUserEvent()) && q.commandIndex(c.Command) < 0 {
			return false
		}
	}
	return true
}

// Merge implements Path.
func (p *path) Merge(_ Host, other Path) {
	q := other.(*path)
	p.mergeHandovers(q) // while it still shows which path has made an object
	p.mergeObjects(q)
	p.mergeHosted(q)
	p.mergeMappings(q)
	p.mergeCommands(q)
	p.callbacks = without(p.callbacks, func(c *Callback) bool { return !slices.Contains(q.callbacks, c) })
	p.unflushed = without(p.unflushed, func(u *Unflushed) bool { return !slices.Contains(q.unflushed, u) })
	p.flushedAt = max(p.flushedAt, q.flushedAt)
	if p.last == nil || q.last != nil && q.last.serial > p.last.serial {
		p.last = q.last
	}
	p.unseen = p.unseen || q.unseen
}

func (p *path) mergeHosted(q *path) {
	var missing []int
	for block, pair := range pmap.Diff(&p.hosted, &q.hosted) {
		if pair[0] == nil {
			missing = append(missing, block)
		}
	}
	for _, block := range missing {
		p.hosted.Set(block, q.hosted.Get(block))
	}
}

func (p *path) mergeObjects(q *path) {
	var merged []*State
	var dropped []*Binding
	for _, pair := range pmap.Diff(&p.objects, &q.objects) {
		a, b := sides(pair)
		if b == nil {
			merged = append(merged, a)
			continue
		}
		state := mergeStates(a, b)
		var differing []*Binding
		state.Args, differing = mergeArgs(a, b)
		merged, dropped = append(merged, state), append(dropped, differing...)
	}
	for _, state := range merged {
		p.objects.Set(state.Object.Symbol.ID, state)
	}
	p.forgetBound(dropped)
}

func mergeStates(a, b *State) *State {
	m := *a
	m.Assumed = a.Assumed.With(b.Assumed)
	m.Refs = max(a.Refs, b.Refs)
	m.Escaped = a.Escaped || b.Escaped || a.Refs != b.Refs
	if b.Released == nil {
		m.Released = nil
	}
	m.Shared, m.Collected = a.Shared || b.Shared, a.Collected || b.Collected
	m.Unsure, m.RefsAsked = a.Unsure || b.Unsure, a.RefsAsked || b.RefsAsked
	m.Failed, m.Lost = a.Failed || b.Failed, a.Lost || b.Lost
	m.Unwritten, m.ReadUnwritten = a.Unwritten && b.Unwritten, a.ReadUnwritten || b.ReadUnwritten
	if b.SkippedBy != nil {
		m.SkippedBy = b.SkippedBy
	}
	if b.Changed == nil {
		m.Changed = nil
	}
	m.Cached = a.Cached && b.Cached
	if !b.HostWrote.IsValid() {
		m.HostWrote = source.Span{}
	}
	m.Unbuilt = a.Unbuilt && b.Unbuilt
	if m.BuiltFor = nil; a.BuiltFor != nil && b.BuiltFor != nil {
		m.BuiltFor = union(a.BuiltFor, b.BuiltFor)
	}
	if m.Build == nil {
		m.Build = b.Build
	}
	m.Launched = (a.Launched || len(a.Args) == 0) && (b.Launched || len(b.Args) == 0)
	m.ArgsKnown = a.ArgsKnown && b.ArgsKnown
	return &m
}

// mergeArgs returns a kernel's arguments on both paths, and the bindings that it gave up.
func mergeArgs(a, b *State) (args, dropped []*Binding) {
	if slices.Equal(a.Args, b.Args) {
		return a.Args, nil
	}
	args = make([]*Binding, max(len(a.Args), len(b.Args)))
	for i := range args {
		if x, y := a.Arg(i), b.Arg(i); sameBinding(x, y) {
			args[i] = x
		} else {
			args[i], dropped = &Binding{Index: i}, append(dropped, x, y)
			if x != nil && y != nil && x.Route == y.Route {
				args[i].Site, args[i].Route, args[i].Misfits = x.Site, x.Route, x.Misfits
			}
		}
	}
	return args, dropped
}

func sameBinding(x, y *Binding) bool {
	if x == y || x == nil || y == nil {
		return x == y
	}
	return x.Loaded && y.Loaded && x.Size.Equal(y.Size.Expr) && x.Value.Equal(y.Value.Expr) && arith.RealOf(x.Value) == arith.RealOf(y.Value)
}

// mergeMappings keeps a mapping that only one path has, but as one that no rule may rest on.
func (p *path) mergeMappings(q *path) {
	mine := p.mapped
	p.mapped = nil
	for _, m := range mine {
		if i := q.mapIndex(m.Mapping); i < 0 {
			m.Unsure = true
		} else {
			n := q.mapped[i]
			m.Read, m.Written, m.Shared = m.Read || n.Read, m.Written || n.Written, m.Shared || n.Shared
			m.Lost, m.Escaped, m.Unsure = m.Lost || n.Lost, m.Escaped || n.Escaped, m.Unsure || n.Unsure
		}
		p.mapped = append(p.mapped, m)
	}
	for _, m := range q.mapped {
		if p.mapIndex(m.Mapping) < 0 {
			m.Unsure = true
			p.addMapping(m)
		}
	}
	for _, m := range p.mapped {
		if p.unmapped.Get(m.Block.ID) != nil {
			p.unmapped.Set(m.Block.ID, nil)
		}
	}
}

// mergeCommands keeps a command that only one path has for the order it gives to others.
func (p *path) mergeCommands(q *path) {
	if slices.Equal(p.pending, q.pending) {
		return
	}
	p.doubtWhere(func(c *Command) bool { return !q.isPending(c) })
	all := slices.Clone(p.pending)
	for _, c := range q.pending {
		if p.commandIndex(c.Command) < 0 {
			all = append(all, pendingCommand{Command: c.Command, unsure: true})
		}
	}
	slices.SortFunc(all, func(a, b pendingCommand) int { return a.id - b.id })
	p.pending = all[max(0, len(all)-maxPending):]
}
