package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/ir"
)

// invoke passes the arguments as a function type asks, and makes the call.
func (b *builder) invoke(call *ir.Call, t *types.Type, this *value, args []value, where site) value {
	result := value{typ: t.Elem}
	if b.dry {
		return resultOf(t.Elem)
	}
	call.Args = make([]ir.Arg, 0, len(args)+count(this != nil)+count(t.Elem.IsAggregate()))
	if this != nil {
		call.Args = append(call.Args, b.pass(*this, b.RefTo(this.typ, false), false))
	}
	for i, arg := range args {
		var param *types.Type
		if i < len(t.Params) {
			param = t.Params[i]
		}
		call.Args = append(call.Args, b.pass(arg, param, readsOnly(call, where, i, param)))
	}
	switch {
	case t.Elem.IsAggregate():
		result = constructed(b.newTemp(t.Elem))
		call.Args = slices.Insert(call.Args, 0, ir.Arg{Value: result.op, Type: b.PointerTo(t.Elem).IR()})
	case t.Elem.Kind != types.Void:
		result = value{typ: t.Elem.NonRef(), op: b.newReg(), place: t.Elem.IsRef(), expiring: t.Elem.Kind == types.RValueRef}
		if !result.place {
			result.call = call
		}
		call.Results = []ir.Result{{Reg: result.op.Reg, Type: t.Elem.IR()}}
	}
	if where.name != nil && !b.out.Library {
		call.NameSpan, call.Macro = where.name.Spelling(), where.name.Macro()
	}
	if where.api != nil {
		call.API = where.api.Name
	}
	b.emit(ir.Instr{Op: ir.Invoke, Call: call})
	return result
}

func count(present bool) int {
	if present {
		return 1
	}
	return 0
}

// resultOf stands for the result of a call that is not made.
func resultOf(t *types.Type) value {
	v := value{typ: t.NonRef(), place: t.IsRef() || t.IsAggregate()}
	if v.expiring = t.Kind == types.RValueRef || t.IsAggregate(); t.IsAggregate() {
		v.temp = &cleanup{gone: true}
	}
	return v
}

// readsOnly reports whether the callee leaves alone what argument i points to.
func readsOnly(call *ir.Call, where site, i int, param *types.Type) bool {
	if api := cmp.Or(where.api, clapi.Lookup(call.Func)); api != nil && i < len(api.Params) && api.Params[i].Type.Const {
		return true
	}
	if param == nil {
		return strings.HasSuffix(call.Func, "printf")
	}
	return param.Elem != nil && param.Elem.Const || param.IsAggregate()
}

// pass converts an argument for a parameter, which is nil if its type is not declared.
func (b *builder) pass(v value, param *types.Type, readOnly bool) ir.Arg {
	arg := ir.Arg{Type: cmp.Or(v.written, b.Decay(v.typ)).IR(), Text: v.name, ReadOnly: readOnly}
	if v.node != nil && !b.out.Library {
		arg.Text, arg.Span = withoutCasts(v.node).Source(), v.node.Span()
		if arg.Editable = v.node.Editable(); arg.Text == "__null" {
			arg.Text = "NULL"
		}
	}
	switch {
	case param != nil && param.IsRef():
		arg.Value, arg.ReadOnly = b.bind(v, param), param.Elem.Const
		if param.Elem.Kind != types.Class {
			arg.Type = b.PointerTo(param.Elem).IR()
		}
		return arg
	case param != nil && param.IsAggregate():
		arg.Value = b.passAggregate(v, param)
		return arg
	case param != nil && (!isOpaque(param) || !v.typ.IsAggregate()):
		v = b.convert(v, param)
	default:
		v = b.rvalue(v)
	}
	if arg.Value = v.op; readOnly {
		onlyRead(v)
	}
	return arg
}

// passAggregate returns the address of an object that the callee takes over.
func (b *builder) passAggregate(v value, t *types.Type) ir.Operand {
	if traits := b.traitsOf(t); !v.list && types.Same(v.typ, t) && !traits.copied && !traits.destroyed {
		return v.op
	}
	temp := b.materialise(v, t)
	temp.temp.destroy = nil
	return temp.op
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
		if inner == nil || n.Editable() && !inner.Editable() {
			return n
		}
		n = inner
	}
}

// unknownCall calls a function that has no declaration.
func (b *builder) unknownCall(name string, this *value, args []value, where site) value {
	call := &ir.Call{Func: cmp.Or(strings.TrimPrefix(name, "std::"), "(unknown)")}
	switch {
	case where.api != nil:
		return b.invoke(call, b.apiType(where.api), nil, args, where)
	case this == nil && strings.HasPrefix(name, "std::"):
		// The few that assign to an argument are modelled.
		return b.invoke(call, types.FuncOf(b.Unknown, nil, true), nil, args, where)
	}
	return b.invokeUnknown(call, this, args, where)
}

func (b *builder) invokeUnknown(call *ir.Call, this *value, args []value, where site) value {
	if this != nil && !this.place {
		this = nil
	}
	v := b.invoke(call, types.FuncOf(b.Unknown, nil, true), this, args, where)
	if strings.HasPrefix(call.Func, "__") || !b.cpp && !isMacroName(call.Func) {
		return v
	}
	// A reference parameter or a macro may assign a variable.
	for _, arg := range args {
		switch {
		case !arg.isLValue() || arg.typ.Const:
		case isOpaque(arg.typ):
			b.forget(arg)
		case arg.typ.IsAggregate():
			b.changed(arg)
		case arg.typ.Kind != types.Func:
			b.store(arg, b.unknown(arg.typ).op)
		}
	}
	return v
}

func isMacroName(name string) bool { return len(name) > 1 && name == strings.ToUpper(name) }
