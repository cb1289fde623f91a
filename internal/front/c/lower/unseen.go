package lower

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// unknownCall calls a function that has no declaration.
func (b *callBuilder) unknownCall(name string, this *value, args []value, site callSite) value {
	b.noteUnmodelled(name, this, site)
	call := &ir.Call{Func: cmp.Or(strings.TrimPrefix(name, "std::"), "(unknown)"), Unchecked: true}
	switch {
	case site.api != nil:
		return b.invoke(call, b.builtins.APIType(site.api), nil, args, site)
	case this == nil && strings.HasPrefix(name, "std::"):
		// The few that assign to an argument are modelled.
		return b.invoke(call, types.FuncOf(b.Unknown, nil, true), nil, args, site)
	}
	return b.invokeUnknown(call, this, args, site)
}

// unresolvedCall lowers a call that none of the declared functions can be shown to take. It has no name
// to be linked by, since a definition would get arguments that were not meant for its parameters.
func (b *callBuilder) unresolvedCall(this *value, args []value, site callSite) value {
	return b.invokeUnknown(&ir.Call{Callee: b.mem.unknown(b.VoidPtr).op}, this, args, site)
}

func (b *callBuilder) invokeUnknown(call *ir.Call, this *value, args []value, site callSite) value {
	if this != nil && !this.place {
		this = nil
	}
	v := b.invoke(call, types.FuncOf(b.Unknown, nil, true), this, args, site)
	if this != nil && this.typ.Dependent && v.call != nil {
		v.op = b.code.RestOn(b.code.Assume(evidence.TemplateArgument, "each call of a method of '%s' can give another value", this.typ), v.op)
	}
	if strings.HasPrefix(call.Func, "__") || !b.CPP && !sema.IsMacroName(call.Func) {
		return v
	}
	// A reference parameter or a macro may assign a variable.
	for i, arg := range args {
		switch {
		case !arg.isLValue() || arg.typ.Const || b.isExplained(call, i):
		case sema.IsOpaque(arg.typ):
			b.mem.invalidate(arg)
		case arg.typ.IsAggregate():
			b.mem.changed(arg)
		case arg.typ.Kind != types.Func:
			b.mem.store(arg, b.mem.unknown(arg.typ).op)
		}
	}
	return v
}
