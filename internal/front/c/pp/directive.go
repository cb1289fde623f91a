package pp

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

func startsDirective(t *token.Token) bool {
	return t.Kind == token.Hash && t.Flags&token.LineStart != 0
}

// splitLine cuts off the line that tokens start with.
func splitLine(tokens []token.Token) (line token.Range, rest []token.Token) {
	n := 1
	for tokens[n].Flags&token.LineStart == 0 {
		n++
	}
	return tokens[:n:n], tokens[n:]
}

func (p *preprocessor) directive() {
	var line token.Range
	line, p.rest = splitLine(p.rest)
	if len(line) == 1 || line[1].Kind == token.Number {
		return
	}
	name, operands := &line[1], line[2:]
	switch name.Text {
	case "define":
		p.define(name, operands)
	case "undef":
		if p.needName(name, operands) {
			p.undefine(&operands[0])
		}
	case "include", "include_next", "import":
		p.include(line)
	case "if", "ifdef", "ifndef":
		p.conditionals = append(p.conditionals, conditional{opening: line})
		p.branch(line)
	case "elif", "elifdef", "elifndef", "else", "endif":
		p.continueConditional(line)
	case "pragma":
		p.pragma(&line[0], operands)
	case "error":
		p.problem(ErrorDirective, &line[0], operands.Spell())
	case "warning", "line", "ident", "sccs", "assert", "unassert":
	default:
		p.malformed(line, "unknown directive '#"+name.Text+"'")
	}
}

// malformed blames a line, unless part of it is not known.
func (p *preprocessor) malformed(line token.Range, message string) {
	kind := Malformed
	if slices.ContainsFunc(line, func(t token.Token) bool { return t.Kind == token.Hole }) {
		kind, message = Undecided, "part of the directive is not known"
	}
	p.problem(kind, line.First(), message)
}

func (p *preprocessor) needName(directive *token.Token, operands token.Range) bool {
	if operands.First().Kind != token.Ident {
		p.malformed(append(token.Range{*directive}, operands...), "'#"+directive.Text+"' needs a macro name")
		return false
	}
	return true
}

func (p *preprocessor) define(directive *token.Token, operands token.Range) {
	if !p.needName(directive, operands) {
		return
	}
	if macro := parseMacro(operands); macro != nil {
		if p.result.macros[macro.Name] = macro; p.Observer != nil {
			p.Observer.Defined(macro, operands)
		}
	} else {
		p.malformed(operands, "malformed parameters of macro '"+operands[0].Text+"'")
	}
}

// predefine carries out one of Config.Defines.
func (p *preprocessor) predefine(define string) {
	if name, ok := strings.CutPrefix(define, "-"); ok {
		p.undefine(&token.Token{Text: name, End: int32(len(name))})
		return
	}
	head, body, ok := strings.Cut(define, "=")
	if !ok {
		body = "1"
	}
	p.define(&token.Token{Text: "define"}, lexLine(head+" "+body))
}

// parseMacro reads a definition that starts with its name. It returns nil if that is malformed.
func parseMacro(line token.Range) *Macro {
	macro := &Macro{Name: line[0].Text, Body: line[1:]}
	if open := macro.Body.First(); open.Kind != token.LParen || open.Flags&token.Spaced != 0 {
		return macro
	}
	macro.FuncLike = true
	rest := line[2:]
	for rest.First().Kind != token.RParen {
		if len(macro.Params) > 0 {
			if macro.Variadic || rest.First().Kind != token.Comma {
				return nil
			}
			rest = rest[1:]
		}
		name := "__VA_ARGS__"
		if rest.First().Kind == token.Ident {
			name, rest = rest[0].Text, rest[1:]
		} else if rest.First().Kind != token.Ellipsis {
			return nil
		}
		if rest.First().Kind == token.Ellipsis {
			macro.Variadic, rest = true, rest[1:]
		}
		macro.Params = append(macro.Params, name)
	}
	macro.Body = rest[1:]
	return macro
}
