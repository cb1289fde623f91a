package pp

import "github.com/cllint/cllint/internal/front/c/token"

// An Expander expands tokens that hold no directives, and asks for each macro when it meets the name.
// Its methods panic at a limit, for token.CatchLimit.
type Expander struct{ p preprocessor }

// NewExpander starts on some tokens. The function returns what follows "#define" for a name, or nil.
func NewExpander(tokens token.Range, definition func(name string) token.Range) *Expander {
	e := &Expander{p: preprocessor{Config: Config{Lang: token.OpenCL}, definition: definition, implied: map[string]*Macro{}}}
	e.p.Buffers = new(Buffers)
	e.p.push(context{rest: tokens}, tokens.First())
	return e
}

// Next returns the next token of the expansion, or one of kind EOF.
func (e *Expander) Next() token.Token { return counted(e.p.expanded()) }

// Raw is Next, but leaves a macro's name as it is.
func (e *Expander) Raw() token.Token { return counted(*e.p.raw()) }

// Left returns how many of the given tokens are not read yet.
func (e *Expander) Left() int { return len(e.p.contexts[0].rest) }

func counted(t token.Token) token.Token {
	for use := t.Expansion; use != nil; use = use.Parent {
		use.Len++
	}
	return t
}

// ask returns the macro that an Expander's user has for a name. It stays the same one while it is being expanded.
func (p *preprocessor) ask(name string) *Macro {
	if macro := p.implied[name]; macro != nil && macro.active {
		return macro
	}
	line := p.definition(name)
	if line == nil {
		return nil
	}
	p.implied[name] = parseMacro(line)
	return p.implied[name]
}

// Holds evaluates a condition that has no macros left in it. Any name counts as 0.
func Holds(condition token.Range) (holds, wellFormed bool) {
	e := evaluator{p: &NewExpander(nil, func(string) token.Range { return nil }).p, rest: condition}
	value := e.comma()
	return value.n != 0, !e.malformed && len(e.rest) == 0
}
