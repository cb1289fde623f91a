package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// invoke passes the arguments as a function type asks, and makes the call.
func (b *callBuilder) invoke(call *ir.Call, t *types.Type, this *value, args []value, site callSite) value {
	result := value{typ: t.Elem}
	if b.code.Dry {
		return resultOf(t.Elem)
	}
	if this != nil || t.Elem.IsAggregate() {
		call.Args = make([]ir.Arg, 0, len(args)+1)
	}
	call.Args = slices.Grow(call.Args, len(args))
	if this != nil {
		call.Args = append(call.Args, b.pass(*this, b.RefTo(this.typ, false), false))
	}
	for i, arg := range args {
		var param *types.Type
		if i < len(t.Params) {
			param = t.Params[i]
		}
		call.Args = append(call.Args, b.pass(arg, param, readsOnly(call, site, i, param)))
	}
	switch {
	case t.Elem.IsAggregate():
		result = constructed(b.objects.newTemp(t.Elem))
		call.Args = slices.Insert(call.Args, 0, ir.Arg{Value: result.op, Type: b.PointerTo(t.Elem).IR()})
	case t.Elem.Kind != types.Void:
		result = value{typ: t.Elem.NonRef(), op: b.code.NewReg(), place: t.Elem.IsRef(), expiring: t.Elem.Kind == types.RValueRef}
		if !result.place {
			result.call = call
		}
		call.Results = []ir.Result{{Reg: result.op.Reg, Type: t.Elem.IR()}}
	}
	if site.name != nil && !b.code.Func.Library {
		call.NameSpan = site.name.Spelling()
	}
	if site.api != nil {
		call.API = site.api.Name
		if site.guessed && site.name != nil {
			site.assumed = b.code.Assume(evidence.APIName, "'%s' calls %s", site.name.Text, call.API)
		}
	}
	b.noteDescribed(call, t, this, args, site)
	b.code.Emit(ir.Instr{Op: ir.Invoke, Call: call, Assumed: site.assumed})
	return result
}

// resultOf stands for the result of a call that is not made.
func resultOf(t *types.Type) value {
	v := value{typ: t.NonRef(), place: t.IsRef() || t.IsAggregate()}
	v.expiring = t.Kind == types.RValueRef || t.IsAggregate()
	if t.IsAggregate() {
		v.temp = &emit.Cleanup{Gone: true}
	}
	return v
}

// readsOnly reports whether the callee leaves alone what argument i points to.
func readsOnly(call *ir.Call, site callSite, i int, param *types.Type) bool {
	if api := cmp.Or(site.api, clapi.Lookup(call.Func)); api != nil && i < len(api.Params) && api.Params[i].Type.Const {
		return true
	}
	if param == nil {
		return strings.HasSuffix(call.Func, "printf")
	}
	return param.Elem != nil && param.Elem.Const || param.IsAggregate()
}

// pass converts an argument for a parameter, which is nil if its type is not declared.
func (b *callBuilder) pass(v value, param *types.Type, readOnly bool) ir.Arg {
	arg := ir.Arg{Type: cmp.Or(v.written, b.Decay(v.typ)).IR(), Text: v.name, ReadOnly: readOnly}
	if v.node != nil && !b.code.Func.Library {
		arg.Text, arg.Span, arg.Editable = withoutCasts(v.node).Source(), v.node.Span(), v.node.Editable()
		arg.Form = formOf(withoutCasts(v.node))
		arg.Compound = isCompound(v.node) || b.unit.variesByBuild(v.node.First()) || b.unit.variesByBuild(v.node.Last())
		if arg.Text == "__null" {
			arg.Text = "NULL"
		}
	}
	if param != nil && b.classes.RefersToPolymorphic(param) {
		arg.Type = b.VoidPtr.IR() // the callee can reach the members of a derived class too
	}
	switch {
	case param != nil && param.IsRef():
		arg.Value, arg.ReadOnly = b.conv.bind(v, param), param.Elem.Const
		if param.Elem.Kind != types.Class {
			arg.Type = b.PointerTo(param.Elem).IR()
		}
		return arg
	case param != nil && param.IsAggregate():
		arg.Value = b.passAggregate(v, param)
		return arg
	case param != nil && (!sema.IsOpaque(param) || !v.typ.IsAggregate()):
		v = b.conv.convert(v, param)
	default:
		v = b.conv.rvalue(v)
	}
	arg.Value = v.op
	if readOnly {
		onlyRead(v)
	}
	return arg
}

// passAggregate returns the address of an object that the callee takes over.
func (b *callBuilder) passAggregate(v value, t *types.Type) ir.Operand {
	if traits := b.classes.TraitsOf(t); !v.list && types.Same(v.typ, t) && !traits.Copied && !traits.Destroyed {
		return v.op
	}
	temp := b.conv.materialise(v, t)
	temp.temp.Destroy = nil
	return temp.op
}

// isCompound reports whether the outermost operator of an expression binds less tightly than *.
func isCompound(n ast.Node) bool {
	switch e := n.(type) {
	case *ast.Binary:
		return e.Op != token.Star
	case *ast.Assign, *ast.Cond:
		return true
	}
	return false
}

// variesByBuild reports whether a token comes from a macro that a skipped branch defines in another way.
func (u *unitBuilder) variesByBuild(t *token.Token) bool {
	if !t.InMacroBody() {
		return false
	}
	if u.redefined == nil {
		u.redefined = map[string]bool{}
		for _, branch := range u.pre.Inactive {
			for i := 1; i < len(branch.Tokens); i++ {
				if branch.Tokens[i-1].Is("define") {
					u.redefined[branch.Tokens[i].Text] = true
				}
			}
		}
	}
	return u.redefined[t.Macro()]
}

// withoutCasts strips casts and parentheses, but not those inside a macro such as NULL.
func withoutCasts(n ast.Node) ast.Node {
	for {
		var inner ast.Node
		switch e := n.(type) {
		case *ast.Paren:
			inner = e.X
		case *ast.Cast:
			inner = e.X
		}
		if inner == nil || n.Tokens().IsWritten() && !inner.Tokens().IsWritten() {
			return n
		}
		n = inner
	}
}
