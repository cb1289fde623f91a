package navigate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// NeedsHosts reports whether a new name may concern other programs, or a host. The check must then be of the whole project.
func (t Target) NeedsHosts() bool { return !t.isLocal() }

// Renamable returns why the target cannot get a new name, as far as that is plain at once.
func (t Target) Renamable() error {
	switch {
	case len(t.Symbols) == 0 && compile.IsTaken(t.Name):
		return fmt.Errorf("'%s' is a part of OpenCL C", t.Name)
	case len(t.Symbols) == 0:
		return errors.New("no declaration of this name is in sight")
	}
	for _, s := range t.Symbols {
		if err := renamable(s); err != nil {
			return err
		}
	}
	return nil
}

func renamable(s *xref.Symbol) error {
	switch {
	case s.Option:
		return fmt.Errorf("the build options define '%s'", s.Name)
	case !s.Span().IsValid():
		return fmt.Errorf("'%s' is defined by text that is written in no file", s.Name)
	case s.Token.Flags&token.Pasted != 0:
		return fmt.Errorf("a macro pastes the name '%s' together", s.Name)
	}
	return nil
}

// A mention is a word that is spelled as the target, with what all builds make of it.
type mention struct {
	at       source.Span
	ids      []xref.ID
	obstacle error // to changing it
	// isOpen is true if some build has nothing, or only a declaration, for it, and it could be the target.
	// isDefined is true if some build has a definition.
	isOpen, isDefined bool
}

// A renaming is the search for all that a new name must change.
type renaming struct {
	*Project
	Target
	newName  string
	ids      map[xref.ID]bool
	mentions map[source.Span]*mention
	kernels  map[xref.ID]source.Span // where the compiler places each kernel of that name
}

// Rename returns the places at which a target's name must change, in order. It fails, and says why, if a use may be
// out of sight or the new name is taken. Changing all of them leaves the meaning of the project as it is.
func (p *Project) Rename(ctx context.Context, t Target, newName string) ([]source.Span, error) {
	if err := t.Renamable(); err != nil || newName == t.Name {
		return nil, err
	}
	if !identifier.MatchString(newName) {
		return nil, fmt.Errorf("'%s' is not a name in OpenCL C", newName)
	}
	if compile.IsTaken(newName) || newName == "main" {
		return nil, fmt.Errorf("'%s' already has a meaning in OpenCL C", newName)
	}
	r := &renaming{Project: p, Target: t, newName: newName, ids: map[xref.ID]bool{}, mentions: map[source.Span]*mention{}, kernels: map[xref.ID]source.Span{}}
	for _, s := range t.Symbols {
		r.ids[s.ID()] = true
	}
	r.gather(ctx, nil)
	if !t.isLocal() || r.isCapturedInHeader() {
		r.gather(ctx, p.filesWith(ctx, t.Name))
	}
	places, err := r.inKernels()
	if err == nil {
		err = r.checkHostsView(ctx, places)
	}
	if kernel, param := t.Kernel(); err == nil && kernel != nil && param < 0 {
		var literals []source.Span
		literals, err = r.inHosts(ctx)
		places = append(places, literals...)
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	lines := source.NewLines(p)
	for _, at := range places {
		if line := lines.Line(at.File, at.Line); at.EndLine != at.Line || !strings.HasPrefix(line[min(int(at.Col)-1, len(line)):], t.Name) {
			return nil, fmt.Errorf("at %s the name is not written in one piece", p.place(at))
		}
		if !source.Within(at.File, p.Root) {
			return nil, fmt.Errorf("%s lies outside the project", at.File)
		}
	}
	slices.SortFunc(places, source.Compare)
	return slices.Compact(places), nil
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (p *Project) place(at source.Span) string {
	return fmt.Sprintf("%s:%d", source.Relative(at.File, p.Root), at.Line)
}

// gather reads the target's own programs, and those of some files.
func (r *renaming) gather(ctx context.Context, paths []string) {
	first := r.Symbols[0]
	for c := range r.occurrences(ctx, r.Target, paths) {
		at := c.Word.Spelling()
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
			if paths == nil && !s.IsLocal() && !first.IsLocal() && s.Kind == first.Kind && s.Kind != xref.Member {
				r.ids[s.ID()] = true
			}
			m.isOpen, m.isDefined = m.isOpen || !s.Defined && s.Kind == first.Kind, m.isDefined || s.Defined
			m.obstacle = cmp.Or(m.obstacle, renamable(s), r.conflict(c, s))
		}
		if slices.ContainsFunc(c.Compiled(), func(use xref.Use) bool { return use.Pasted }) {
			m.obstacle = fmt.Errorf("at %s a macro pastes the name together, or into another", r.place(at))
		}
	}
}

// mayMean reports whether a word that is not declared where it stands could be some symbol in a build that is not seen.
func mayMean(c xref.Cursor, s *xref.Symbol) bool {
	switch {
	case s.IsLocal() || slices.Contains(c.MacroParams(), s.Name):
		return false
	case c.IsMember():
		owner := c.Owner()
		return s.Kind == xref.Member && (owner == nil || owner.Kind != tree.Vector)
	}
	return s.Kind != xref.Member && !compile.IsTaken(s.Name)
}

// conflict returns why a symbol cannot have the new name in the program of a cursor.
func (r *renaming) conflict(c xref.Cursor, s *xref.Symbol) error {
	if slices.Contains(c.MacroParams(), r.newName) {
		return fmt.Errorf("'%s' is a parameter of the macro at %s", r.newName, r.place(c.Word.Spelling()))
	}
	for _, other := range c.Named[r.newName] {
		sameOwner, bothLocal := other.Parent == s.Parent, other.IsLocal() && s.IsLocal()
		isApart := (other.Kind == xref.Member || s.Kind == xref.Member || bothLocal) && !sameOwner
		if isApart && other.Kind != xref.Macro && s.Kind != xref.Macro {
			continue
		}
		if at := other.Span(); at.IsValid() {
			return fmt.Errorf("'%s' is already declared at %s", r.newName, r.place(at))
		}
		return fmt.Errorf("the build already defines '%s'", r.newName)
	}
	return nil
}

// isCapturedInHeader reports whether a macro of another file names the target, which other programs may then rely on.
func (r *renaming) isCapturedInHeader() bool {
	for at, m := range r.mentions {
		if at.File != r.Word.File && slices.ContainsFunc(m.ids, func(id xref.ID) bool { return r.ids[id] }) {
			return true
		}
	}
	return false
}

// inKernels returns the mentions that must change. If one stands for two symbols, as in a macro, both get the new name.
func (r *renaming) inKernels() (places []source.Span, err error) {
	mentions := slices.SortedFunc(maps.Values(r.mentions), func(a, b *mention) int { return source.Compare(a.at, b.at) })
	isTarget := func(m *mention) bool { return slices.ContainsFunc(m.ids, func(id xref.ID) bool { return r.ids[id] }) }
	for known := 0; known < len(r.ids); {
		known = len(r.ids)
		for _, m := range mentions {
			if isTarget(m) {
				for _, id := range m.ids {
					r.ids[id] = true
				}
			}
		}
	}
	for _, m := range mentions {
		switch {
		case isTarget(m) && m.obstacle != nil:
			return nil, m.obstacle
		case isTarget(m):
			places = append(places, m.at)
		case m.isOpen && !m.isDefined:
			return nil, fmt.Errorf("%s uses a '%s' whose definition is not in sight there, and which may be this one", r.place(m.at), r.Name)
		}
	}
	return places, nil
}
