package lower

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
)

// overloaded calls the operator that the operands' classes define, and reports whether there is one.
func (b *operatorBuilder) overloaded(operator string, operands ...value) (value, bool) {
	mayOverload := func(v value) bool { return v.typ.Kind == types.Class || v.typ.Enum || v.typ.Kind == types.Vector }
	if !b.CPP || !slices.ContainsFunc(operands, mayOverload) {
		return value{}, false
	}
	return b.callOperator("operator"+operator, append(b.arena.newValues(len(operands)), operands...), callSite{})
}

func (b *operatorBuilder) callOperator(name string, operands []value, site callSite) (value, bool) {
	choice, member := b.overloads.ChooseOperator(name, describe(operands...), b.frame.scope)
	fn, object := choice.Func, &operands[0]
	site = b.calls.doubt(choice, site)
	switch {
	case fn == nil:
		return value{}, false
	case choice.Doubt == sema.Undecided:
		return b.calls.unresolvedCall(nil, operands, site), true
	case !member:
		return b.calls.callFunction(fn, nil, operands, site), true
	case fn.Virtual:
		return b.calls.callVirtual(fn, *object, operands[1:], site), true
	}
	v := b.calls.callFunction(fn, object, operands[1:], site)
	v.name = cmp.Or(v.name, object.name)
	return v, true
}
