package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Role is what a call does with a kernel.
type Role uint8

// The roles.
const (
	Creates Role = iota
	Sets
	Launches
)

// A Link ties a call in the host to a kernel that it can mean.
type Link struct {
	Role Role
	// Calls holds the whole call, and then those that led to it.
	Calls []source.Span
	// Kernel is nil for a creation whose kernel was not found.
	Kernel *launch.Kernel
	// Sure is true if the handle can be no other kernel, and the kernel's text was found. Rivals is true if it can be one of another name.
	Sure, Rivals bool

	// Name is what a creation asks for, and Program the one in which it does, or nil if that is not known.
	Name    source.Text
	Program *LinkedProgram

	// Param is the index that is set, and Value the host's expression for it.
	Param int
	Value source.Span

	// Sizes are those of a launch, in words. They are empty if nothing is known of them.
	Sizes string
}

// A LinkedProgram is what a creation can choose from.
type LinkedProgram struct {
	Kernels []*launch.Kernel
	Text    source.Text
	// Complete is true if it has no others, and Binary if the host does not build it from text.
	Complete, Binary bool
}

type linkKey struct {
	route  Route
	role   Role
	kernel *launch.Kernel
	param  int
	detail string
	name   source.Span
}

// Links returns the links that were found, in the order of their places. Unless Options.AllLinks is set, only creations have any.
func (s *Session) Links() []Link {
	return slices.SortedStableFunc(slices.Values(s.links), func(a, b Link) int { return source.Compare(a.Calls[0], b.Calls[0]) })
}

func (s step) linkCreation(kernel *Object, name source.Text) {
	link := Link{Role: Creates, Name: name}
	if build := kernel.Build; isBinary(kernel.Parent) {
		link.Program = &LinkedProgram{Binary: true}
	} else if build != nil && build.Module != nil && !build.Assumed.Has(evidence.KernelName) {
		link.Program = &LinkedProgram{Kernels: build.Module.Kernels(), Text: build.Program.Source, Complete: build.Module.Complete()}
	}
	if s.link(link, kernel); len(kernel.Candidates) == 0 {
		s.addLink(link)
	}
}

func (s step) linkBinding(kernel *Object, b *Binding) {
	if s.session.options.AllLinks {
		s.link(Link{Role: Sets, Param: b.Index, Value: b.Pointer.Span}, kernel)
	}
}

func (s step) linkLaunch(l *Launch) {
	if !s.session.options.AllLinks {
		return
	}
	link := Link{Role: Launches}
	if l.Dims > 0 && !s.argumentsOnly && !s.Failing() {
		link.Sizes = spellGrid(l)
	}
	s.link(link, l.Object)
}

// spellGrid returns "" if no size is known.
func spellGrid(l *Launch) string {
	global, knowsGlobal := spellSizes(l.Global, l.Facts)
	local, knowsLocal := spellSizes(l.Local, l.Facts)
	if !knowsGlobal && !knowsLocal {
		return ""
	}
	text := "global " + global + ", local " + cmp.Or(local, "left to the driver")
	if offset, _ := spellSizes(l.Offset, l.Facts); slices.ContainsFunc(l.Offset, func(n sym.Expr) bool { return !n.Is(0) }) {
		text += ", offset " + offset
	}
	return text
}

// spellSizes writes ? for a size that has no short form in the user's names.
func spellSizes(sizes []sym.Expr, facts sym.Facts) (text string, knowsSome bool) {
	const longest = 40
	var symbols []*sym.Symbol
	for _, size := range sizes {
		symbols = append(symbols, facts.Resolve(size).Symbols()...)
	}
	// The elements of an array all have its name.
	isAmbiguous := func(s *sym.Symbol) bool {
		return slices.ContainsFunc(symbols, func(other *sym.Symbol) bool { return other != s && other.Name == s.Name })
	}
	var words []string
	for _, size := range sizes {
		size = facts.Resolve(size)
		word := "?"
		if size.Size() < longest && !size.Any(isAmbiguous) {
			word = size.String()
		}
		switch {
		case len(word) > longest || strings.Contains(word, "?"):
			word = "?"
		case len(sizes) > 1 && strings.Contains(word, " "):
			word = "(" + word + ")"
		}
		words, knowsSome = append(words, word), knowsSome || word != "?"
	}
	return strings.Join(words, " × "), knowsSome
}

func (s step) link(link Link, kernel *Object) {
	link.Sure, link.Rivals = kernel.Signature() != nil, kernel.KernelName == ""
	for _, c := range kernel.Candidates {
		if link.Kernel = c.Kernel; link.Role != Sets || link.Param < len(c.Kernel.Params) {
			s.addLink(link)
		}
	}
}

func (s step) addLink(link Link) {
	key := linkKey{s.op.Site.Route(), link.Role, link.Kernel, link.Param, cmp.Or(link.Sizes, link.Name.Bytes), link.Name.Span(0, 1)}
	if s.session.linked[key] {
		return
	}
	for site := s.op.Site; site != nil; site = site.Caller {
		link.Calls = append(link.Calls, site.Span)
	}
	s.session.linked[key], s.session.links = true, append(s.session.links, link)
}
