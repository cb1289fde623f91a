package hostkernel

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
)

// pointee returns the host's type for what an argument points to, or nil. Behind a
// void pointer, that is the type of the variable.
func pointee(c *model.Context, arg *model.Operand) *ir.Type {
	if t := arg.Type; t != nil && (t.Kind == ir.Pointer || t.Kind == ir.Array) && t.Elem != nil && t.Elem.Size > 0 {
		return t.Elem
	}
	block, offset, ok := c.Block(arg.Expr)
	if !ok || block.Type == nil || block.Type.Size == 0 {
		return nil
	}
	// A lone struct starts where its first member does, and either may be meant.
	t := element(block.Type)
	if t.Kind != ir.Struct || offset.Is(0) && !block.Size.Is(t.Size) && arg.Param != "arg_value" {
		return t
	}
	return nil
}

// valueType returns the host's type for the value of an argument, or nil. Unlike
// pointee it knows the size, which picks a member out of a struct.
func valueType(c *model.Context, b *model.Binding) *ir.Type {
	// A helper may take any address as a pointer to a handle, and then the size shows what it is.
	if t := pointee(c, b.Pointer); t != nil && (t.Kind != ir.Handle || !isOtherVariable(c, b, t)) {
		return t
	}
	block, at, _ := c.Block(b.Pointer.Expr)
	offset, placed := c.Number(at)
	size, sized := c.Number(b.Size.Expr)
	if block.Type == nil || !placed || !sized {
		return nil
	}
	return partAt(block.Type, offset, size)
}

func isOtherVariable(c *model.Context, b *model.Binding, t *ir.Type) bool {
	block, _, ok := c.Block(b.Pointer.Expr)
	return ok && block.Type != nil && element(block.Type).Kind != t.Kind && !b.Size.Is(t.Size)
}

// isInUnion reports whether an argument points to a union, whose members are there to be read as one another.
func isInUnion(c *model.Context, arg *model.Operand) bool {
	block, _, ok := c.Block(arg.Expr)
	return ok && block.Type != nil && element(block.Type).Kind == ir.Union
}

// partAt returns the outermost part of a type that has the given offset and size, or nil.
func partAt(t *ir.Type, offset, size int64) *ir.Type {
	if t = element(t); t.Size == 0 || t.Container {
		return nil
	}
	if offset %= t.Size; offset == 0 && t.Size == size {
		return t
	}
	for _, field := range t.Fields {
		if t.Kind == ir.Struct && field.Type != nil && field.Offset <= offset && offset+size <= field.Offset+field.Type.Size {
			return partAt(field.Type, offset-field.Offset, size)
		}
	}
	return nil
}

// element returns the type of the elements of an array of any rank, or t itself.
func element(t *ir.Type) *ir.Type {
	for t.Kind == ir.Array && t.Elem != nil {
		t = t.Elem
	}
	return t
}

func lane(t *ir.Type) *ir.Type {
	if t.Kind == ir.Vector && t.Elem != nil {
		return t.Elem
	}
	return t
}
