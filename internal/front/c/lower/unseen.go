package lower

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// forget hands values, or the memory that they lie in, to an operation that is not
// modelled. Unlike code that was not understood, it makes no OpenCL calls.
func (b *builder) forget(values ...value) {
	call := &ir.Call{Func: ir.Escape}
	for _, operand := range b.exposed(values) {
		call.Args = append(call.Args, ir.Arg{Value: operand, Type: b.VoidPtr.IR()})
	}
	if call.Args != nil {
		b.emit(ir.Instr{Op: ir.Invoke, Call: call})
	}
}

// exposed returns the registers of values and of their elements, which may now be changed.
func (b *builder) exposed(values []value) []ir.Operand {
	var operands []ir.Operand
	for _, v := range values {
		operands = append(operands, b.exposed(v.elems)...)
		if v.op.Reg != 0 {
			b.changed(v)
			operands = append(operands, v.op)
		}
	}
	return operands
}

// opaqueFrom returns an unknown scalar that was made of v in some way.
func (b *builder) opaqueFrom(v value, to *types.Type) value {
	b.escape(v)
	return b.unknown(to)
}

// escape hands what v holds to code that is not seen, and that leaves v itself alone.
func (b *builder) escape(v value) {
	t := v.typ
	onlyNumbers := t.Kind == types.Float || t.Kind == types.Pointer && t.Elem.IsNumber() && t.Elem.Const
	if v.op.Reg != 0 && !onlyNumbers {
		b.emit(ir.Instr{Op: ir.Invoke, Call: &ir.Call{Func: "(conversion)", Args: []ir.Arg{{Value: v.op, Type: b.irType(t), ReadOnly: true}}}})
	}
}

// notUnderstood stands for code that may do anything to the variables it names.
func (b *builder) notUnderstood(n ast.Node) {
	gap := ""
	if b.holdsOpenCL(n.Tokens()) {
		gap = "this code was not understood"
		if bad, ok := n.(*ast.Bad); ok && bad.Reason != "" {
			gap += ": " + bad.Reason
		}
	}
	b.emit(ir.Instr{Op: ir.Havoc, Name: gap, Args: b.exposed(b.variablesIn(n.Tokens()))})
}

// variablesIn returns the variables that tokens name, but for constant numbers.
func (b *builder) variablesIn(tokens token.Range) []value {
	var named []value
	seen := map[*entity]bool{}
	for name := range tokens.Idents() {
		found := b.lookup(name, b.scope)
		if found == nil {
			continue
		}
		for _, e := range append([]*entity{found}, found.pack...) {
			if !seen[e] && e.isVariable() && (!e.typ.Const || !e.typ.IsNumber()) {
				seen[e] = true
				named = append(named, b.entityValue(e, name))
			}
		}
	}
	return named
}

// unknownCall calls a function that has no declaration.
func (b *builder) unknownCall(name string, this *value, args []value, where site) value {
	b.noteUnmodelled(name, this, where)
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

// unknownObject fills dst with something that was made of src in a way that is not known.
func (b *builder) unknownObject(dst, src value) {
	b.escape(b.rvalue(src))
	b.copyBytes(dst, b.unknown(dst.typ))
}
