package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// read returns what a path can hold.
func (s *search) read(path *term, round binding) (atoms []atom) {
	if kernels := s.subscriptedBy(path, round); len(kernels) > 0 {
		return kernels
	}
	root, last := path.root, path.anchor()
	if root.kind == parameter && last < 0 {
		return s.askCallers(path, round)
	}
	if last >= 0 {
		if all := s.inMember(path, round); isOneThing(all) {
			return all
		}
	}
	// Plug-ins fill one global in turn, and derived classes one member of their base. Each finds its own there.
	isOwn := func(w write) bool { return w.in.outermost().unit == root.home() }
	atoms, written := s.throughAll(path, round, isOwn)
	if slices.ContainsFunc(atoms, isKernel) {
		if s.isWrittenElsewhere(path) {
			atoms = s.merge(atoms, []atom{{term: s.unknown}}, traced)
		}
	} else {
		others, matches := s.throughAll(path, round, func(w write) bool { return !isOwn(w) })
		atoms, written = s.merge(atoms, others, traced), written || matches
	}
	if root.kind == parameter && s.within == nil && !isOneThing(atoms) && len(s.callersOf(root.in.function)) > 0 {
		if fromCallers := s.askCallers(path, round); slices.ContainsFunc(fromCallers, isKnown) {
			return fromCallers
		}
	}
	if last >= 0 && !written && !slices.ContainsFunc(atoms, isKnown) {
		atoms = s.merge(atoms, s.inMember(path, round), alike)
	}
	if len(atoms) == 0 && last < 0 && root.kind == opaque {
		return []atom{{term: s.unknown}}
	}
	return atoms
}

// throughAll returns what a path holds because of some of the writes, and whether one is to its last member.
func (s *search) throughAll(path *term, round binding, counts func(write) bool) (atoms []atom, written bool) {
	last := path.anchor()
	for anchor := last; anchor >= -1; anchor-- {
		if anchor >= 0 && path.steps[anchor].kind != member || anchor < 0 && path.root.kind == parameter {
			continue
		}
		// The last write first, so that what is appended to a text comes out in the order in which it was.
		for _, w := range slices.Backward(s.writesTo(path, anchor)) {
			if counts(w) {
				found, matches := s.through(w, path, anchor, round, 0)
				atoms, written = s.merge(atoms, found, traced), written || matches && anchor == last
			}
		}
	}
	return atoms, written
}

// isWrittenElsewhere reports whether another unit writes the storage in which a path begins.
func (s *search) isWrittenElsewhere(path *term) bool {
	first := -1
	if path.root.kind == parameter {
		first = slices.IndexFunc(path.steps, func(step *term) bool { return step.kind == member })
	}
	return slices.ContainsFunc(s.writesTo(path, first), func(w write) bool {
		return w.in.outermost().unit != path.root.home() && slices.ContainsFunc(s.values(w), func(t *term) bool { return t.kind != number })
	})
}

func isKernel(a atom) bool { return a.name != "" && a.grade == traced }

func isKnown(a atom) bool { return a.kind != unknown && (a.kind != number || a.n != 0) }

// isOneThing reports whether all atoms, other than null pointers, are one text or kernels of one name.
func isOneThing(atoms []atom) bool {
	name := ""
	for _, a := range atoms {
		if a.kind == number && a.n == 0 || a.kind == text && a.text == "" {
			continue
		}
		own := cmp.Or(a.name, a.text)
		if own == "" || strings.Contains(own, source.Hole) || name != "" && own != name {
			return false
		}
		name = own
	}
	return name != ""
}

// subscriptedBy returns the kernels whose numbers are used as a subscript in a path.
func (s *search) subscriptedBy(path *term, round binding) []atom {
	for _, step := range slices.Backward(path.steps) {
		if step.kind == element && step.with.kind != number {
			atoms := slices.DeleteFunc(slices.Clone(s.subscripts(step.with, round)), func(a atom) bool { return a.name == "" })
			if len(atoms) > 0 {
				return atoms
			}
		}
	}
	return nil
}

// inMember returns what the last member of a path holds in any object.
func (s *search) inMember(path *term, round binding) (atoms []atom) {
	steps := path.steps[path.anchor():]
	anywhere := s.extend(s.term(shape{kind: opaque}), steps)
	if path != anywhere {
		return s.resolve(anywhere, round)
	}
	return nil
}

// askCallers resolves a path that starts at a parameter as each caller sees it.
func (s *search) askCallers(path *term, round binding) []atom {
	root := path.root
	if s.within == root.in.function && len(path.steps) == 0 {
		return []atom{{term: s.text(callersText + strconv.FormatInt(root.n, 10))}}
	}
	callers := s.callersOf(root.in.function)
	if s.within != nil || len(callers) == 0 && !root.in.Library { // a model has no callers but the program's
		return []atom{{term: s.unknown}}
	}
	return s.once(path, func() (atoms []atom) {
		for _, c := range callers {
			for _, t := range s.argument(c, int(root.n)) {
				atoms = s.merge(atoms, s.resolve(s.extend(t, path.steps), round), traced)
			}
		}
		return atoms
	})
}
