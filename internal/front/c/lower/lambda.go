package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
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
func (b *exprBuilder) lambda(e *ast.Lambda) value {
	c := b.decls.NewClass("", b.frame.scope)
	c.Closure, c.Scope.Private, c.Type.Record.Name = true, true, "lambda"
	c.Definition = e
	var captures []capture
	add := func(name string, v value, byRef bool) *sema.Entity {
		field := &types.Field{Name: name, Type: v.typ}
		if byRef {
			field.Type = b.RefTo(v.typ, false)
		} else if !v.isLValue() {
			field.Type = b.Decay(v.typ)
		}
		b.decls.AddField(c, field)
		captures = append(captures, capture{field: field, init: v})
		return c.Scope.Own(name)
	}
	for _, wanted := range b.captureList(e) {
		switch {
		case wanted.Init != nil:
			add(wanted.Name, b.expr(wanted.Init).single(), wanted.ByRef)
		case wanted.Name == "this":
			add(capturedThis, b.idents.implicitObject(nil), wanted.ByRef)
		default:
			b.captureVariable(c, wanted, add)
		}
	}
	b.Lay(c.Type.Record, types.Attributes{CPP: true})
	b.decls.FindTraits(c)
	name := &ast.Name{Range: e.Range[:1], NamePart: ast.NamePart{Ident: "operator()"}}
	callOperator := &ast.FuncDecl{Range: e.Range, Name: name, Type: e.Type, Body: e.Body}
	fn := b.decls.NewFunction(callOperator, e.Template, c.Scope, c.Scope)
	c.Scope.Bind(fn.Name, &sema.Entity{Kind: sema.FunctionEntity, Funcs: []*sema.Function{fn}})
	if !b.code.Dry && !b.frame.scope.Library && fn.Template == nil {
		b.unit.use(fn)
	}

	closure := b.objects.newTemp(c.Type)
	for _, member := range captures {
		b.inits.initialise(b.mem.part(closure, 0, member.field), member.init)
	}
	return constructed(closure)
}

func (b *exprBuilder) captureVariable(c *sema.Class, wanted *ast.Capture, add func(string, value, bool) *sema.Entity) {
	e := b.names.Lookup(wanted.Name, b.frame.scope)
	switch {
	case e == nil:
	case e.Kind == sema.PackEntity:
		pack := &sema.Entity{Kind: sema.PackEntity}
		for _, element := range e.Pack {
			pack.Pack = append(pack.Pack, add(wanted.Name, b.idents.entityValue(element, wanted.Name), wanted.ByRef))
		}
		c.Scope.Bind(wanted.Name, pack)
	default:
		member := add(wanted.Name, b.idents.entityValue(e, wanted.Name), wanted.ByRef)
		member.Known, member.Value = e.Known, e.Value
	}
}

// captureList returns the captures of a lambda, with those that its default implies.
func (b *exprBuilder) captureList(e *ast.Lambda) []*ast.Capture {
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
			if capturable(b.names.Lookup(name.Ident, b.frame.scope)) {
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

func capturable(e *sema.Entity) bool {
	if e != nil && e.Kind == sema.PackEntity && len(e.Pack) > 0 {
		e = e.Pack[0]
	}
	return e != nil && (e.Kind == sema.LocalEntity || e.Kind == sema.FieldEntity && e.Class.Closure)
}

// closureFunction converts a lambda without captures to a pointer to a function.
func (b *conversionBuilder) closureFunction(c *sema.Class, to *types.Type) value {
	method := c.Scope.Own("operator()").Funcs[0]
	if method.Template != nil {
		return b.mem.unknown(to)
	}
	fn := &sema.Function{Name: "lambda", Decl: method.Decl, First: method.Decl, Scope: c.Scope, Private: true, Instance: true}
	return value{typ: to, op: b.calls.addressOfFunction(fn)}
}

// hasThis reports whether the code is in a method, or in a lambda that captured its object.
func (b *exprBuilder) hasThis() bool {
	if b.frame.self.typ == nil {
		return false
	}
	c := b.classes.ClassOf(b.frame.self.typ)
	return !c.Closure || c.Scope.Own(capturedThis) != nil
}
