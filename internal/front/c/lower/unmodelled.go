package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// noteUnmodelled records a call without a declaration if it is one of the OpenCL C++ bindings.
func (b *builder) noteUnmodelled(name string, this *value, where site) {
	if b.dry || !b.cpp || where.api != nil || !b.isOfBindings(name, this) {
		return
	}
	if where.name == nil {
		if b.out.Library {
			return // a model that makes the answer to a query which it does not know
		}
		where = b.constructorSite()
	}
	call := ir.Unmodelled{Name: name}
	if this != nil && this.typ == b.Unknown {
		call.Name = name[strings.LastIndexByte(name, ':')+1:]
	}
	if !b.out.Library {
		call.Span = where.name.Spelling()
	}
	b.out.Unmodelled = append(b.out.Unmodelled, call)
}

func (b *builder) isOfBindings(name string, this *value) bool {
	if this != nil && b.isBindingClass(this.typ) {
		return true
	}
	if !b.library.Included() || isOfGuestNamespace(name) {
		return false
	}
	ofUnknownObject := this != nil && this.typ == b.Unknown && clapi.IsMethod(name[strings.LastIndexByte(name, ':')+1:])
	return ofUnknownObject || strings.HasPrefix(strings.TrimPrefix(name, "const "), "cl::")
}

// isOfGuestNamespace reports whether a name is of another library that lives in cl, as SYCL and the SDK's utilities do.
func isOfGuestNamespace(name string) bool {
	rest, ok := strings.CutPrefix(name, "cl::")
	inner, _, nested := strings.Cut(rest, "::")
	return ok && nested && strings.Trim(inner, "abcdefghijklmnopqrstuvwxyz") == "" &&
		!slices.Contains([]string{"compatibility", "detail", "ext", "khr"}, inner)
}

// isBindingClass reports whether t is a modelled class of the bindings, or derives from one.
func (b *builder) isBindingClass(t *types.Type) bool {
	c := b.classOf(t)
	if c == nil {
		return false
	}
	return c.scope.library && strings.HasPrefix(c.scope.prefix, "cl::") ||
		slices.ContainsFunc(c.typ.Record.Fields, func(f *types.Field) bool { return f.Base && b.isBindingClass(f.Type) })
}
