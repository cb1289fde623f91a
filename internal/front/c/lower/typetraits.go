package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
)

// trait answers a question about types.
func (b *exprBuilder) trait(e *ast.Builtin) value {
	t := b.typeOperand(e, 0)
	switch e.Name {
	case "__is_same", "__is_same_as":
		return b.scalars.boolean(t.Key() == b.typeOperand(e, 1).Key())
	case "__builtin_types_compatible_p":
		return b.scalars.boolean(types.Same(t, b.typeOperand(e, 1)))
	case "__is_base_of":
		_, derived := sema.BaseOffset(b.typeOperand(e, 1), t)
		return b.scalars.boolean(derived)
	case "__is_class":
		return b.scalars.boolean(t.Kind == types.Class)
	case "__is_enum":
		return b.scalars.boolean(t.Enum)
	case "__is_pointer":
		return b.scalars.boolean(t.Kind == types.Pointer || t.Kind == types.Handle)
	case "__is_array":
		return b.scalars.boolean(t.Kind == types.Array)
	case "__is_integral":
		return b.scalars.boolean(t.IsInteger() && !t.Enum)
	case "__is_floating_point":
		return b.scalars.boolean(t.Kind == types.Float)
	case "__is_unsigned":
		return b.scalars.boolean(t.IsInteger() && t.Unsigned && !t.Enum)
	case "__is_convertible":
		return b.isConvertible(t, b.typeOperand(e, 1))
	case "__is_shallow":
		return b.scalars.boolean(b.signatures.IsShallow(t))
	case "__is_opaque":
		return b.scalars.boolean(sema.IsOpaque(t))
	case "__is_trivially_copyable":
		traits := b.classes.TraitsOf(t)
		return b.scalars.boolean(!traits.Copied && !traits.Destroyed)
	}
	return b.mem.unknown(b.Bool)
}

func (b *exprBuilder) isConvertible(from, to *types.Type) value {
	if sema.IsOpaque(from.NonRef()) || sema.IsOpaque(to.NonRef()) {
		return b.mem.unknown(b.Bool)
	}
	return b.scalars.boolean(b.overloads.Converts(from, to))
}
