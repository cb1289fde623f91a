package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// assignSlots places the virtual functions of a class in its table, after those of its first
// polymorphic base. Calls through any other base are unknown.
func (u *unit) assignSlots(c *class, methods []*function) {
	inherited := c.virtuals != nil
	if inherited && len(c.destructors) == 0 {
		methods = append(methods, u.implicitDestructor(c))
	}
	for _, fn := range methods {
		if fn.role == constructor || fn.template != nil {
			continue
		}
		fn.slot = slices.IndexFunc(c.virtuals, func(other *function) bool {
			return fn.role == other.role && (fn.role == destructor || fn.name == other.name && u.parameterKey(fn) == u.parameterKey(other))
		})
		switch {
		case fn.slot >= 0:
			c.virtuals[fn.slot], fn.virtual = fn, true
		case fn.specs&ast.Virtual != 0:
			fn.slot, fn.virtual = len(c.virtuals), true
			c.virtuals = append(c.virtuals, fn)
		}
	}
	if c.virtuals != nil && !inherited {
		u.addField(c, &types.Field{Name: vtableField, Type: u.VoidPtr})
	}
}

func (u *unit) implicitDestructor(c *class) *function {
	name := &ast.Name{NamePart: ast.NamePart{Ident: "~" + c.name}}
	return u.declareFunction(&ast.FuncDecl{Specs: ast.Inline, Name: name, Type: &ast.FuncType{}, Defaulted: true}, nil, c.scope)
}

func (b *builder) vtablePointer(object value, c *class) value {
	pointer := b.field(object, b.find(vtableField, c.primary(b.unit).scope))
	pointer.root, pointer.name = nil, ""
	return pointer
}

// primary returns the class that declares the table which c extends.
func (c *class) primary(u *unit) *class {
	for c.scope.names.get(vtableField) == nil {
		c = u.classOf(c.typ.Record.Fields[0].Type)
	}
	return c
}

// setVTable makes an object's virtual calls go to the functions of its class.
func (b *builder) setVTable(object value, c *class) {
	if c.virtuals == nil || b.dry {
		return
	}
	table := b.vtableOf(c)
	b.store(b.vtablePointer(object, c), b.compute(ir.Instr{Op: ir.GlobalAddr, Name: table.Name, Type: table.Type}))
	for _, field := range c.typ.Record.Fields[1:] {
		if base := b.classOf(field.Type); field.Base && base.virtuals != nil {
			b.store(b.vtablePointer(b.part(object, 0, field), base), b.unknown(b.VoidPtr).op)
		}
	}
}

func (u *unit) vtableOf(c *class) *ir.Global {
	if c.vtable != nil {
		return c.vtable
	}
	t := types.ArrayOf(u.VoidPtr, int64(len(c.virtuals)))
	table := &ir.Global{Name: c.scope.prefix + vtableField, Type: t.IR(), Private: true}
	table.Init = &ir.Func{Name: table.Name + " initialiser", Private: true, Library: true}
	c.vtable, u.out.Globals = table, append(u.out.Globals, table)
	u.build(table.Init, c.scope, func(b *builder) {
		slots := value{typ: t, op: b.compute(ir.Instr{Op: ir.GlobalAddr, Name: table.Name, Type: table.Type}), place: true}
		for i, fn := range c.virtuals {
			b.store(b.element(slots, ir.K(int64(i))), b.addressOfFunction(fn))
		}
	})
	return table
}

func (b *builder) callVirtual(fn *function, this value, args []value, where site) value {
	object := b.receiver(fn, &this)
	table := b.load(b.vtablePointer(*object, fn.owner))
	slots := value{typ: types.ArrayOf(b.VoidPtr, types.NoLen), op: table.op, place: true}
	call := &ir.Call{Callee: b.load(b.element(slots, ir.K(int64(fn.slot)))).op}
	return b.invoke(call, b.typeOfFunction(fn), object, b.withDefaults(fn, args), where)
}

// destroyDynamic destroys an object that may be of a derived class.
func (b *builder) destroyDynamic(object value) {
	if c := b.classOf(object.typ); c != nil && len(c.destructors) > 0 && c.destructors[0].virtual {
		b.callVirtual(c.destructors[0], object, nil, site{})
	} else {
		b.destroy(object)
	}
}
