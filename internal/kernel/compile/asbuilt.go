package compile

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Driver is what a real build had besides a program's text and options.
type Driver struct {
	// Macros holds what the driver has said of names: the expansion of a macro, or nil for none.
	Macros map[string]*string
	// Folder returns the working folder in which one part of the program was compiled, and the files as they were then.
	Folder func(clc.Program) (string, source.Reader)
}

// A Built is a program as one driver saw it.
type Built struct {
	Unit *tree.TranslationUnit
	// Unasked are the names, sorted, of which the driver has yet to say whether they are macros. The unit is a guess until then.
	Unasked []string
	// Inexact says why a print of the unit might not do what the program does. It is empty if it would.
	Inexact string
}

// AsBuilt compiles a program that a driver has accepted, with no guesses at macros or headers.
func AsBuilt(program clc.Program, driver Driver) Built {
	l := newLinker(nil, !program.Partial)
	l.driver = &realBuild{Driver: driver, unasked: map[string]bool{}}
	l.add(program, false)
	result := l.finish()
	for _, f := range result.Findings {
		if f.Rule == CompileRule && f.Severity != finding.Warning && f.Severity != finding.Note {
			l.driver.doubt("cllint reads it otherwise than the driver: " + f.Message)
		}
	}
	return Built{Unit: result.Unit, Unasked: slices.Sorted(maps.Keys(l.driver.unasked)), Inexact: l.driver.inexact}
}

// CodeOptions returns those of a program's options that still matter once its text is preprocessed.
func CodeOptions(options string) string {
	var kept []string
	for _, word := range optionWords(options) {
		if !hasPrefix(word, "-D", "-U", "-I", "-include", "-W", "-x") {
			kept = append(kept, word)
		}
	}
	return strings.Join(append(kept, "-w"), " ")
}

// A realBuild is the state of AsBuilt. Its methods do nothing on nil, which stands for any other compilation.
type realBuild struct {
	Driver
	unasked map[string]bool
	inexact string
}

// doubt notes something that the tree does not keep.
func (b *realBuild) doubt(reason string) {
	if b != nil && b.inexact == "" {
		b.inexact = reason
	}
}

// knows reports whether the driver has said what a name is.
func (b *realBuild) knows(name string) bool {
	return b != nil && !b.unasked[name]
}

// config returns the path under which to preprocess a text, and how.
func (b *realBuild) config(program clc.Program, o *options) (string, pp.Config) {
	dir, files := b.Folder(program)
	config := pp.Config{
		Lang: token.OpenCL, Defines: slices.Clone(functionMacros), Constant: b.constant, OwnLines: true,
		Preincludes: o.preincludes, Headers: program.Headers, Reader: files, Cache: &lexedHeaders,
	}
	for name, expansion := range b.Macros {
		if _, isNumber := number(expansion); isNumber && builtinConstant(name, source.Span{}) == nil {
			config.Defines = append(config.Defines, name+"="+*expansion)
		}
	}
	config.Defines = append(config.Defines, o.defines...)
	for _, include := range append(slices.Clone(o.includeDirs), ".") {
		if !filepath.IsAbs(include) {
			include = filepath.Join(dir, include)
		}
		config.IncludeDirs = append(config.IncludeDirs, include)
	}
	return "", config // the driver gets text, and does not know which file that came from
}

func number(expansion *string) (int64, bool) {
	if expansion == nil {
		return 0, false
	}
	n, err := strconv.ParseInt(strings.TrimRight(strings.Trim(*expansion, "() "), "uUlL"), 0, 64)
	return n, err == nil
}

// constant gives a condition a name that the text has not defined. In code it stays a name, for the driver to expand.
func (b *realBuild) constant(name string) (value int64, unsigned, defined bool) {
	expansion, asked := b.Macros[name]
	switch {
	case strings.HasPrefix(name, "__has_"):
		b.doubt("it asks the compiler " + name)
		return 0, false, false
	case !asked:
		b.unasked[name] = true
		return constantMacro(name)
	case expansion == nil:
		return 0, false, false
	}
	if value, unsigned, defined = constantMacro(name); !defined {
		value, _ = number(expansion)
	}
	return value, unsigned, true
}

var (
	placeMacro    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`__LINE__|__FILE__`) })
	lineDirective = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*#\s*(line\s|\d)`) })
)

// conclude looks over one part of the program, once it is typed.
func (b *realBuild) conclude(c *checker, text *pp.Result) {
	if b == nil {
		return
	}
	for _, name := range c.unknown {
		if _, asked := b.Macros[name.Ident]; !asked && variesWithDevice(name.Ident) {
			b.unasked[name.Ident] = true
		}
	}
	switch {
	case c.open && len(c.Gaps) > 0:
		b.doubt(c.Gaps[0].Reason)
	case c.open:
		b.doubt("not all of its text and options were seen")
	case c.options.cpp:
		b.doubt("it is C++")
	}
	mentions := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(text.Files, func(file *token.File) bool { return pattern.MatchString(file.Text.Bytes) })
	}
	if mentions(placeMacro()) && mentions(lineDirective()) {
		b.doubt("it has #line directives, and may use __LINE__ or __FILE__")
	}
	tokens, inCode := text.Tokens, false
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Kind == token.LBrace:
			inCode = true
		case t.Kind == token.Pragma:
			b.pragma(c.Unit, t.Text, inCode)
		case t.Kind != token.Ident:
		case t.Text == "__attribute__" || t.Text == "__attribute":
			b.attributes(tokens[i+1:])
		case hasPrefix(t.Text, "__func__", "__FUNCTION__", "__has_"):
			b.doubt("it uses " + t.Text)
		}
	}
}

func (b *realBuild) pragma(unit *tree.TranslationUnit, text string, inCode bool) {
	switch words := strings.Fields(text); {
	case slices.Contains(words, "FP_CONTRACT"):
		off := slices.Contains(words, "OFF")
		if inCode && off != unit.NoContraction {
			b.doubt("it changes FP_CONTRACT for a part of its text")
		}
		unit.NoContraction = off
	case slices.Contains(words, "fp") || strings.Contains(text, "ROUND") || strings.Contains(text, "float_control"):
		b.doubt("it uses #pragma " + text)
	}
}

// keptAttributes are those that the tree holds, or that change no result.
var keptAttributes = []string{
	"aligned", "packed", "ext_vector_type", "overloadable", "reqd_work_group_size",
	"work_group_size_hint", "vec_type_hint", "opencl_unroll_hint", "always_inline", "noinline", "flatten", "nosvm",
	"unused", "used", "const", "pure", "convergent", "noduplicate", "fallthrough", "deprecated", "warn_unused_result",
}

// attributes looks at the names in the parentheses after __attribute__.
func (b *realBuild) attributes(tokens []token.Token) {
	for i, depth := 0, 0; i < len(tokens) && (i == 0 || depth > 0); i++ {
		switch t := &tokens[i]; {
		case t.Kind == token.LParen:
			depth++
		case t.Kind == token.RParen:
			depth--
		case depth == 2 && t.Kind == token.Ident && !slices.Contains(keptAttributes, strings.Trim(t.Text, "_")):
			b.doubt("it uses the attribute " + t.Text)
		}
	}
}
