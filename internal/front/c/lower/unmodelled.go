package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// noteUnmodelled records a call without a declaration if it is one of the OpenCL C++ bindings.
func (b *callBuilder) noteUnmodelled(name string, this *value, site callSite) {
	if b.code.Dry || !b.CPP || site.api != nil || !b.isOfBindings(name, this) {
		return
	}
	if site.name == nil {
		if b.code.Func.Library {
			return // a model that makes the answer to a query which it does not know
		}
		site = b.constructorSite()
	}
	call := ir.Unmodelled{Name: name}
	if this != nil && this.typ == b.Unknown {
		call.Name = name[strings.LastIndexByte(name, ':')+1:]
	}
	if !b.code.Func.Library {
		call.Span = site.name.Spelling()
	}
	b.code.Func.Unmodelled = append(b.code.Func.Unmodelled, call)
}

func (b *callBuilder) isOfBindings(name string, this *value) bool {
	if this != nil && b.isBindingClass(this.typ) {
		return true
	}
	if !b.unit.library.Included() || isOfGuestNamespace(name) {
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
func (b *callBuilder) isBindingClass(t *types.Type) bool {
	c := b.classes.ClassOf(t)
	if c == nil {
		return false
	}
	return c.Scope.Library && strings.HasPrefix(c.Scope.Prefix, "cl::") ||
		slices.ContainsFunc(c.Type.Record.Fields, func(f *types.Field) bool { return f.Base && b.isBindingClass(f.Type) })
}
