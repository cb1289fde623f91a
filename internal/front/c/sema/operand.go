package sema

import "github.com/cllint/cllint/internal/front/c/types"

// An Operand is what deduction and overload resolution need to know of an expression.
type Operand struct {
	Type      *types.Type
	Place     bool // an lvalue, or any aggregate
	Expiring  bool // a place that may be moved from
	Temporary bool // the whole of a temporary object
	Named     bool // a bare name
	Function  bool // it names functions, which may be overloaded
	Known     bool // it is the constant Value
	List      bool // the initialisers Elems, in braces or in parens
	Value     int64
	Elems     []Operand
}

func (v Operand) isLValue() bool { return v.Place && !v.Expiring }

// single returns the only element of a list, or v itself.
func (v Operand) single() Operand {
	if v.List && len(v.Elems) == 1 {
		return v.Elems[0]
	}
	return v
}

// returned describes the result of a function that returns t.
func returned(t *types.Type) Operand {
	object := t.IsAggregate()
	return Operand{Type: t.NonRef(), Place: object || t.IsRef(), Expiring: object || t.Kind == types.RValueRef, Temporary: object}
}

// TakesWhole reports whether v initialises all of an aggregate, rather than its first scalar.
func TakesWhole(t *types.Type, v Operand) bool {
	if t.Kind == types.Array {
		return v.Type.Kind == types.Array && t.Elem.IsInteger()
	}
	return !v.List && Related(v.Type, t)
}

// ArgumentsFor returns arguments that suit some parameters exactly.
func ArgumentsFor(params []*types.Type) []Operand {
	args := make([]Operand, len(params))
	for i, param := range params {
		args[i] = Operand{Type: param.NonRef(), Place: true, Expiring: param.Kind != types.Ref}
	}
	return args
}
