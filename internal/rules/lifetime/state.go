package lifetime

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// handles yields the arguments of a call that are handles, the items of lists included.
func handles(op *model.Op) iter.Seq[*model.Operand] {
	return func(yield func(*model.Operand) bool) {
		for i := range op.Operands {
			operand := &op.Operands[i]
			if role := operand.Spec.Role; (role == clapi.Handle || role == clapi.SVMPointer) && !yield(operand) {
				return
			}
			for j := range operand.Items {
				if !yield(&operand.Items[j]) {
					return
				}
			}
		}
	}
}

// needsMap reports whether the host and the device are known to take turns on an object, by mapping it.
func needsMap(c *model.Context, o *model.Object) bool {
	return o.Kind != model.SVM || c.IsCoarseSVM(o)
}

// pendingUser returns an unfinished command that reads or writes a memory object, or nil.
func pendingUser(c *model.Context, o *model.Object) *model.Command {
	for command := range c.Pending() {
		for _, use := range command.Memory {
			if use.Object.Root() == o && (use.Reads || use.MayWrite) {
				return command
			}
		}
	}
	return nil
}

// takesAll reports whether nothing suggests that a command keeps to a part of the object.
func takesAll(command *model.Command, use model.MemoryUse) bool {
	if l := command.Launch; l != nil {
		return !slices.ContainsFunc(l.Offset, func(offset sym.Expr) bool { return !offset.Is(0) })
	}
	if use.Linear {
		return use.Offset.Is(0) && (use.Object.Made == nil || use.Size.Equal(use.Object.Size.Expr))
	}
	return command.Ends != nil || use.Object.Kind == model.Image
}

// isHeldBack reports whether a user event keeps a command from starting.
func isHeldBack(c *model.Context, command *model.Command) bool {
	return slices.ContainsFunc(command.Gates, c.IsPending)
}

// set stores into a map that a rule remembers, which starts as nil.
func set[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}

// sameCall reports whether two sites are one place, reached through the same callers.
func sameCall(a, b *model.Site) bool {
	for ; a != nil && b != nil; a, b = a.Caller, b.Caller {
		if a.Span != b.Span {
			return false
		}
	}
	return a == b
}
