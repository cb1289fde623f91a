package described

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

func (e *expansion) setAll() {
	kernel, list := e.SetsAll.Kernel, e.Args[e.SetsAll.From-1:]
	if e.SetsAll.Pairs {
		for i := 0; 2*i+1 < len(list) && e.passed(&list[2*i]).Value != ir.K(0); i++ {
			e.set(kernel, e.number(int64(i)), &list[2*i], &list[2*i+1], true)
		}
		return
	}
	if last := len(list) - 1; last >= 0 && slices.Contains([]string{"NULL", "nullptr"}, e.passed(&list[last]).Text) {
		list = list[:last] // it ends the list
	}
	for i := range list {
		e.set(kernel, e.number(int64(i)), nil, &list[i], false)
	}
}

// set sets one argument. The size may be nil. If indirect is true, a pointer is that to the value.
func (e *expansion) set(kernel framework.Position, index ir.Arg, size, value *Arg, indirect bool) {
	handle := e.kernel(kernel)
	address, t := e.locate(value)
	var bytes ir.Arg
	offset, memory := t.Find(func(part *ir.Type) bool { return part.Handle == "cl_mem" || part.Handle == "cl_sampler" })
	switch {
	case size != nil:
		bytes = e.scalar(size)
	case memory != nil && t.Kind != ir.Array && countHandles(t, memory.Handle) == 1:
		address.Value, address.Type, bytes = e.offset(address.Value, offset), e.pointerTo(memory), e.number(memory.Size)
	case isPlain(t) && t.Kind != ir.Array && (indirect || value.Type.Kind != ir.Pointer):
		bytes = e.number(t.Size)
	default:
		// The framework makes something of its own from it, such as a buffer from a vector.
		address, bytes, e.opaque = e.unknown(), e.unknown(), append(e.opaque, value.At)
	}
	e.call(e.Name, "clSetKernelArg", handle, index, bytes, address)
}

// locate returns the address of a value and its type, which is nil if that is not known.
func (e *expansion) locate(value *Arg) (address ir.Arg, t *ir.Type) {
	switch t = value.Type; {
	case value.MoreWords > 0:
		return e.unknown(), nil
	case t.Kind == ir.Pointer:
		address = e.scalar(value)
		return address, pointee(address.Type, t)
	case t.Size == 0:
		return e.unknown(), nil
	}
	if address = e.passed(value); address.Value == ir.K(0) && address.Text == "NULL" && t.Kind != ir.Handle {
		return e.null(), nil // C++ gives NULL the type of a number
	}
	if !value.InMemory {
		address.Value = e.temporary(t, address.Value)
	}
	address.Type = e.pointerTo(t)
	return address, t
}

// isPlain reports whether a type holds only numbers, and so can be a kernel's argument as it is.
func isPlain(t *ir.Type) bool {
	if t == nil || t.Size == 0 || t.Container || t.Library {
		return false
	}
	switch t.Kind {
	case ir.Array:
		return isPlain(t.Elem)
	case ir.Struct, ir.Union:
		return !slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return !isPlain(f.Type) })
	}
	return t.Kind == ir.Bool || t.Kind == ir.Int || t.Kind == ir.Float || t.Kind == ir.Vector
}

func countHandles(t *ir.Type, handle string) (n int) {
	if t.Handle == handle {
		return 1
	}
	for _, f := range t.Fields {
		n += countHandles(f.Type, handle)
	}
	return n
}
