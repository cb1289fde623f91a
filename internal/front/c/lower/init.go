package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// An initBuilder gives new storage the value of an initialiser.
type initBuilder struct {
	budget    *budget.Budget
	classes   *sema.Classes
	resolver  *sema.Resolver
	templates *sema.Templates
	overloads *sema.Overloads

	frame   *frame
	mem     *memoryBuilder
	conv    *conversionBuilder
	calls   *callBuilder
	objects *objectBuilder
	exprs   *exprBuilder
}

// initialise gives new storage the value of an expression or a list.
func (b *initBuilder) initialise(dst, src value) {
	b.budget.Enter()
	defer b.budget.Leave()
	dst.temp = nil
	switch t := dst.typ; {
	case t.IsRef():
		b.mem.store(dst, b.conv.bind(src, t))
	case src.list:
		b.initList(dst, src)
	case t.Kind == types.Class && (!sema.IsOpaque(src.typ) || src.callee != nil):
		b.objects.construct(dst, []value{src}, false)
	case t.Kind == types.Array && src.typ.Kind == types.Array:
		b.initArray(dst, src)
	case t.IsAggregate() && src.typ.Kind == t.Kind:
		b.mem.copyBytes(dst, src)
	case t.IsAggregate():
		b.unknownObject(dst, src)
	default:
		b.mem.store(dst, b.conv.convert(src, t).op)
	}
}

// initArray copies an array, such as a string literal, and clears the rest.
func (b *initBuilder) initArray(dst, src value) {
	if b.classes.TraitsOf(dst.typ).Copied {
		b.objects.repeat(ir.K(dst.typ.Len), func(i ir.Operand) { b.initialise(b.mem.element(dst, i), b.mem.element(src, i)) })
		return
	}
	if dst.typ.Len < 0 || dst.typ.Len > src.typ.Len {
		b.mem.zero(dst)
		dst.typ = src.typ
	}
	b.mem.copyBytes(dst, src)
}

func (b *initBuilder) initList(dst, list value) {
	t, elems := dst.typ, list.elems
	c := b.classes.ClassOf(t)
	if sema.IsOpaque(t) && len(elems) > 0 {
		b.calls.noteUnmodelled(t.String(), nil, callSite{})
		if name := t.WithConst(false).String(); ir.StartsToolkit(name) {
			b.calls.unknownCall(name, nil, nil, callSite{})
		}
	}
	switch {
	case list.partial && t.Kind == types.Array:
		b.mem.invalidate(list)
		b.calls.callIntrinsic(ir.Writes, b.conv.addressOf(dst), b.mem.sizeOf(t, "", ir.OtherForm))
	case list.partial, sema.IsOpaque(t) && (len(elems) != 1 || !list.parens):
		b.mem.invalidate(dst, list)
	case !t.IsAggregate():
		b.mem.store(dst, b.conv.convert(list, t).op)
	case len(elems) == 1 && designators(elems[0]) == nil && sema.TakesWhole(t, elems[0].describe()):
		b.initialise(dst, elems[0])
	case b.classes.ListElement(t) != nil && !list.parens:
		b.initInitializerList(dst, list)
	case c != nil && !c.Aggregate() && !list.parens && len(elems) > 0 && b.overloads.HasListConstructor(c, list.describe()):
		b.objects.construct(dst, []value{list}, true)
	case c != nil && (!c.Aggregate() || list.parens && len(elems) > 0):
		if len(elems) == 0 && !c.ProvidesDefault() {
			b.mem.zero(dst)
		}
		b.objects.construct(dst, elems, true)
	default:
		b.mem.zero(dst)
		b.fill(dst, elems, true)
	}
}

func designators(v value) []ast.Designator {
	if designated, ok := v.node.(*ast.Designated); ok {
		return designated.Path
	}
	return nil
}

// fill initialises the parts of a cleared aggregate in order, and returns the initialisers
// that are left. If braced is false they belong to an outer list, whose braces were elided.
func (b *initBuilder) fill(dst value, elems []value, braced bool) []value {
	if dst.typ.Kind == types.Vector {
		if braced && len(elems) == 1 && elems[0].list && designators(elems[0]) == nil {
			elems = elems[0].elems
		}
		if len(elems) == 0 || designators(elems[0]) == nil {
			dst = lanes(dst)
		}
	}
	var set []int64
	for next := int64(0); len(elems) > 0; next++ {
		part := value{}
		if path := designators(elems[0]); path == nil {
			part, next = b.nthPart(dst, next)
		} else if braced {
			part, next = b.designate(dst, path)
			elems[0].node = elems[0].node.(*ast.Designated).Value
		}
		if part.typ == nil {
			break
		}
		set, elems = append(set, next), b.fillPart(part, elems)
	}
	if b.classes.TraitsOf(dst.typ).Constructed {
		b.initRest(dst, set)
	}
	if braced && len(elems) > 0 {
		b.mem.invalidate(dst, value{elems: elems})
	}
	return elems
}

func (b *initBuilder) fillPart(part value, elems []value) []value {
	first, t := elems[0], part.typ
	c := b.classes.ClassOf(t)
	constructs := c != nil && (!c.Aggregate() || sema.IsOpaque(first.typ))
	if first.list || !t.IsAggregate() || sema.TakesWhole(t, first.describe()) || constructs {
		b.initialise(part, first)
		return elems[1:]
	}
	if rest := b.fill(part, elems, false); len(rest) < len(elems) {
		return rest
	}
	return elems[1:]
}

// nthPart returns the first part of an aggregate, from position n on, that takes an initialiser.
func (b *initBuilder) nthPart(dst value, n int64) (value, int64) {
	switch t := dst.typ; t.Kind {
	case types.Array:
		if t.Len < 0 || n < t.Len {
			return b.mem.element(dst, ir.K(n)), n
		}
	case types.Class:
		fields := t.Record.Complete().Fields
		for ; n < int64(len(fields)) && (n == 0 || !t.Record.Union); n++ {
			if field := fields[n]; !field.BitField || field.Name != "" {
				return b.mem.part(dst, 0, field), n
			}
		}
	}
	return value{}, n
}

// designate returns the part that a path leads to, and the position of its first step.
func (b *initBuilder) designate(dst value, path []ast.Designator) (part value, position int64) {
	part = dst
	for i, step := range path {
		var at int64
		if part, at = b.designateStep(part, step); part.typ == nil {
			break
		}
		if i == 0 {
			position = at
		}
	}
	return part, position
}

func (b *initBuilder) designateStep(dst value, step ast.Designator) (value, int64) {
	switch c := b.classes.ClassOf(dst.typ); {
	case step.Index != nil:
		if index, known := b.resolver.Constant(step.Index, b.frame.scope); known && step.Upto == nil && dst.typ.Kind == types.Array {
			return b.mem.element(dst, ir.K(index)), index
		}
	case c != nil:
		if e := c.Scope.Own(step.Field); e != nil && e.Kind == sema.FieldEntity {
			return b.mem.field(dst, e), int64(slices.Index(c.Type.Record.Fields, e.Path[0]))
		}
	case dst.typ.Kind == types.Vector:
		return b.mem.lane(dst, step.Field), 0
	}
	return value{}, 0
}

// initRest constructs the parts of an aggregate that its list left out.
func (b *initBuilder) initRest(dst value, set []int64) {
	if dst.typ.Kind == types.Array {
		if given := int64(len(set)); given < dst.typ.Len {
			rest := b.mem.element(dst, ir.K(given))
			rest.typ = types.ArrayOf(dst.typ.Elem, dst.typ.Len-given)
			b.objects.defaultInit(rest)
		}
		return
	}
	for i, field := range dst.typ.Record.Fields {
		if !slices.Contains(set, int64(i)) {
			b.objects.defaultMember(dst, field)
		}
	}
}

// constructExpr lowers T(a), T{a, b} and the compound literal (T){a, b}.
func (b *initBuilder) constructExpr(e *ast.Construct) value {
	if b.templates.IsDeduced(e.Type, b.frame.scope) {
		list := b.exprs.expr(e.Init)
		return b.functionalCast(b.templates.DeduceType(e.Type, list.describe(), b.frame.scope), list)
	}
	t := b.resolver.CompleteArray(b.resolver.Resolve(e.Type, b.frame.scope), e.Init, b.frame.scope)
	if e.Compound && !b.classes.TraitsOf(t).Destroyed {
		literal := b.objects.lastingObject(t)
		b.initVariable(literal, e.Init)
		return literal
	}
	return b.functionalCast(t, b.exprs.expr(e.Init))
}

func (b *initBuilder) functionalCast(t *types.Type, list value) value {
	switch {
	case t.IsAggregate():
		return b.constructTemp(t, list)
	case len(list.elems) == 1 && !sema.IsOpaque(t):
		return b.conv.cast(list.elems[0], t, "")
	case sema.IsOpaque(t):
		v := b.calls.unknownCall(t.String(), nil, list.elems, callSite{})
		v.typ, v.call = t, nil
		return v
	}
	return b.conv.cast(list, t, "")
}

func (b *initBuilder) constructTemp(t *types.Type, list value) value {
	if only := list.single(); only.temp != nil && types.Same(only.typ, t) {
		return only
	}
	temp := b.objects.newTemp(t)
	b.initialise(temp, list)
	return constructed(temp)
}

func (b *initBuilder) initInitializerList(dst, list value) {
	fields, count := dst.typ.Record.Complete().Fields, int64(len(list.elems))
	first := ir.K(0)
	if count > 0 {
		array := b.objects.newTemp(types.ArrayOf(b.classes.ListElement(dst.typ), count))
		for i, elem := range list.elems {
			b.initialise(b.mem.element(array, ir.K(int64(i))), elem)
		}
		first = constructed(array).op
	}
	b.mem.store(b.mem.part(dst, 0, fields[0]), first)
	b.mem.store(b.mem.part(dst, 0, fields[1]), ir.K(count))
}

// unknownObject fills dst with something that was made of src in a way that is not known.
func (b *initBuilder) unknownObject(dst, src value) {
	b.mem.escape(b.conv.rvalue(src))
	b.mem.copyBytes(dst, b.mem.unknown(dst.typ))
}

// initVariable gives a variable its first value. It returns the initialiser, if that was lowered.
func (b *initBuilder) initVariable(dst value, init ast.Expr) value {
	if init == nil {
		b.objects.defaultInit(dst)
		return value{}
	}
	if b.initTable(dst, init) {
		return value{}
	}
	v := b.exprs.expr(init)
	b.initialise(dst, v)
	return v
}
