package navigate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// NeedsHosts reports whether a new name may concern other programs, or a host. The check must then be of the whole project.
func (t Target) NeedsHosts() bool { return !t.isLocal() }

// Renamable returns why the target cannot get a new name, as far as that is plain at once.
func (t Target) Renamable() error {
	switch {
	case len(t.Symbols) == 0 && compile.IsTaken(t.Name):
		return fmt.Errorf("'%s' is a part of OpenCL C", t.Name)
	case t.isMacroParam:
		return errors.New("the parameters of a macro are renamed by hand")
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

// A renaming is the search for all that a new name must change.
type renaming struct {
	*Project
	Target
	newName  string
	files    func() []string  // those of the project, listed once
	ids      map[xref.ID]bool // the symbols that get the new name
	mentions map[source.Span]*mention
	kernels  map[xref.ID]source.Span // where the compiler places each kernel of that name
	programs []*reading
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
	if compile.IsTaken(newName) || newName == "main" || strings.HasPrefix(newName, "__") {
		return nil, fmt.Errorf("'%s' already has a meaning in OpenCL C", newName)
	}
	r := &renaming{Project: p, Target: t, newName: newName, ids: map[xref.ID]bool{}, mentions: map[source.Span]*mention{}, kernels: map[xref.ID]source.Span{}}
	r.files = sync.OnceValue(func() []string { return p.Files(ctx) })
	for _, s := range t.Symbols {
		r.ids[s.ID()] = true
	}
	r.readAll(ctx)
	places, err := r.inKernels()
	if err == nil {
		err = cmp.Or(r.checkLaunchComment(), r.checkHostCode(places), r.checkHostStrings())
	}
	if kernel, param := t.Kernel(); err == nil && kernel != nil && param < 0 {
		var literals []source.Span
		literals, err = r.inHosts()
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
