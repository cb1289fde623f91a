package lower

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/front/c/types"
)

// overloaded calls the operator that the operands' classes define, and reports whether there is one.
func (b *builder) overloaded(operator string, operands ...value) (value, bool) {
	mayOverload := func(v value) bool { return v.typ.Kind == types.Class || v.typ.Enum || v.typ.Kind == types.Vector }
	if !b.cpp || !slices.ContainsFunc(operands, mayOverload) {
		return value{}, false
	}
	return b.callOperator("operator"+operator, append(b.newValues(len(operands)), operands...), site{})
}

func (b *builder) callOperator(name string, operands []value, where site) (value, bool) {
	var best match
	object := &operands[0]
	if c := b.classOf(object.typ); c != nil {
		if e := b.find(name, c.scope); e != nil {
			for _, fn := range e.funcs {
				if m := b.try(fn, &callee{this: object}, operands[1:], true); b.better(m, best) {
					best = m
				}
			}
		}
	}
	member := best.fn
	for _, fn := range b.freeOperators(name, operands) {
		if m := b.try(fn, &callee{}, operands, true); m.fn != nil && !b.onlyByGuess(m, operands) {
			if m.fit = m.fit[1:]; b.better(m, best) {
				best = m
			}
		}
	}
	switch {
	case best.fn == nil:
		return value{}, false
	case best.fn != member:
		return b.callFunction(best.fn, nil, operands, where), true
	case member.virtual:
		return b.callVirtual(member, *object, operands[1:], where), true
	}
	v := b.callFunction(member, object, operands[1:], where)
	v.name = cmp.Or(v.name, object.name)
	return v, true
}

// onlyByGuess reports whether an operator takes none of its class operands as they are.
func (b *builder) onlyByGuess(m match, operands []value) bool {
	params := b.signatureOf(m.fn).typ.Params
	for i, v := range operands[:min(len(operands), len(params))] {
		if (v.typ.IsAggregate() || v.typ.Enum) && related(v.typ, params[i].NonRef()) {
			return false
		}
	}
	return true
}

func (b *builder) freeOperators(name string, operands []value) []*function {
	if name == "operator()" || name == "operator[]" || name == "operator->" {
		return nil
	}
	var funcs []*function
	for s := b.scope; s != nil; s = s.parent {
		if e := s.names.get(name); e != nil && s.class == nil {
			funcs = append(funcs, e.funcs...)
		}
	}
	return b.withAssociated(funcs, name, operands)
}
