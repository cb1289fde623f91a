package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// capturedThis is the member of a closure that holds the enclosing object.
const capturedThis = "(this)"

// A capture is a member of a closure, with its first value.
type capture struct {
	field *types.Field
	init  value
}

// lambda makes a closure: an object of a class of its own, with a member for each capture.
func (b *builder) lambda(e *ast.Lambda) value {
	c := b.newClass("", b.scope)
	c.closure, c.scope.private, c.typ.Record.Name = true, true, "lambda"
	c.definition = e
	var captures []capture
	add := func(name string, v value, byRef bool) *entity {
		field := &types.Field{Name: name, Type: v.typ}
		if byRef {
			field.Type = b.RefTo(v.typ, false)
		} else if !v.isLValue() {
			field.Type = b.Decay(v.typ)
		}
		b.addField(c, field)
		captures = append(captures, capture{field: field, init: v})
		return c.scope.names.get(name)
	}
	for _, wanted := range b.captureList(e) {
		switch {
		case wanted.Init != nil:
			add(wanted.Name, b.expr(wanted.Init).single(), wanted.ByRef)
		case wanted.Name == "this":
			add(capturedThis, b.implicitObject(nil), wanted.ByRef)
		default:
			b.captureVariable(c, wanted, add)
		}
	}
	b.Lay(c.typ.Record, types.Attributes{CPP: true})
	b.findTraits(c)
	name := &ast.Name{Range: e.Range[:1], NamePart: ast.NamePart{Ident: "operator()"}}
	callOperator := &ast.FuncDecl{Range: e.Range, Name: name, Type: e.Type, Body: e.Body}
	fn := b.newFunction(callOperator, e.Template, c.scope, c.scope)
	c.scope.bind(fn.name, &entity{kind: functionEntity, funcs: []*function{fn}})
	if !b.dry && !b.scope.library && fn.template == nil {
		b.use(fn)
	}

	closure := b.newTemp(c.typ)
	for _, member := range captures {
		b.initialise(b.part(closure, 0, member.field), member.init)
	}
	return constructed(closure)
}

func (b *builder) captureVariable(c *class, wanted *ast.Capture, add func(string, value, bool) *entity) {
	e := b.lookup(wanted.Name, b.scope)
	switch {
	case e == nil:
	case e.kind == packEntity:
		pack := &entity{kind: packEntity}
		for _, element := range e.pack {
			pack.pack = append(pack.pack, add(wanted.Name, b.entityValue(element, wanted.Name), wanted.ByRef))
		}
		c.scope.bind(wanted.Name, pack)
	default:
		member := add(wanted.Name, b.entityValue(e, wanted.Name), wanted.ByRef)
		member.known, member.k = e.known, e.k
	}
}

// captureList returns the captures of a lambda, with those that its default implies.
func (b *builder) captureList(e *ast.Lambda) []*ast.Capture {
	list := slices.Clone(e.Captures)
	if e.Default == 0 {
		return list
	}
	seen := map[string]bool{}
	for _, explicit := range list {
		seen[explicit.Name] = true
	}
	for _, param := range e.Type.Params {
		seen[param.Name.String()] = true
	}
	ast.Inspect(e.Body, func(n ast.Node) bool {
		if name, ok := n.(*ast.Name); ok && name.IsSimple() && !seen[name.Ident] {
			seen[name.Ident] = name.Ident != "this" // which is added below
			if capturable(b.lookup(name.Ident, b.scope)) {
				list = append(list, &ast.Capture{Name: name.Ident, ByRef: e.Default == token.Amp})
			}
		}
		return true
	})
	if b.hasThis() && !seen["this"] {
		list = append(list, &ast.Capture{Name: "this", ByRef: true})
	}
	return list
}

func capturable(e *entity) bool {
	if e != nil && e.kind == packEntity && len(e.pack) > 0 {
		e = e.pack[0]
	}
	return e != nil && (e.kind == localEntity || e.kind == fieldEntity && e.class.closure)
}

// closureFunction converts a lambda without captures to a pointer to a function.
func (b *builder) closureFunction(c *class, to *types.Type) value {
	method := c.scope.names.get("operator()").funcs[0]
	if method.template != nil {
		return b.unknown(to)
	}
	fn := &function{name: "lambda", decl: method.decl, first: method.decl, scope: c.scope, private: true, instance: true}
	return value{typ: to, op: b.addressOfFunction(fn)}
}

// hasThis reports whether the code is in a method, or in a lambda that captured its object.
func (b *builder) hasThis() bool {
	if b.self.typ == nil {
		return false
	}
	c := b.classOf(b.self.typ)
	return !c.closure || c.scope.names.get(capturedThis) != nil
}
