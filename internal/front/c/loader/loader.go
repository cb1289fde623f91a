// Package loader finds the pointers through which a unit calls OpenCL, whatever they are named.
//
// It reads preprocessed tokens and needs no types. Every name that could receive a function is
// bound to it: the target of an assignment, and the other arguments beside the function's name.
// Most are never called, and one that is bound to several functions stands for none.
package loader

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Evidence is what says that a pointer holds an OpenCL function. The stronger is the greater.
type Evidence uint8

// The kinds of evidence.
const (
	Declared Evidence = iota // decltype(&clFinish) p;
	Assigned                 // p = clFinish;
	Loaded                   // p = dlsym(library, "clFinish");
)

// A Mention is a place that names an OpenCL function without calling it.
type Mention struct {
	API      *clapi.Function
	Span     source.Span
	Evidence Evidence
	// LookedUp is true if the name goes to a function such as dlsym, or stands in a table.
	LookedUp bool
	Pointers []Pointer // what may receive the function
}

// A Pointer is a variable or a member.
type Pointer struct {
	Name  string
	Scope source.Span // the function of a local variable; otherwise not valid

	members []source.Span // where its unit declares a member of this name
}

// IsLookup reports whether a function of this name is one of those that open a shared library or find its symbols.
func IsLookup(name string) bool {
	for _, part := range [...]string{"dlsym", "dlopen", "GetProcAddr", "LoadLibrary", "LoadFunction", "GetExtensionFunctionAddress", "module_symbol", "QLibrary"} {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}

// TypeOf returns the function that a type such as clFinish_fn, cl_api_clFinish or PFN_clFinish is named after, or nil.
func TypeOf(name string) *clapi.Function {
	for at := strings.Index(name, "cl"); at >= 0; at = strings.Index(name, "cl") {
		stem, _, _ := strings.Cut(name[at:], "_")
		if api := clapi.Lookup(stem); api != nil {
			return api
		}
		name = name[at+len("cl"):]
	}
	return nil
}

type finder struct {
	tokens    token.Range
	open      []int                      // the brackets around the token at hand
	constants map[string]*clapi.Function // the strings that hold a function's name
	types     map[string]*clapi.Function // the typedefs of a function's type
	functions map[int]source.Span        // the bodies that have been measured, by their starts
	mentions  []Mention
}

// Find returns the mentions in a preprocessed unit, in order.
func Find(tokens []token.Token) []Mention {
	f := finder{tokens: tokens, constants: map[string]*clapi.Function{}, types: map[string]*clapi.Function{}, functions: map[int]source.Span{}}
	for i := range tokens {
		switch f.enter(i).Kind {
		case token.String:
			if api := f.spelled(i); api != nil {
				f.name(i, api)
			}
		case token.Ident:
			f.identifier(i)
		}
	}
	names := map[string]bool{}
	for _, m := range f.mentions {
		for _, p := range m.Pointers {
			names[p.Name] = true
		}
	}
	declared := members(tokens, func(name string) bool { return names[name] })
	for _, m := range f.mentions {
		for i := range m.Pointers {
			m.Pointers[i].members = declared[m.Pointers[i].Name]
		}
	}
	return f.mentions
}

// enter returns the next token, at i, and keeps track of the brackets.
func (f *finder) enter(i int) *token.Token {
	switch f.kind(i) {
	case token.LParen, token.LBracket, token.LBrace:
		f.open = append(f.open, i)
	case token.RParen, token.RBracket, token.RBrace:
		f.open = f.open[:max(len(f.open)-1, 0)]
	}
	return &f.tokens[i]
}

// spelled returns the function that the literals from i on spell together, or nil.
func (f *finder) spelled(i int) *clapi.Function {
	if f.kind(i-1) == token.String {
		return nil
	}
	const longest = 4
	name := ""
	for n := 0; n < longest && f.kind(i+n) == token.String; n++ {
		name += strings.Trim(f.tokens[i+n].Text, `"`)
	}
	return clapi.Lookup(name)
}

func (f *finder) identifier(i int) {
	text := f.tokens[i].Text
	if api := f.constants[text]; api != nil {
		if f.kind(i+1) != token.Assign && f.kind(i+1) != token.LBracket {
			f.name(i, api)
		}
		return
	}
	api := f.types[text]
	if api == nil {
		api = TypeOf(text)
	}
	if api == nil || f.kind(i+1) == token.LParen {
		return
	}
	source := i
	if f.kind(i-1) == token.Amp {
		source--
	}
	if text == api.Name && f.kind(source-1) == token.Assign {
		f.add(i, Mention{API: api, Evidence: Assigned}, source-2)
	} else if text != api.Name || f.kind(source-1) == token.LParen {
		f.declaration(i, api)
	}
}

// declaration handles what is declared with the type that is named at i.
func (f *finder) declaration(i int, api *clapi.Function) {
	start, next := f.statementStart(i), i+1
	if f.tokens[start].Is("using") && f.kind(start+2) == token.Assign {
		f.types[f.tokens[start+1].Text] = api
		return
	}
	for f.kind(next) == token.Star || f.kind(next) == token.RParen && f.tokens[i].Text == api.Name {
		next++
	}
	switch after := f.kind(next + 1); {
	case f.kind(next) != token.Ident || after != token.Semicolon && after != token.Assign && after != token.LBrace:
	case f.tokens[start].Is("typedef"):
		f.types[f.tokens[next].Text] = api
	default:
		f.add(i, Mention{API: api, Evidence: Declared}, next)
	}
}

// name handles the string at i, which is the name of a function.
func (f *finder) name(i int, api *clapi.Function) {
	start := f.statementStart(i)
	if f.kind(i-1) == token.Assign {
		if variable := f.beforeBrackets(i - 2); f.kind(variable) == token.Ident {
			f.constants[f.tokens[variable].Text] = api
		}
		return
	}
	mention, receivers := Mention{API: api, Evidence: Loaded}, []int(nil)
	// The brackets around it lead out to an assignment, or to the entry of a table.
	for depth := len(f.open) - 1; depth >= 0 && f.open[depth] >= start-1; depth-- {
		open := f.open[depth]
		if f.kind(open) == token.LBrace {
			if f.isList(open) {
				mention.LookedUp, receivers = true, append(receivers, f.arguments(open, i)...)
			}
			break
		}
		mention.LookedUp = mention.LookedUp || open > 0 && IsLookup(f.tokens[open-1].Text)
		if len(receivers) == 0 {
			receivers = f.arguments(open, i)
		}
		if before := f.kind(open - 2); depth < len(f.open)-1 && (before == token.Colon || before == token.Comma) {
			receivers = append(receivers, open-1) // a constructor's initialiser
		}
	}
	if target := f.assigned(start, i); target >= 0 {
		receivers = append(receivers, target, f.copyOf(target, i))
	}
	f.add(i, mention, receivers...)
}

func (f *finder) add(i int, mention Mention, receivers ...int) {
	mention.Span = f.tokens[i].Span()
	for _, at := range receivers {
		if f.kind(at) == token.Ident {
			mention.Pointers = append(mention.Pointers, Pointer{Name: f.tokens[at].Text, Scope: f.scopeOf(at)})
		}
	}
	f.mentions = append(f.mentions, mention)
}
