package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// nameUse says where a name stands, which decides what a following < is.
type nameUse uint8

const (
	inExpression nameUse = iota
	asMember
	inType
)

func (p *parser) startsName() bool {
	return p.atName() || p.keyword == kwOperator || p.kind == token.Scope && p.cpp
}

func (p *parser) name(use nameUse) *ast.Name {
	start := p.pos
	name := &ast.Name{}
	if !p.cpp {
		name.Ident = p.identifier()
		name.Range = p.since(start)
		return name
	}
	name.Global = p.accept(token.Scope)
	for {
		name.NamePart = p.namePart(use, p.pos == start && use != asMember)
		if p.kind != token.Scope || p.peek(1) == token.Star {
			break
		}
		p.next()
		name.Scope = append(name.Scope, name.NamePart)
	}
	name.Range = p.since(start)
	return name
}

func (p *parser) namePart(use nameUse, unqualified bool) ast.NamePart {
	certain := p.acceptKeyword(kwTemplate) || use == inType
	var part ast.NamePart
	switch {
	case p.keyword == kwDecltype:
		return ast.NamePart{Ident: "decltype", Args: []ast.Node{p.typeof()}}
	case p.keyword == kwOperator:
		part = p.operatorName()
	case p.accept(token.Tilde):
		part.Ident = "~" + p.identifier()
	default:
		part.Ident = p.identifier()
	}
	if p.kind != token.Less || p.notAngles[p.pos] && !certain {
		return part
	}
	known := p.names.meanings[part.Ident]
	switch {
	case certain:
		part.Args = p.templateArguments()
	case !unqualified || known != aValue:
		part.Args = p.possibleTemplateArguments(known.isTemplate() && use != asMember)
	}
	return part
}

// possibleTemplateArguments returns nil if the < is better read as a comparison.
func (p *parser) possibleTemplateArguments(isTemplate bool) (args []ast.Node) {
	start := p.pos
	if p.attempt(func() bool {
		args = p.templateArguments()
		return isTemplate || !hasLogicalOperand(args) && p.mayFollowTemplate()
	}) {
		return args
	}
	if p.notAngles == nil {
		p.notAngles = map[int]bool{}
	}
	p.notAngles[start] = true
	return nil
}

// hasLogicalOperand recognises the middle of a < b || c > (d).
func hasLogicalOperand(args []ast.Node) bool {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *ast.Binary:
			if arg.Op.Precedence() <= token.Less.Precedence() {
				return true
			}
		case *ast.Cond:
			return true
		}
	}
	return false
}

func (p *parser) mayFollowTemplate() bool {
	switch p.kind {
	case token.LParen, token.Scope, token.LBrace, token.RParen, token.Comma, token.Semicolon, token.Ellipsis,
		token.AndAnd, token.OrOr, token.Question, token.Colon, token.RBrace, token.RBracket, token.Eq, token.NotEq, token.Slash, token.Dot:
		return true
	}
	return p.atLaunch() || p.inAngles && (p.kind == token.Greater || p.kind == token.Shr)
}

func (p *parser) templateArguments() []ast.Node {
	defer p.ascend(p.descend())
	outer := p.inAngles
	p.inAngles = true
	p.next()
	args := []ast.Node{}
	for more := !p.atClosingAngle(); more; more = p.accept(token.Comma) {
		args = append(args, p.typeOrExpression())
	}
	p.inAngles = outer
	p.closeAngle()
	return args
}

func (p *parser) atClosingAngle() bool {
	return p.kind == token.Greater || p.kind == token.Shr || p.kind == token.GreaterEq && p.peek(1) != token.Number
}

func (p *parser) closeAngle() {
	switch p.kind {
	case token.Shr:
		p.kind = token.Greater
	case token.GreaterEq:
		p.kind = token.Assign
	default:
		p.expect(token.Greater)
	}
}

// typeOrExpression parses an argument that may be either, and prefers a type.
func (p *parser) typeOrExpression() ast.Node {
	start := p.pos
	var typ ast.Type
	if p.mayStartType() && p.attempt(func() bool {
		typ = p.typeName()
		if p.accept(token.Ellipsis) {
			typ = &ast.PackType{Range: p.since(start), Elem: typ}
		}
		if _, isCall := typ.(*ast.FuncType); isCall && !p.inAngles {
			return false
		}
		return p.kind == token.Comma || p.kind == token.RParen || p.inAngles && p.atClosingAngle()
	}) {
		return typ
	}
	return p.packExpansion(start, p.assignment())
}

func (p *parser) mayStartType() bool {
	if p.atName() {
		word := p.token().Text
		return p.peek(1) == token.Scope || !p.meaningOfWord(word).isValue() && !isBuiltin(word)
	}
	return p.keyword.startsType() || p.kind == token.Scope
}

func (p *parser) operatorName() ast.NamePart {
	p.next()
	var symbol string
	switch {
	case p.keyword == kwNew || p.keyword == kwDelete:
		symbol = " " + p.token().Text
		p.next()
		if p.kind == token.LBracket && p.peek(1) == token.RBracket {
			symbol += "[]"
			p.skipGroup()
		}
	case p.kind == token.LParen || p.kind == token.LBracket:
		symbol = p.kind.String() + p.kind.Closer().String()
		p.skipGroup()
	case p.accept(token.String):
		symbol = `""` + p.identifier()
	case p.operator() >= token.Inc || p.kind == token.Comma || p.kind == token.Arrow || p.kind == token.ArrowStar:
		symbol = p.operator().String()
		p.next()
	default:
		start := p.pos
		target := p.pointers(start, p.typeSpecifiers(), nil)
		return ast.NamePart{Ident: ast.Conversion, Args: []ast.Node{target}}
	}
	return ast.NamePart{Ident: "operator" + symbol}
}

// operator returns the kind of the token at hand, with "and" read as &&.
func (p *parser) operator() token.Kind {
	if p.keyword == kwAlternative {
		kind, _ := token.Alternative(p.token().Text)
		return kind
	}
	return p.kind
}
