package navigate

import (
	"context"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/index"
)

// A Target is what a word in OpenCL C stands for, in each build that holds it.
type Target struct {
	Name    string
	Word    source.Span
	Symbols []*xref.Symbol
	sources []*assist.Source
	// isMacroParam is true for a parameter of a macro, which has no symbol.
	isMacroParam bool
}

// TargetAt returns that of some cursors at one place. It has no symbols if the word is not declared, or if there is none.
func TargetAt(cursors []assist.Cursor) (t Target) {
	for _, c := range cursors {
		if c.Word == nil {
			continue
		}
		t.Word, t.sources = c.Word.Spelling(), append(t.sources, c.Source)
		for _, s := range c.Symbols() {
			if len(t.Symbols) == 0 || s.Name == t.Name {
				t.Name, t.Symbols = s.Name, append(t.Symbols, s)
			}
		}
		if len(t.Symbols) == 0 {
			t.Name, t.isMacroParam = c.Word.Text, slices.Contains(c.MacroParams(), c.Word.Text)
		}
	}
	return t
}

// KernelTarget returns that of the name in a kernel's definition.
func (p *Project) KernelTarget(k *launch.Kernel) Target {
	for _, s := range p.Kernels(k.Span.File, nil).All() {
		builds, _ := s.Builds(mentioning(k.Name))
		for _, build := range builds {
			for _, symbol := range build.Named[k.Name] {
				if symbol.Kind == xref.Kernel && Is(k, k.Name, symbol.Func.At) {
					return Target{Name: k.Name, Word: symbol.Span(), Symbols: []*xref.Symbol{symbol}, sources: []*assist.Source{s}}
				}
			}
		}
	}
	return Target{Name: k.Name}
}

// Kernel returns the kernel that the target is, or is a parameter of, and then the parameter's index or -1.
func (t Target) Kernel() (kernel *xref.Symbol, param int) {
	for _, s := range t.Symbols {
		if s.Kind == xref.Kernel {
			return s, -1
		} else if s.Kind == xref.Parameter && s.Parent != nil && s.Parent.Kind == xref.Kernel {
			return s.Parent, s.Var.Index
		}
	}
	return nil, -1
}

func (t Target) isLocal() bool {
	return !slices.ContainsFunc(t.Symbols, func(s *xref.Symbol) bool { return !s.IsLocal() })
}

// Definitions returns where the word at some cursors is defined, or the header that their #include names.
func (p *Project) Definitions(ctx context.Context, cursors []assist.Cursor, at source.Span) (places []source.Span) {
	for _, c := range cursors {
		for _, include := range c.Includes {
			if filepath.IsAbs(include.Path) && Touches(include.Span, at) {
				return []source.Span{{File: include.Path, Line: 1, Col: 1}}
			}
		}
	}
	t := TargetAt(cursors)
	for i, s := range t.Symbols {
		if s.Option {
			places = append(places, p.optionIn(t.sources[min(i, len(t.sources)-1)].Program.From, s.Name)...)
		} else if s.Defined && s.Span().IsValid() {
			places = append(places, s.Span())
		}
	}
	if len(places) > 0 || t.Name == "" || len(t.Symbols) == 0 && (cursors[0].IsMember() || compile.IsTaken(t.Name)) {
		return places
	}
	// Another file may be put in front of this one, or linked with it.
	var found []Symbol
	for _, s := range p.Declared(ctx, nil, func(text string) bool { return source.HasWord(text, t.Name) }) {
		if s.Name == t.Name && s.Defined && s.Container == "" {
			found = append(found, s)
		}
	}
	var paths []string
	for _, s := range found {
		paths = append(paths, s.At.File)
	}
	nearest := source.Nearest(paths, at.File)
	for _, s := range found {
		if slices.Contains(nearest, s.At.File) {
			places = append(places, s.At)
		}
	}
	if len(places) == 0 && len(t.Symbols) > 0 && t.Symbols[0].Span().IsValid() {
		return []source.Span{t.Symbols[0].Span()}
	}
	return places
}

// optionIn returns where a host, or else the settings, spell the option that defines a macro.
func (p *Project) optionIn(host, macro string) (places []source.Span) {
	defining := regexp.MustCompile(`-D *` + regexp.QuoteMeta(macro) + `\b`)
	for _, path := range []string{host, p.Config.Path} {
		text := p.text(path)
		for _, match := range defining.FindAllStringIndex(text, -1) {
			places = append(places, source.FileText(path, text).Span(match[1]-len(macro), match[1]))
		}
		if places != nil {
			break
		}
	}
	return places
}

// References returns the places in OpenCL C that stand for a target, in order.
func (p *Project) References(ctx context.Context, t Target, withDeclarations bool) (places []source.Span) {
	ids := map[xref.ID]bool{}
	for _, s := range t.Symbols {
		ids[s.ID()] = true
	}
	var others []string
	if !t.isLocal() {
		// A file can only get to another's symbol through an #include, or by being built with it.
		others = slices.DeleteFunc(p.filesWith(p.Files(ctx), t.Name), func(path string) bool {
			built, _ := p.builds(path)
			return len(built) == 0 && !strings.Contains(p.text(path), "include")
		})
	}
	for s := range p.programsOf(ctx, t.sources, others) {
		builds, _ := s.Builds(mentioning(t.Name))
		for _, build := range builds {
			for c := range build.Occurrences(t.Name) {
				declares := slices.ContainsFunc(c.Compiled(), func(use xref.Use) bool { return use.Declares })
				if (withDeclarations || !declares) && slices.ContainsFunc(c.Symbols(), func(s *xref.Symbol) bool { return ids[s.ID()] }) {
					places = append(places, c.Word.Spelling())
				}
			}
		}
	}
	slices.SortFunc(places, source.Compare)
	return slices.Compact(places)
}

// HostReferences returns the lines that create and launch the kernel that is defined at a place, or that set one of its parameters.
func HostReferences(links []model.Link, name string, at source.Span, param int) (places []source.Span) {
	for _, line := range HostLines(links) {
		if !Is(line.Kernel, name, at) || (line.Role == model.Sets) != (param >= 0) || param >= 0 && line.Param != param {
			continue
		}
		literal, isLiteral := Literal(line.Link)
		switch {
		case isLiteral && line.At.Contains(literal):
			places = append(places, literal)
		case isLiteral:
			places = append(places, literal, line.At)
		default:
			places = append(places, line.At)
		}
	}
	slices.SortFunc(places, source.Compare)
	return slices.Compact(places)
}

// filesWith returns the sources among some files that have a word, and the kernel files that include one of them.
func (p *Project) filesWith(files []string, word string) []string {
	paths := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return filetype.Of(path) == filetype.Other })
	found := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !source.HasWord(p.text(path), word) })
	headers := slices.DeleteFunc(slices.Clone(found), func(path string) bool { return filetype.Of(path) != filetype.Header })
	for _, path := range paths {
		includes := func(header string) bool { return index.Includes(p.text(path), header) }
		if filetype.Of(path) == filetype.Kernel && !slices.Contains(found, path) && slices.ContainsFunc(headers, includes) {
			found = append(found, path)
		}
	}
	return found
}

func mentioning(name string) func(pp.Branch) bool {
	return func(b pp.Branch) bool {
		return slices.ContainsFunc(b.Tokens, func(word token.Token) bool { return word.Is(name) })
	}
}

// programsOf yields some programs, and then those of some files, which are not kept.
func (p *Project) programsOf(ctx context.Context, own []*assist.Source, paths []string) iter.Seq[*assist.Source] {
	return func(yield func(*assist.Source) bool) {
		stops := func(s *assist.Source) bool { return ctx.Err() != nil || !yield(s) }
		if slices.ContainsFunc(own, stops) {
			return
		}
		for _, path := range paths {
			if slices.ContainsFunc(p.Kernels(path, nil).everyProgram(), stops) {
				return
			}
		}
	}
}
