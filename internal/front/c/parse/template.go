package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) template(decls []ast.Decl, at place) []ast.Decl {
	start := p.pos
	extern := p.acceptKeyword(kwExtern)
	if p.next(); p.kind != token.Less {
		if decl := p.instantiated(at); decl != nil && !extern {
			decls = append(decls, &ast.Instantiation{Range: p.since(start), Decl: decl})
		}
		return decls
	}
	mark := p.names.open()
	params := p.templateParameters()
	if p.atWord("requires") {
		p.requiresClause()
	}
	var inner []ast.Decl
	if p.atWord("concept") || at.level == inFile && p.atDeductionGuide() {
		p.skipDeclaration()
	} else {
		at.template = true
		inner = p.declaration(nil, at)
	}
	p.names.close(mark)
	for _, decl := range inner {
		p.declareTemplate(decl)
		decls = append(decls, &ast.Template{Range: p.since(start), Params: params, Decl: decl})
	}
	return decls
}

// instantiated parses what an explicit instantiation names, or passes it and returns nil.
func (p *parser) instantiated(at place) ast.Decl {
	defer p.names.close(p.names.open())
	before := p.save()
	if decls := p.simpleDeclaration(nil, at); !p.failure.failed && len(decls) == 1 {
		return decls[0]
	}
	p.restore(before)
	p.skipDeclaration()
	return nil
}

func (p *parser) atDeductionGuide() bool {
	return p.atName() && p.peek(1) == token.LParen && p.at(p.afterMacro(p.pos)).Kind == token.Arrow
}

func (p *parser) skipDeclaration() {
	for p.kind != token.Semicolon && p.kind != token.EOF && p.kind != token.RBrace {
		p.spend(1)
		p.seek(max(p.pos+1, p.after(p.pos)))
	}
	p.expect(token.Semicolon)
}

func (p *parser) declareTemplate(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Type.Result != nil {
			p.declare(decl.Name, aValueTemplate)
		}
	case *ast.VarDecl:
		p.declare(decl.Name, aValueTemplate)
	case *ast.Typedef:
		p.declare(decl.Name, aTypeTemplate)
	case *ast.TagDecl:
		if record, ok := decl.Type.(*ast.RecordType); ok {
			p.declare(record.Name, aTypeTemplate)
		}
	}
}

func (p *parser) requiresClause() {
	for more := true; more; more = p.kind == token.AndAnd || p.kind == token.OrOr {
		if p.next(); p.kind == token.LParen {
			p.skipGroup()
		} else if p.atWord("requires") {
			p.primary()
		} else {
			p.name(inType)
		}
	}
}

func (p *parser) templateParameters() (params []*ast.TemplateParam) {
	defer p.ascend(p.descend())
	outer := p.inAngles
	p.inAngles = true
	p.expect(token.Less)
	for more := !p.atClosingAngle(); more; more = p.accept(token.Comma) {
		start := p.pos
		param := p.templateParameter()
		param.Range = p.since(start)
		params = append(params, param)
	}
	p.inAngles = outer
	p.closeAngle()
	return params
}

func (p *parser) templateParameter() *ast.TemplateParam {
	declares := aType
	if p.acceptKeyword(kwTemplate) {
		p.templateParameters()
		declares = aTypeTemplate
	}
	dependent := p.peek(1) == token.Ident && (p.peek(2) == token.Scope || p.peek(2) == token.Less)
	if p.keyword != kwClass && p.keyword != kwTypename || dependent {
		value := p.parameter()
		param := &ast.TemplateParam{Name: value.Name.String(), Type: value.Type}
		if value.Init != nil {
			param.Default = value.Init
		}
		if pack, ok := value.Type.(*ast.PackType); ok {
			param.Type, param.Pack = pack.Elem, true
		}
		return param
	}
	p.next()
	param := &ast.TemplateParam{Pack: p.accept(token.Ellipsis)}
	if p.atName() {
		param.Name = p.identifier()
		p.names.declare(param.Name, declares)
	}
	if p.accept(token.Assign) {
		param.Default = p.typeName()
	}
	return param
}
