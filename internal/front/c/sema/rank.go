package sema

import "github.com/cllint/cllint/internal/front/c/types"

// A cost ranks the conversion of an argument. Lower is better.
type cost int

const (
	impossible  cost = -1
	exact       cost = 0
	addsConst   cost = 1
	promotes    cost = 10
	converts    cost = 20
	unknownType cost = 30 // one of the types is opaque
	userDefined cost = 100
	ellipsis    cost = 1000
)

// rank returns the cost of initialising a parameter with an argument.
func (ov *Overloads) rank(v Operand, param *types.Type, user bool) cost {
	t := param.NonRef()
	switch {
	case v.List:
		return ov.rankList(v, t)
	case !param.IsRef() || IsOpaque(v.Type) && !v.Function || IsOpaque(t):
	case param.Kind == types.RValueRef:
		if v.isLValue() && Related(v.Type, t) {
			return impossible
		}
	case !t.Const && t.Kind != types.Func:
		if v.isLValue() && Related(v.Type, t) && !v.Type.Const {
			break
		}
		if user && ov.ConversionTo(v, param, false) != nil {
			return userDefined
		}
		return impossible
	}
	if price := ov.rankStandard(v, t); price != impossible || !user {
		return price
	}
	return ov.rankUser(v, t)
}

func (ov *Overloads) rankStandard(v Operand, to *types.Type) cost {
	from := v.Type
	if to.Kind != types.Array && to.Kind != types.Func {
		from = ov.Decay(from)
	}
	switch {
	case v.Function && IsOpaque(from):
		if to.Kind == types.Pointer && to.Elem.Kind == types.Func || IsOpaque(to) {
			return exact
		}
	case types.Same(from, to):
		return exact
	case IsOpaque(from) || IsOpaque(to):
		if ov.classes.ListElement(to) != nil || from.Arithmetic && to.IsAddress() {
			return impossible
		}
		if from.IsAggregate() || to.IsAggregate() {
			return unknownType + converts
		}
		return unknownType
	case from.Kind == types.Class:
		if Related(from, to) {
			return converts + cost(derivations(from, to))
		}
	case from.IsNumber() && to.IsNumber():
		return ov.rankNumber(from, to)
	case from.IsAddress() && to.Kind == types.Bool:
		return converts + promotes
	case to.IsAddress() && (from.Kind == types.Null || from.Kind == types.Int && v.Known && v.Value == 0 && !v.Place):
		return converts
	case from.Kind == types.Null && to.Kind == types.Int:
		return converts + promotes // NULL is also a number
	case from.IsAddress() && to.Kind == types.Pointer:
		return rankPointer(from, to.Elem)
	}
	return impossible
}

func (ov *Overloads) rankNumber(from, to *types.Type) cost {
	switch {
	case to.Enum:
		return impossible
	case types.Same(ov.Promote(from), to), from.Kind == types.Float && types.Same(to, ov.Double):
		return promotes
	}
	return converts
}

func rankPointer(from, to *types.Type) cost {
	switch {
	case from.Kind == types.Handle:
		if to.Kind == types.Void || IsOpaque(to) {
			return converts
		}
	case from.Elem.Const && !to.Const && from.Elem.Base != "char":
	case types.Same(from.Elem, to) && from.Elem.Const == to.Const:
		return exact
	case types.Same(from.Elem, to) && to.Const:
		return addsConst
	case Related(from.Elem, to):
		return converts + cost(derivations(from.Elem, to))
	case to.Kind == types.Void:
		return converts + promotes - 1
	case IsOpaque(from.Elem) || IsOpaque(to), from.Elem.Kind == to.Kind && (to.Kind == types.Func || to.Kind == types.Pointer):
		return unknownType
	}
	return impossible
}

func (ov *Overloads) rankUser(v Operand, to *types.Type) cost {
	if c := ov.classes.ClassOf(to); c != nil && (!to.Record.Defined || ov.ChooseConstructor(c, []Operand{v}, false, false).Func != nil) {
		return userDefined
	}
	if c := ov.classes.ClassOf(v.Type); c != nil {
		if fn := ov.ConversionTo(v, to, false); fn != nil {
			return userDefined + max(ov.rankStandard(Operand{Type: ov.signatures.TypeOfFunction(fn).Elem.NonRef()}, to), 0)
		}
		if c.Closure && to.Kind == types.Pointer || !v.Type.Record.Defined {
			return userDefined
		}
	}
	return impossible
}

func (ov *Overloads) rankList(list Operand, to *types.Type) cost {
	elem, c := ov.classes.ListElement(to), ov.classes.ClassOf(to)
	if to.Kind == types.Array {
		elem = to.Elem
	}
	switch {
	case elem != nil:
		worst := exact
		for _, v := range list.Elems {
			price := ov.rank(v, elem, true)
			if price == impossible {
				return impossible
			}
			worst = max(worst, price)
		}
		return worst
	case c != nil && !c.Aggregate():
		if len(list.Elems) == 1 && Related(list.Elems[0].Type, to) || ov.HasListConstructor(c, list) ||
			ov.ChooseConstructor(c, list.Elems, false, len(list.Elems) > 1).Func != nil {
			return userDefined
		}
	case to.IsAggregate() || IsOpaque(to):
		return userDefined
	case len(list.Elems) == 0:
		return converts
	case len(list.Elems) == 1:
		return ov.rank(list.Elems[0], to, true)
	}
	return impossible
}

// Converts reports whether a value of one type can initialise another.
func (ov *Overloads) Converts(from, to *types.Type) bool {
	return ov.rank(returned(from), to, true) != impossible
}
