package pipeline

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/compiledb"
)

// A unit is a file lowered in one variant. It keeps no tokens or trees, which are large.
type unit struct {
	ir  *ir.Unit // nil if the file was refused
	err error    // why it was

	funcs   map[string]*ir.Func
	stems   map[string]*ir.Func // by name without parameters; nil if that is ambiguous
	globals map[string]*ir.Global
	hasMain bool

	inputs   *source.Recorder
	files    []string        // itself and its headers
	tested   map[string]bool // the macros that conditions looked for in vain
	inactive []branch
	gaps     []finding.Gap // headers that could not be read
}

func (p *project) language(path string, flags *compiledb.Flags) token.Lang {
	if flags.Language == compiledb.C {
		return token.C
	}
	f := p.byPath[path]
	// An upper-case .C is C++ to gcc and C on Windows, so the content decides, as for a header.
	byContent := hostKind(path) == Header || filepath.Ext(path) == ".C"
	if flags.Language == compiledb.CPP || KindOf(path) == CPP || f != nil && (f.Bindings || byContent && f.CPP) {
		return token.CPP
	}
	return token.C
}

// dialectDefines returns the macros that every compiler of a file's language has.
func dialectDefines(path string) []string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".cu", ".cuh":
		return []string{"__CUDACC__"}
	case ".hip":
		return []string{"__HIPCC__"}
	case ".m", ".mm":
		return []string{"__OBJC__", "nil=0", "YES=1", "NO=0"}
	}
	return nil
}

func (p *project) lower(path string, v *variant) (u *unit) {
	u = &unit{inputs: p.files.Record(), files: []string{path}}
	u.err = p.translate(u, path, v)
	return u
}

func (p *project) preprocessing(path string, v *variant, inputs *source.Recorder) pp.Config {
	flags := p.flagsOf(path, inputs)
	return pp.Config{
		Lang:        p.language(path, flags),
		Target:      flags.Target,
		Defines:     slices.Concat(dialectDefines(path), flags.Defines, p.Config.Defines, v.defines),
		QuoteDirs:   flags.QuoteDirs,
		IncludeDirs: slices.Concat(p.Config.IncludePaths, flags.IncludeDirs),
		Preincludes: flags.Preincludes,
		Reader:      inputs,
		Cache:       p.headers,
		FindHeader:  inputs.Near,
		Force:       v.forced(),
	}
}

func (p *project) translate(u *unit, path string, v *variant) error {
	text, err := u.inputs.Read(path)
	if err != nil {
		return err
	}
	config := p.preprocessing(path, v, u.inputs)
	config.Buffers = pp.Borrow()
	defer config.Buffers.Return()
	code, err := c.Lower(path, text, config, func(pre *pp.Result) lower.Options {
		u.describe(pre)
		options := lower.Options{Target: config.Target, Wrappers: p.Config.Wrappers, Pointers: p.pointersIn(path, pre.Tokens)}
		if p.inPart(path) {
			options.Root = p.isEdited
		}
		return options
	})
	if err != nil {
		return err
	}
	lowered := code.Units[0]
	u.gaps = code.Gaps
	if len(p.hosts) > smallProject {
		p.code.Share(lowered)
	}
	u.index(lowered)
	return nil
}

func (u *unit) index(lowered *ir.Unit) {
	u.ir = lowered
	u.funcs, u.stems, u.globals = make(map[string]*ir.Func, len(lowered.Funcs)), map[string]*ir.Func{}, map[string]*ir.Global{}
	for _, f := range lowered.Funcs {
		u.funcs[f.Name], u.hasMain = f, u.hasMain || f.Main
		if stem, _, mangled := strings.Cut(f.Name, "("); mangled && !f.Library {
			if _, overloaded := u.stems[stem]; overloaded {
				f = nil
			}
			u.stems[stem] = f
		}
	}
	for _, g := range lowered.Globals {
		u.globals[g.Name] = g
	}
}

// function finds a definition by its exact name or else without the parameters, which C
// names lack and which two C++ files spell differently if one of them misses a header.
func (u *unit) function(name string, exact bool) *ir.Func {
	if f := u.funcs[name]; f != nil || exact {
		return f
	}
	stem, _, _ := strings.Cut(name, "(")
	if f := u.funcs[stem]; f != nil {
		return f
	}
	if f := u.stems[stem]; f != nil && (stem == name || countParameters(f.Name) == countParameters(name)) {
		return f
	}
	return nil
}

func countParameters(name string) int {
	_, list, _ := strings.Cut(name, "(")
	if strings.HasPrefix(list, ")") {
		return 0
	}
	count, depth := 1, 0
	for _, c := range list {
		switch {
		case c == '(' || c == '<':
			depth++
		case c == ')' || c == '>':
			depth--
		case c == ',' && depth == 0:
			count++
		}
	}
	return count
}
