package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// trait answers a question about types.
func (b *builder) trait(e *ast.Builtin) value {
	t := b.typeOperand(e, 0)
	switch e.Name {
	case "__is_same", "__is_same_as":
		return b.boolean(t.Key() == b.typeOperand(e, 1).Key())
	case "__builtin_types_compatible_p":
		return b.boolean(types.Same(t, b.typeOperand(e, 1)))
	case "__is_base_of":
		_, derived := baseOffset(b.typeOperand(e, 1), t)
		return b.boolean(derived)
	case "__is_class":
		return b.boolean(t.Kind == types.Class)
	case "__is_enum":
		return b.boolean(t.Enum)
	case "__is_pointer":
		return b.boolean(t.Kind == types.Pointer || t.Kind == types.Handle)
	case "__is_array":
		return b.boolean(t.Kind == types.Array)
	case "__is_integral":
		return b.boolean(t.IsInteger() && !t.Enum)
	case "__is_floating_point":
		return b.boolean(t.Kind == types.Float)
	case "__is_unsigned":
		return b.boolean(t.IsInteger() && t.Unsigned && !t.Enum)
	case "__is_convertible":
		return b.isConvertible(t, b.typeOperand(e, 1))
	case "__is_shallow":
		return b.boolean(b.isShallow(t))
	case "__is_opaque":
		return b.boolean(isOpaque(t))
	case "__is_trivially_copyable":
		traits := b.traitsOf(t)
		return b.boolean(!traits.copied && !traits.destroyed)
	}
	return b.unknown(b.Bool)
}

func (b *builder) isConvertible(from, to *types.Type) value {
	if isOpaque(from.NonRef()) || isOpaque(to.NonRef()) {
		return b.unknown(b.Bool)
	}
	return b.boolean(b.rank(resultOf(from), to, true) != impossible)
}
