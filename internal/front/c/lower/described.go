package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/front/described"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// noteDescribed records how a call is written, if the user has described its function.
func (b *callBuilder) noteDescribed(call *ir.Call, t *types.Type, this *value, args []value, site callSite) {
	if len(b.unit.functions) == 0 || b.code.Func.Library || site.api != nil {
		return
	}
	name := cmp.Or(call.Func, site.function)
	if name == "" && site.name != nil {
		name = site.name.Text // a pointer to a function
	}
	written := described.Site{Function: b.unit.functions.Find(name)}
	if written.Function == nil {
		return
	}
	first := len(call.Args) - len(args)
	if t.Elem.IsAggregate() {
		written.Result = &described.Arg{Type: t.Elem.IR(), InMemory: true}
	}
	if this != nil {
		written.This = &described.Arg{At: first - 1, Type: this.typ.IR(), InMemory: true}
	}
	for i, arg := range args {
		passed := b.Decay(arg.typ)
		if i < len(t.Params) && (t.Params[i].IsRef() || !sema.IsOpaque(t.Params[i])) {
			passed = t.Params[i]
		}
		written.Args = append(written.Args, described.Arg{
			At: first + i, Type: passed.NonRef().IR(), InMemory: passed.IsRef() || passed.IsAggregate(), Copied: passed.IsAggregate(),
		})
	}
	b.unit.described[call] = written
}

// isExplained reports whether the user has said what a call does with its argument i.
func (b *callBuilder) isExplained(call *ir.Call, i int) bool {
	site, ok := b.unit.described[call]
	return ok && site.Explains(framework.Position(i+1))
}
