package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// initialise gives new storage the value of an expression or a list.
func (b *builder) initialise(dst, src value) {
	b.enter()
	defer b.leave()
	dst.temp = nil
	switch t := dst.typ; {
	case t.IsRef():
		b.store(dst, b.bind(src, t))
	case src.list:
		b.initList(dst, src)
	case t.Kind == types.Class && (!isOpaque(src.typ) || src.callee != nil):
		b.construct(dst, []value{src}, false)
	case t.Kind == types.Array && src.typ.Kind == types.Array:
		b.initArray(dst, src)
	case t.IsAggregate() && src.typ.Kind == t.Kind:
		b.copyBytes(dst, src)
	case t.IsAggregate():
		b.unknownObject(dst, src)
	default:
		b.store(dst, b.convert(src, t).op)
	}
}

// initArray copies an array, such as a string literal, and clears the rest.
func (b *builder) initArray(dst, src value) {
	if b.traitsOf(dst.typ).copied {
		b.repeat(ir.K(dst.typ.Len), func(i ir.Operand) { b.initialise(b.element(dst, i), b.element(src, i)) })
		return
	}
	if dst.typ.Len < 0 || dst.typ.Len > src.typ.Len {
		b.zero(dst)
		dst.typ = src.typ
	}
	b.copyBytes(dst, src)
}

func (b *builder) initList(dst, list value) {
	t, elems := dst.typ, list.elems
	c := b.classOf(t)
	if isOpaque(t) && len(elems) > 0 {
		b.noteUnmodelled(t.String(), nil, site{})
	}
	switch {
	case isOpaque(t) && (len(elems) != 1 || !list.parens):
		b.forget(dst, list)
	case !t.IsAggregate():
		b.store(dst, b.convert(list, t).op)
	case len(elems) == 1 && designators(elems[0]) == nil && takesWhole(t, elems[0]):
		b.initialise(dst, elems[0])
	case b.listElement(t) != nil && !list.parens:
		b.initInitializerList(dst, list)
	case c != nil && !c.aggregate() && !list.parens && len(elems) > 0 && b.hasListConstructor(c, list):
		b.construct(dst, []value{list}, true)
	case c != nil && (!c.aggregate() || list.parens && len(elems) > 0):
		if len(elems) == 0 && !c.providesDefault() {
			b.zero(dst)
		}
		b.construct(dst, elems, true)
	default:
		b.zero(dst)
		b.fill(dst, elems, true)
	}
}

// takesWhole reports whether v initialises all of an aggregate, rather than its first scalar.
func takesWhole(t *types.Type, v value) bool {
	if t.Kind == types.Array {
		return v.typ.Kind == types.Array && t.Elem.IsInteger()
	}
	return !v.list && related(v.typ, t)
}

func designators(v value) []ast.Designator {
	if designated, ok := v.node.(*ast.Designated); ok {
		return designated.Path
	}
	return nil
}

// fill initialises the parts of a cleared aggregate in order, and returns the initialisers
// that are left. If braced is false they belong to an outer list, whose braces were elided.
func (b *builder) fill(dst value, elems []value, braced bool) []value {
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
	if b.traitsOf(dst.typ).constructed {
		b.initRest(dst, set)
	}
	if braced && len(elems) > 0 {
		b.forget(dst, value{elems: elems})
	}
	return elems
}

func (b *builder) fillPart(part value, elems []value) []value {
	first, t := elems[0], part.typ
	c := b.classOf(t)
	constructs := c != nil && (!c.aggregate() || isOpaque(first.typ))
	if first.list || !t.IsAggregate() || takesWhole(t, first) || constructs {
		b.initialise(part, first)
		return elems[1:]
	}
	if rest := b.fill(part, elems, false); len(rest) < len(elems) {
		return rest
	}
	return elems[1:]
}

// nthPart returns the first part of an aggregate, from position n on, that takes an initialiser.
func (b *builder) nthPart(dst value, n int64) (value, int64) {
	switch t := dst.typ; t.Kind {
	case types.Array:
		if t.Len < 0 || n < t.Len {
			return b.element(dst, ir.K(n)), n
		}
	case types.Class:
		fields := t.Record.Complete().Fields
		for ; n < int64(len(fields)) && (n == 0 || !t.Record.Union); n++ {
			if field := fields[n]; !field.BitField || field.Name != "" {
				return b.part(dst, 0, field), n
			}
		}
	}
	return value{}, n
}

// designate returns the part that a path leads to, and the position of its first step.
func (b *builder) designate(dst value, path []ast.Designator) (part value, position int64) {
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

func (b *builder) designateStep(dst value, step ast.Designator) (value, int64) {
	switch c := b.classOf(dst.typ); {
	case step.Index != nil:
		if index, known := b.constant(step.Index, b.scope); known && step.Upto == nil && dst.typ.Kind == types.Array {
			return b.element(dst, ir.K(index)), index
		}
	case c != nil:
		if e := c.scope.names.get(step.Field); e != nil && e.kind == fieldEntity {
			return b.field(dst, e), int64(slices.Index(c.typ.Record.Fields, e.path[0]))
		}
	case dst.typ.Kind == types.Vector:
		return b.lane(dst, step.Field), 0
	}
	return value{}, 0
}

// initRest constructs the parts of an aggregate that its list left out.
func (b *builder) initRest(dst value, set []int64) {
	if dst.typ.Kind == types.Array {
		if given := int64(len(set)); given < dst.typ.Len {
			rest := b.element(dst, ir.K(given))
			rest.typ = types.ArrayOf(dst.typ.Elem, dst.typ.Len-given)
			b.defaultInit(rest)
		}
		return
	}
	for i, field := range dst.typ.Record.Fields {
		if !slices.Contains(set, int64(i)) {
			b.defaultMember(dst, field)
		}
	}
}

// constructExpr lowers T(a), T{a, b} and the compound literal (T){a, b}.
func (b *builder) constructExpr(e *ast.Construct) value {
	if b.isDeduced(e.Type, b.scope) {
		list := b.expr(e.Init)
		return b.functionalCast(b.deduceType(e.Type, list, b.scope), list)
	}
	t := b.completeArray(b.resolve(e.Type, b.scope), e.Init, b.scope)
	if e.Compound && !b.traitsOf(t).destroyed {
		literal := b.lasting(t)
		b.initVariable(literal, e.Init)
		return literal
	}
	return b.functionalCast(t, b.expr(e.Init))
}

func (b *builder) functionalCast(t *types.Type, list value) value {
	switch {
	case t.IsAggregate():
		return b.constructTemp(t, list)
	case len(list.elems) == 1 && !isOpaque(t):
		return b.cast(list.elems[0], t, "")
	case isOpaque(t):
		v := b.unknownCall(t.String(), nil, list.elems, site{})
		v.typ, v.call = t, nil
		return v
	}
	return b.cast(list, t, "")
}

func (b *builder) constructTemp(t *types.Type, list value) value {
	if only := list.single(); only.temp != nil && types.Same(only.typ, t) {
		return only
	}
	temp := b.newTemp(t)
	b.initialise(temp, list)
	return constructed(temp)
}

// listElement returns E for std::initializer_list<E>, and nil for any other type.
func (u *unit) listElement(t *types.Type) *types.Type {
	if t.Kind == types.Class {
		if c := u.classes[t.Record]; c != nil && c.name == "initializer_list" && len(c.args) == 1 {
			return c.args[0].typ
		}
	}
	return nil
}

func (b *builder) initInitializerList(dst, list value) {
	fields, count := dst.typ.Record.Complete().Fields, int64(len(list.elems))
	first := ir.K(0)
	if count > 0 {
		array := b.newTemp(types.ArrayOf(b.listElement(dst.typ), count))
		for i, elem := range list.elems {
			b.initialise(b.element(array, ir.K(int64(i))), elem)
		}
		first = constructed(array).op
	}
	b.store(b.part(dst, 0, fields[0]), first)
	b.store(b.part(dst, 0, fields[1]), ir.K(count))
}
