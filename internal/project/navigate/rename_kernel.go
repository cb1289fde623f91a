package navigate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/project/filetype"
)

// A mention is a word that is spelled as the target, with what all builds make of it.
type mention struct {
	at       source.Span
	ids      []xref.ID
	obstacle error // to changing it
	// isOpen is true if some build has nothing, or only a declaration, for it, and it could be the target.
	// isDefined is true if some build has a definition.
	isOpen, isDefined bool
}

// A reading is what one program has shown.
type reading struct {
	ids     map[xref.ID]bool // the symbols that it has of the old name
	options string
	hosts   []string // the files that hold some of its text in strings
	// obstacle holds if the target is among the symbols.
	obstacle error
}

func (r *renaming) readAll(ctx context.Context) {
	for _, s := range r.sources {
		r.read(s, true)
	}
	paths := []string{r.Word.File}
	// A macro of another file that names a local may rely on that name in other programs.
	if !r.isLocal() || slices.ContainsFunc(r.targetMentions(), func(m *mention) bool { return m.at.File != r.Word.File }) {
		paths = r.filesWith(r.files(), r.Name)
	}
	for s := range r.programsOf(ctx, nil, paths) {
		r.read(s, false)
	}
}

// read goes through each branch of a program, since one may use the name through a macro or a header.
func (r *renaming) read(s *assist.Source, isOwn bool) {
	program := &reading{ids: map[xref.ID]bool{}, options: s.Program.Options}
	r.programs = append(r.programs, program)
	for _, run := range s.Program.Source.Runs {
		if kind := filetype.Of(run.File); kind != filetype.Kernel && kind != filetype.Other && !slices.Contains(program.hosts, run.File) {
			program.hosts = append(program.hosts, run.File)
		}
	}
	// Taking all branches at once can garble a text that is sound with only those which spell the name.
	builds, _ := s.Builds(mentioning(r.Name))
	more, complete := s.Builds(func(b pp.Branch) bool { return !b.Never })
	if !complete {
		program.obstacle = fmt.Errorf("the program of %s has too many #if branches to read them all", source.Relative(s.Program.From, r.Root))
	}
	for _, build := range slices.Concat(builds, more[1:]) {
		for c := range build.Occurrences(r.Name) {
			for _, symbol := range r.note(c, isOwn) {
				program.ids[symbol.ID()] = true
			}
		}
		for _, symbol := range build.Named[r.Name] {
			if m := r.mentions[symbol.Token.Spelling()]; m != nil && m.obstacle == nil {
				m.obstacle = r.conflict(build, symbol, program.options)
			}
		}
	}
}

// note records one word, and returns what it stands for.
func (r *renaming) note(c xref.Cursor, isOwn bool) []*xref.Symbol {
	at, first := c.Word.Spelling(), r.Symbols[0]
	m := r.mentions[at]
	if m == nil {
		m = &mention{at: at}
		r.mentions[at] = m
	}
	symbols := slices.DeleteFunc(c.Symbols(), func(s *xref.Symbol) bool { return s.Name != r.Name })
	m.isOpen = m.isOpen || len(symbols) == 0 && mayMean(c, first)
	for _, s := range symbols {
		if m.ids = append(m.ids, s.ID()); s.Kind == xref.Kernel {
			r.kernels[s.ID()] = s.Func.At
		}
		// In one program, two definitions at program scope are branches of one thing.
		if isOwn && !s.IsLocal() && !first.IsLocal() && s.Kind == first.Kind && s.Kind != xref.Member {
			r.ids[s.ID()] = true
		}
		m.isOpen, m.isDefined = m.isOpen || !s.Defined && s.Kind == first.Kind, m.isDefined || s.Defined
		m.obstacle = cmp.Or(m.obstacle, renamable(s))
	}
	m.obstacle = cmp.Or(m.obstacle, r.ambiguity(c, len(symbols) > 0))
	return symbols
}

// ambiguity returns why a word may not be changed even if it stands for the target.
func (r *renaming) ambiguity(c xref.Cursor, isDeclared bool) error {
	at, inMacro := c.Word.Spelling(), c.Directive() != nil
	switch {
	case !at.IsValid():
		return fmt.Errorf("text that is written in no file uses '%s'", r.Name)
	case slices.ContainsFunc(c.Compiled(), func(use xref.Use) bool { return use.Pasted }):
		return fmt.Errorf("at %s a macro pastes the name together, or into another", r.place(at))
	case slices.Contains(c.MacroParams(), r.newName):
		return fmt.Errorf("'%s' is a parameter of the macro at %s", r.newName, r.place(at))
	case compile.IsTaken(r.Name) && !c.IsMember() && (!isDeclared || inMacro):
		return fmt.Errorf("at %s it can also be the built-in of that name", r.place(at))
	case c.IsMember() && (!isDeclared || inMacro) && compile.Lanes(r.Name, tree.VectorOf(tree.IntType, 16)) != nil:
		return fmt.Errorf("at %s it can also be a component of a vector", r.place(at))
	}
	return nil
}

// mayMean reports whether a word that is not declared where it stands could be some symbol in a build that is not seen.
func mayMean(c xref.Cursor, s *xref.Symbol) bool {
	switch {
	case slices.Contains(c.MacroParams(), s.Name) || c.IsAttribute():
		return false
	case c.IsMember():
		owner := c.Owner()
		return s.Kind == xref.Member && (owner == nil || owner.Kind != tree.Vector)
	case s.Kind == xref.Member || compile.IsTaken(s.Name):
		return false
	}
	return !s.IsLocal() || s.Scope.Span().Contains(c.Word.Spelling()) && source.Compare(s.From.Span(), c.Word.Spelling()) < 0
}

// conflict returns why a symbol cannot have the new name in one build: the program has that word, and is not known to keep the two apart.
func (r *renaming) conflict(build *xref.Index, s *xref.Symbol, options string) error {
	if slices.ContainsFunc(build.Named[r.newName], func(other *xref.Symbol) bool { return !other.Span().IsValid() }) || source.HasWord(options, r.newName) {
		return fmt.Errorf("the build already defines or uses '%s'", r.newName)
	}
	for c := range build.Occurrences(r.newName) {
		others := c.Symbols()
		for _, other := range others {
			if !areApart(s, other) {
				return fmt.Errorf("'%s' is already declared at %s", r.newName, r.place(other.Span()))
			}
		}
		isElsewhere := s.IsLocal() && c.Directive() == nil && !s.Scope.Span().Contains(c.Word.Spelling())
		inOtherSpace := s.Kind != xref.Macro && (c.IsMember() != (s.Kind == xref.Member) || c.IsAttribute())
		// A branch that this build leaves out is judged by the one that takes it.
		if others == nil && !isElsewhere && !inOtherSpace && c.Branch() == nil && !slices.Contains(c.MacroParams(), r.newName) {
			return fmt.Errorf("'%s' is already used at %s", r.newName, r.place(c.Word.Spelling()))
		}
	}
	return nil
}

// areApart reports whether two symbols can have one name.
func areApart(a, b *xref.Symbol) bool {
	switch {
	case a.Kind == xref.Macro || b.Kind == xref.Macro:
		return false
	case a.Kind == xref.Member || b.Kind == xref.Member:
		// The members of a record without a name may be those of another too.
		isAnonymous := func(s *xref.Symbol) bool { return s.Kind == xref.Member && strings.Contains(s.Parent.Type.Name, "{") }
		return a.Kind != b.Kind || a.Parent != b.Parent && !isAnonymous(a) && !isAnonymous(b)
	}
	return a.IsLocal() && b.IsLocal() && (a.Scope.File != b.Scope.File || a.Scope.End < b.Scope.Off || b.Scope.End < a.Scope.Off)
}

func (r *renaming) isTargetMention(m *mention) bool {
	return slices.ContainsFunc(m.ids, func(id xref.ID) bool { return r.ids[id] })
}

// targetMentions returns those that must change. If one stands for two symbols, as in a macro, both get the new name.
func (r *renaming) targetMentions() (found []*mention) {
	for known := -1; known < len(r.ids); {
		known, found = len(r.ids), nil
		for _, m := range r.mentions {
			if r.isTargetMention(m) {
				found = append(found, m)
				for _, id := range m.ids {
					r.ids[id] = true
				}
			}
		}
	}
	return found
}

// targetPrograms returns those that have the target.
func (r *renaming) targetPrograms() []*reading {
	return slices.DeleteFunc(slices.Clone(r.programs), func(program *reading) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(program.ids)), func(id xref.ID) bool { return r.ids[id] })
	})
}

// inKernels returns the places in OpenCL C that must change.
func (r *renaming) inKernels() (places []source.Span, err error) {
	r.targetMentions()
	for _, m := range slices.SortedFunc(maps.Values(r.mentions), func(a, b *mention) int { return source.Compare(a.at, b.at) }) {
		switch {
		case r.isTargetMention(m) && m.obstacle != nil:
			return nil, m.obstacle
		case r.isTargetMention(m):
			places = append(places, m.at)
		case m.isOpen && !m.isDefined:
			return nil, fmt.Errorf("%s uses a '%s' whose definition is not in sight there, and which may be this one", r.place(m.at), r.Name)
		}
	}
	for _, program := range r.targetPrograms() {
		if program.obstacle != nil {
			return nil, program.obstacle
		}
		if optionUsing(r.Name).MatchString(program.options) {
			return nil, fmt.Errorf("the build options use '%s'", r.Name)
		}
	}
	return places, nil
}
