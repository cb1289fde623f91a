package pp

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *preprocessor) pragma(at *token.Token, operands token.Range) {
	switch name := operands.First().Text; name {
	case "once":
		p.once[p.file] = true
	case "pack", "OPENCL":
		if name == "pack" {
			operands = p.expandAll(nil, operands)
		}
		passed := *at
		passed.Kind, passed.Text = token.Pragma, operands.Spell()
		passed.Expansion, passed.Flags = nil, token.LineStart
		if last := operands.Last(); last.File == at.File {
			passed.End = max(at.End, last.End)
		}
		p.emit(&passed)
	case "push_macro", "pop_macro":
		if len(operands) > 2 && operands[2].Kind == token.String {
			p.stackMacro(strings.Trim(operands[2].Text, `"`), name == "push_macro")
		}
	}
}

// stackMacro saves the definition of a macro, or brings back the one saved last.
func (p *preprocessor) stackMacro(name string, push bool) {
	saved := p.pushed[name]
	if push && name != "" {
		saved = append(saved, p.lookup(name))
	} else if len(saved) > 0 {
		p.result.macros[name] = pop(&saved)
	}
	p.pushed[name] = saved
}

// pragmaOperator carries out _Pragma("...") or __pragma(...), if a parenthesis follows the name.
func (p *preprocessor) pragmaOperator(name *token.Token) bool {
	if !p.parenFollows() {
		return false
	}
	call, _ := p.readCall(nil, name)
	if len(call) < 3 {
		return true
	}
	operands := token.Range(call[1 : len(call)-1])
	if operands = p.expandAll(nil, operands); operands.First().Kind == token.String {
		text, _ := token.StringValue(operands[:1])
		operands = lexLine(text.Bytes)
	}
	p.pragma(name, operands)
	return true
}
