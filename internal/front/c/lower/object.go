package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// defaultInit initialises an object that has no initialiser.
func (b *builder) defaultInit(dst value) {
	switch t := dst.typ; {
	case b.static && b.cpp && isOpaque(t):
		b.forget(dst)
	case !b.traitsOf(t).constructed:
	case t.Kind == types.Array && t.Len >= 0:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.defaultInit(b.element(dst, i)) })
	case t.Kind == types.Array:
		b.forget(dst)
	default:
		b.construct(dst, nil, true)
	}
}

// construct builds an object of a class. If direct is false, explicit constructors are out.
func (b *builder) construct(dst value, args []value, direct bool) {
	b.enter()
	defer b.leave()
	c := b.classOf(dst.typ)
	dst.typ = dst.typ.WithConst(false)
	if len(args) == 1 && !args[0].list && related(args[0].typ, dst.typ) {
		b.copyConstruct(dst, args[0], c)
		return
	}
	fn := b.chooseConstructor(c, args, direct, true)
	switch {
	case fn != nil && fn.owner != c:
		b.initMembers(dst, nil, func(base value) bool {
			declares := related(base.typ, fn.owner.typ)
			if declares {
				b.callFunction(fn, &base, args, b.constructorSite())
			}
			return declares
		})
	case fn != nil && (!fn.first.Defaulted || len(args) > 0):
		b.callFunction(fn, &dst, args, b.constructorSite())
	case len(args) == 0 && (fn != nil || !slices.ContainsFunc(c.constructors, func(fn *function) bool { return fn.owner == c })):
		b.initMembers(dst, nil, nil)
	default:
		b.constructOtherwise(dst, args)
	}
}

// constructOtherwise builds an object that none of its constructors can.
func (b *builder) constructOtherwise(dst value, args []value) {
	if len(args) == 1 {
		if fn := b.conversionTo(args[0], dst.typ, false); fn != nil {
			b.initialise(dst, b.callFunction(fn, &args[0], nil, site{}))
			return
		}
	}
	b.unknownCall(dst.typ.String(), &dst, args, site{})
}

func (b *builder) copyConstruct(dst, src value, c *class) {
	switch {
	case src.temp != nil && types.Same(src.typ, dst.typ):
		b.copyBytes(dst, src)
		src.temp.destroy = nil
		return
	case !c.copied:
		b.copyBytes(dst, b.asBase(src, dst.typ))
		return
	}
	if fn := b.chooseCopier(c.constructors, c, nil, src); fn != nil {
		b.callFunction(fn, &dst, []value{src}, site{})
		return
	}
	src = b.asBase(src, dst.typ)
	for _, field := range c.typ.Record.Fields {
		if to, from := b.part(dst, 0, field), b.part(src, 0, field); field.Type.IsRef() {
			b.store(to, b.load(from).op)
		} else {
			b.initialise(to, from)
		}
	}
	b.setVTable(dst, c)
}

// chooseCopier returns the copy or move operation that the user wrote for src, or nil if members are copied one by one.
func (b *builder) chooseCopier(funcs []*function, c *class, this *value, src value) *function {
	var copiers []*function
	for _, fn := range funcs {
		if fn.owner == c && b.isCopier(fn, c) {
			copiers = append(copiers, fn)
		}
	}
	if fn := b.choose(&callee{funcs: copiers, this: this}, []value{src}, false); fn != nil && fn.provided() {
		return fn
	}
	return nil
}

// initMembers runs what precedes the body of a constructor. If inherited is not nil, it may construct a base.
func (b *builder) initMembers(object value, inits []*ast.MemberInit, inherited func(base value) bool) {
	c := b.classOf(object.typ)
	given := map[*types.Field]*ast.MemberInit{}
	for _, init := range inits {
		field, delegates := b.initialisedBy(init, c)
		if field != nil {
			given[field] = init
			continue
		}
		dst := object
		if !delegates {
			dst = b.unknownMember(object, init.Name.Ident)
		}
		b.runMemberInit(dst, init)
		if delegates {
			return
		}
	}
	for _, field := range c.typ.Record.Fields {
		switch init := given[field]; {
		case init != nil && field.Name == "" && !field.Base:
			b.runMemberInit(b.field(object, c.scope.names.get(init.Name.Ident)), init)
		case init != nil:
			b.runMemberInit(b.part(object, 0, field), init)
		case !field.Base || inherited == nil || !inherited(b.part(object, 0, field)):
			b.defaultMember(object, field)
		}
	}
	b.setVTable(object, c)
}

// initialisedBy returns the member or base that an initialiser names, or whether it names the class itself.
func (b *builder) initialisedBy(init *ast.MemberInit, c *class) (field *types.Field, delegates bool) {
	if e := c.scope.names.get(init.Name.Ident); e != nil && e.kind == fieldEntity {
		return e.path[0], false
	}
	t := b.namedType(init.Name, c.scope)
	for _, field := range c.typ.Record.Fields {
		if field.Base && types.Same(field.Type, t) {
			return field, false
		}
	}
	return nil, types.Same(t, c.typ)
}

func (b *builder) runMemberInit(dst value, init *ast.MemberInit) {
	mark := len(b.temps)
	b.at = init.Range
	b.initVariable(dst, init.Init)
	b.endTemps(mark)
}

// defaultMember initialises a member that a constructor or a list does not mention.
func (b *builder) defaultMember(object value, field *types.Field) {
	c := b.classOf(object.typ)
	init := c.defaults[field]
	if init == nil {
		if b.traitsOf(field.Type).constructed && !c.typ.Record.Union {
			b.defaultInit(b.part(object, 0, field))
		}
		return
	}
	b.enter()
	self, scope, mark := b.self, b.scope, len(b.temps)
	b.self, b.scope = object, c.scope
	b.self.temp, b.self.expiring = nil, false
	b.initVariable(b.part(object, 0, field), init)
	b.endTemps(mark)
	b.self, b.scope = self, scope
	b.leave()
}

func (b *builder) assignAggregate(dst, src value) value {
	c := b.classOf(dst.typ)
	var operators []*function
	if c != nil && c.scope.names.get("operator=") != nil {
		operators = c.scope.names.get("operator=").funcs
	}
	if src.list || !related(src.typ, dst.typ) {
		if fn := b.choose(&callee{funcs: operators, this: &dst}, []value{src}, true); fn != nil && fn.provided() {
			return b.callFunction(fn, &dst, []value{src}, site{})
		}
		if !src.list && isOpaque(src.typ) {
			b.forget(dst)
			b.unknownObject(dst, src)
			return dst
		}
		src = b.materialise(src, dst.typ.WithConst(false))
	}
	if fn := b.chooseCopier(operators, c, &dst, src); fn != nil {
		return b.callFunction(fn, &dst, []value{src}, site{})
	}
	b.assignMembers(dst, src)
	return dst
}

func (b *builder) assignMembers(dst, src value) {
	b.enter()
	defer b.leave()
	switch t := dst.typ; {
	case !b.traitsOf(t).copied:
		b.copyBytes(dst, b.asBase(src, t))
	case t.Kind == types.Array:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.assign(token.Assign, b.element(dst, i), b.element(src, i)) })
	default:
		src = b.asBase(src, t)
		for _, field := range t.Record.Fields {
			if field.Name != vtableField && !field.Type.IsRef() {
				b.assign(token.Assign, b.part(dst, 0, field), b.part(src, 0, field))
			}
		}
	}
}

func (b *builder) destroy(object value) {
	switch t, c := object.typ, b.classOf(object.typ); {
	case !b.traitsOf(t).destroyed:
	case t.Kind == types.Array && t.Len >= 0:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.destroy(b.element(object, i)) })
	case t.Kind == types.Array:
		b.forget(object)
	case len(c.destructors) > 0 && c.destructors[0].provided():
		b.callFunction(c.destructors[0], &object, nil, site{})
	default:
		b.destroyMembers(object)
	}
}

func (b *builder) destroyMembers(object value) {
	b.enter()
	defer b.leave()
	if r := object.typ.Record; !r.Union {
		for _, field := range slices.Backward(r.Fields) {
			if b.traitsOf(field.Type).destroyed {
				b.destroy(b.part(object, 0, field))
			}
		}
	}
}
