package pp

import "github.com/cllint/cllint/internal/front/c/token"

// An Observer is told of the files and macros of a unit as they are met. It must copy a token to keep it.
type Observer interface {
	// Opened is given all tokens of a file, each time that it is entered.
	Opened(file *token.File, tokens []token.Token)
	// Defined is given what follows "#define".
	Defined(macro *Macro, line token.Range)
	// Removed is told of an #undef.
	Removed(macro *Macro, name *token.Token)
	// Used is told of a macro that is expanded or tested.
	Used(macro *Macro, name *token.Token)
}

func (p *preprocessor) noteOpened(file *lexed) {
	if p.Observer != nil {
		p.Observer.Opened(file.File, file.tokens)
	}
}

func (p *preprocessor) noteUse(macro *Macro, name *token.Token) {
	if p.Observer != nil && macro != nil {
		p.Observer.Used(macro, new(*name)) // a copy, so that names stay on the stack without an observer
	}
}

func (p *preprocessor) undefine(name *token.Token) {
	if macro := p.result.macros[name.Text]; macro != nil && p.Observer != nil {
		p.Observer.Removed(macro, name)
	}
	p.result.macros[name.Text] = nil
}
