// Package assist answers an editor's questions about OpenCL C: what a name is, what may be typed next, and what a file declares.
package assist

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// maxRebuilds bounds how often a program is compiled again to reach code that its options switch off.
const maxRebuilds = 32

// A Source is one program as it stands. It is compiled when it is first asked, and is safe for concurrent use.
type Source struct {
	Program clc.Program
	// Whole returns its cross-reference.
	Whole func() *xref.Index

	files source.Reader
	// latest is that of Whole once isReady, and until then that of an earlier state, or nil.
	latest  atomic.Pointer[xref.Index]
	isReady atomic.Bool
}

// NewSource may be given an earlier state of the program, which makes Near quick.
func NewSource(program clc.Program, files source.Reader, earlier *Source) *Source {
	s := &Source{Program: program, files: files}
	if earlier != nil {
		s.latest.Store(earlier.latest.Load())
	}
	s.Whole = sync.OnceValue(func() *xref.Index {
		index := compile.CrossReference(program, nil, files)
		s.latest.Store(index)
		s.isReady.Store(true)
		return index
	})
	return s
}

// A Cursor is a place at which the user asks for help.
type Cursor struct {
	xref.Cursor
	Source *Source
	// Active is false if the program's options switch this code off. It is then read with its branch taken.
	Active  bool
	omitted []*xref.Symbol // the functions before it that its index lacks
}

// At returns the cursor at a place, if the program holds it.
func (s *Source) At(at source.Span) (Cursor, bool) {
	if !s.mayHold(at) {
		return Cursor{}, false
	}
	return s.locate(s.Program, nil, s.Whole(), at)
}

// Near is At for questions about that place alone. The cursor's index may lack code that does not bear on it.
func (s *Source) Near(at source.Span) (Cursor, bool) {
	program, earlier := s.Program, s.latest.Load()
	off, isOwn := program.Source.Offset(at)
	if !isOwn || earlier == nil || len(earlier.Files) == 0 {
		return s.At(at)
	}
	var force []pp.BranchID
	if s.isReady.Load() {
		whole := s.Whole()
		c, _ := whole.Locate(at)
		if len(whole.Files) == 0 || c.Branch() == nil {
			return s.At(at)
		}
		earlier, force = whole, switchedOnWith(c.Branch(), whole)
	}
	var omitted []*xref.Symbol
	program.Source.Bytes, omitted = excerpt(earlier, program.Source.Bytes, off)
	c, ok := s.locate(program, force, compile.CrossReference(program, force, s.files), at)
	c.omitted = omitted
	return c, ok
}

// mayHold spares compiling for a place in a host's own code.
func (s *Source) mayHold(at source.Span) bool {
	_, isOwn := s.Program.Source.Offset(at)
	return isOwn || !slices.ContainsFunc(s.Program.Source.Runs, func(run source.Run) bool { return run.File == at.File })
}

// locate is given the index of a program with some branches forced, and forces more until the place is taken.
func (s *Source) locate(program clc.Program, force []pp.BranchID, index *xref.Index, at source.Span) (Cursor, bool) {
	for round := 0; ; round++ {
		c, ok := index.Locate(at)
		if !ok {
			return Cursor{}, false
		}
		branch := c.Branch()
		if branch == nil || round == maxRebuilds {
			return Cursor{Cursor: c, Source: s, Active: force == nil}, true
		}
		force = append(force, switchedOnWith(branch, index)...)
		index = compile.CrossReference(program, force, s.files)
	}
}

// switchedOnWith returns an inactive branch and the others that the same macros switch on, which it may rely on.
func switchedOnWith(branch *pp.Branch, index *xref.Index) (ids []pp.BranchID) {
	// A reserved macro stands for another compiler, whose other branches may be in another language.
	isSwitch := branch.Enable != nil && !strings.HasPrefix(branch.Enable[0], "__")
	for _, other := range index.Inactive {
		if other.ID == branch.ID || isSwitch && other.Conditional != branch.Conditional && slices.Equal(other.Enable, branch.Enable) {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// Builds returns the program's cross-reference, and then others that take the wanted branches which it leaves out.
// It reports whether they take all of these.
func (s *Source) Builds(wanted func(pp.Branch) bool) (all []*xref.Index, complete bool) {
	type build struct {
		*xref.Index
		force []pp.BranchID
	}
	builds, taken := []build{{Index: s.Whole()}}, map[pp.BranchID]bool{}
	complete = true
	for ; len(builds) > 0; builds = builds[1:] {
		b := builds[0]
		all = append(all, b.Index)
		for complete {
			// One build takes one more branch of each conditional.
			force, conditionals := slices.Clone(b.force), map[pp.BranchID]bool{}
			for _, branch := range b.Inactive {
				if !taken[branch.ID] && !conditionals[branch.Conditional] && !isTakenIn(all[0], branch) && wanted(branch) {
					force, taken[branch.ID], conditionals[branch.Conditional] = append(force, branch.ID), true, true
				}
			}
			if len(conditionals) == 0 {
				break
			}
			if complete = len(all)+len(builds) <= maxRebuilds; complete {
				builds = append(builds, build{compile.CrossReference(s.Program, force, s.files), force})
			}
		}
	}
	return all, complete
}

// isTakenIn reports whether a build compiles a branch that another leaves out.
func isTakenIn(index *xref.Index, branch pp.Branch) bool {
	c, ok := index.Locate(branch.Tokens.First().Spelling())
	return ok && c.Branch() == nil
}
