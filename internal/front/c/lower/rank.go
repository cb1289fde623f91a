package lower

import "github.com/cllint/cllint/internal/front/c/types"

// A cost ranks the conversion of an argument. Lower is better.
type cost int

const (
	impossible cost = -1
	exact      cost = 0
	addsConst  cost = 1
	promotes   cost = 10
	converts   cost = 20
	guessed    cost = 30 // one of the types is opaque
	userMade   cost = 100
	ellipsis   cost = 1000
)

// rank returns the cost of initialising a parameter with an argument.
func (b *builder) rank(v value, param *types.Type, user bool) cost {
	t := param.NonRef()
	switch {
	case v.list:
		return b.rankList(v, t)
	case !param.IsRef() || isOpaque(v.typ) && v.callee == nil || isOpaque(t):
	case param.Kind == types.RValueRef:
		if v.isLValue() && related(v.typ, t) {
			return impossible
		}
	case !t.Const && t.Kind != types.Func:
		if v.isLValue() && related(v.typ, t) && !v.typ.Const {
			break
		}
		if user && b.conversionTo(v, param, false) != nil {
			return userMade
		}
		return impossible
	}
	if price := b.rankStandard(v, t); price != impossible || !user {
		return price
	}
	return b.rankUser(v, t)
}

func (b *builder) rankStandard(v value, to *types.Type) cost {
	from := v.typ
	if to.Kind != types.Array && to.Kind != types.Func {
		from = b.Decay(from)
	}
	switch {
	case v.callee != nil && isOpaque(from):
		if to.Kind == types.Pointer && to.Elem.Kind == types.Func || isOpaque(to) {
			return exact
		}
	case types.Same(from, to):
		return exact
	case isOpaque(from) || isOpaque(to):
		if b.listElement(to) != nil {
			return impossible
		}
		if from.IsAggregate() || to.IsAggregate() {
			return guessed + converts
		}
		return guessed
	case from.Kind == types.Class:
		if related(from, to) {
			return converts + cost(derivations(from, to))
		}
	case from.IsNumber() && to.IsNumber():
		return b.rankNumber(from, to)
	case from.IsAddress() && to.Kind == types.Bool:
		return converts + promotes
	case to.IsAddress() && (from.Kind == types.Null || from.Kind == types.Int && v.known && v.k == 0 && !v.place):
		return converts
	case from.Kind == types.Null && to.Kind == types.Int:
		return converts + promotes // NULL is also a number
	case from.IsAddress() && to.Kind == types.Pointer:
		return rankPointer(from, to.Elem)
	}
	return impossible
}

func (b *builder) rankNumber(from, to *types.Type) cost {
	switch {
	case to.Enum:
		return impossible
	case types.Same(b.Promote(from), to), from.Kind == types.Float && types.Same(to, b.Double):
		return promotes
	}
	return converts
}

func rankPointer(from, to *types.Type) cost {
	switch {
	case from.Kind == types.Handle:
		if to.Kind == types.Void || isOpaque(to) {
			return converts
		}
	case from.Elem.Const && !to.Const && from.Elem.Base != "char":
	case types.Same(from.Elem, to) && from.Elem.Const == to.Const:
		return exact
	case types.Same(from.Elem, to) && to.Const:
		return addsConst
	case related(from.Elem, to):
		return converts + cost(derivations(from.Elem, to))
	case to.Kind == types.Void:
		return converts + promotes - 1
	case isOpaque(from.Elem) || isOpaque(to), from.Elem.Kind == to.Kind && (to.Kind == types.Func || to.Kind == types.Pointer):
		return guessed
	}
	return impossible
}

func (b *builder) rankUser(v value, to *types.Type) cost {
	if c := b.classOf(to); c != nil && (!to.Record.Defined || b.chooseConstructor(c, []value{v}, false, false) != nil) {
		return userMade
	}
	if c := b.classOf(v.typ); c != nil {
		if fn := b.conversionTo(v, to, false); fn != nil {
			return userMade + max(b.rankStandard(value{typ: b.typeOfFunction(fn).Elem.NonRef()}, to), 0)
		}
		if c.closure && to.Kind == types.Pointer || !v.typ.Record.Defined {
			return userMade
		}
	}
	return impossible
}

func (b *builder) rankList(list value, to *types.Type) cost {
	elem, c := b.listElement(to), b.classOf(to)
	if to.Kind == types.Array {
		elem = to.Elem
	}
	switch {
	case elem != nil:
		worst := exact
		for _, v := range list.elems {
			price := b.rank(v, elem, true)
			if price == impossible {
				return impossible
			}
			worst = max(worst, price)
		}
		return worst
	case c != nil && !c.aggregate():
		if len(list.elems) == 1 && related(list.elems[0].typ, to) || b.hasListConstructor(c, list) ||
			b.chooseConstructor(c, list.elems, false, len(list.elems) > 1) != nil {
			return userMade
		}
	case to.IsAggregate() || isOpaque(to):
		return userMade
	case len(list.elems) == 0:
		return converts
	case len(list.elems) == 1:
		return b.rank(list.elems[0], to, true)
	}
	return impossible
}
