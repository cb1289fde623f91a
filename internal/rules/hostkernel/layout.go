package hostkernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
)

// maxLeaves bounds the scalars of one type that are compared.
const maxLeaves = 256

// A leaf is a scalar inside a type.
type leaf struct {
	name   string // of the innermost member that holds it
	offset int64
	*ir.Type
}

// leaves returns the scalars of a type in order, and false if some of its bytes may hold anything.
func leaves(t *ir.Type) (all []leaf, known bool) {
	known = addLeaves(&all, leaf{Type: t})
	return all, known && len(all) > 0 && t.Size > 0
}

func addLeaves(all *[]leaf, at leaf) bool {
	if len(*all) > maxLeaves {
		return true
	}
	if at.Type == nil || at.Size == 0 || at.Container {
		return false
	}
	switch at.Kind {
	case ir.Bool, ir.Int, ir.Float, ir.Pointer:
		*all = append(*all, at)
	case ir.Vector, ir.Array:
		for i := range min(at.Len, maxLeaves) {
			if at.Elem == nil || !addLeaves(all, leaf{name: at.name, offset: at.offset + i*at.Elem.Size, Type: at.Elem}) {
				return false
			}
		}
	case ir.Struct:
		for _, field := range at.Fields {
			if !addLeaves(all, leaf{name: field.Name, offset: at.offset + field.Offset, Type: field.Type}) {
				return false
			}
		}
	default:
		return false
	}
	return true
}

// scalarsAgree reports whether a kernel can read the host's scalars as its own.
func scalarsAgree(host, kernel *ir.Type) bool {
	switch {
	case host.Size != kernel.Size:
		return false
	case host.Kind == ir.Float:
		// Kernels take floats as unsigned integers to sort them, or to exchange them atomically.
		return kernel.Kind == ir.Float || kernel.Unsigned
	}
	// The host has no type for half but a 16-bit integer.
	return kernel.Kind != ir.Float || kernel.Size == 2
}

// isUniform reports whether a type is nothing but scalars of one kind, without padding.
func isUniform(t *ir.Type, all []leaf) bool {
	first := all[0]
	differs := func(l leaf) bool { return l.Kind != first.Kind || l.Size != first.Size }
	return !slices.ContainsFunc(all, differs) && (t.Kind == ir.Vector || len(all) >= maxLeaves || int64(len(all))*first.Size == t.Size)
}

// mismatch says how the host's and the kernel's elements disagree. It is empty if
// they agree, if that cannot be told, or if one side only sees raw bytes or regroups the other's scalars.
func mismatch(host, kernel *ir.Type) string {
	have, hostKnown := leaves(host)
	want, kernelKnown := leaves(kernel)
	if !hostKnown || !kernelKnown {
		return ""
	}
	hostUniform, kernelUniform := isUniform(host, have), isUniform(kernel, want)
	switch {
	case host.Kind == ir.Struct && kernel.Kind == ir.Struct && sharesMember(host, kernel):
		return layoutDifference(host, kernel)
	case kernel.Kind == ir.Bool && host.Kind == ir.Int && host.Size > 1:
		return strides(host, kernel)
	case hostUniform && have[0].Size == 1 && have[0].Kind != ir.Bool, kernelUniform && want[0].Size == 1:
	case hostUniform && kernelUniform && !scalarsAgree(have[0].Type, want[0].Type):
		if have[0].Size == want[0].Size {
			return "integers and floating-point numbers have different bits"
		}
		return fmt.Sprintf("each number has %s on the host and %d on the device", plural(have[0].Size, "byte"), want[0].Size)
	case hostUniform && kernelUniform:
		if host.Size%kernel.Size != 0 && kernel.Size%host.Size != 0 {
			return strides(host, kernel)
		}
	case host.Kind == ir.Struct && kernel.Kind == ir.Struct:
		return layoutDifference(host, kernel)
	}
	return ""
}

// sharesMember reports whether two structs are meant as one, and so are no regrouping of each other.
func sharesMember(host, kernel *ir.Type) bool {
	return slices.ContainsFunc(kernel.Fields, func(f ir.Field) bool { return counterpart(host, f) != nil })
}

// counterpart returns the host's member of the same name as a kernel's, or nil.
func counterpart(host *ir.Type, member ir.Field) *ir.Field {
	i := slices.IndexFunc(host.Fields, func(f ir.Field) bool { return f.Name == member.Name })
	if i < 0 || isFiller(member.Name) {
		return nil
	}
	return &host.Fields[i]
}

// isFiller reports whether a member seems only to take up room: pad, _padding2, reserved0.
func isFiller(name string) bool {
	stem := strings.Trim(strings.ToLower(name), "_0123456789")
	return slices.Contains([]string{"", "pad", "padding", "unused", "reserved", "dummy"}, stem)
}

func strides(host, kernel *ir.Type) string {
	return fmt.Sprintf("it has %s on the host and %d on the device", plural(host.Size, "byte"), kernel.Size)
}

// layoutDifference returns the first difference between two structs, or nothing.
func layoutDifference(host, kernel *ir.Type) string {
	for _, want := range kernel.Fields {
		if have := counterpart(host, want); have != nil && have.Offset != want.Offset {
			return fmt.Sprintf("'%s' is at offset %d on the host and %d on the device", want.Name, have.Offset, want.Offset)
		}
	}
	have, _ := leaves(host)
	want, _ := leaves(kernel)
	for _, w := range want {
		i := slices.IndexFunc(have, func(h leaf) bool { return h.offset <= w.offset && w.offset < h.offset+h.Size })
		if i < 0 || isFiller(w.name) {
			continue
		}
		// Bytes on either side may be padding that was written out.
		if w.Size > 1 && (have[i].Size > 1 || have[i].name == w.name) && !scalarsAgree(have[i].Type, w.Type) {
			return fmt.Sprintf("the device has the %s '%s' at offset %d, where the host has the %s '%s'", w.Name, w.name, w.offset, typeName(have[i].Type), have[i].name)
		}
	}
	if host.Size != kernel.Size {
		return strides(host, kernel)
	}
	return ""
}
