package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// specialCall lowers what looks like a call but is none, and reports whether name is such a thing.
func (b *exprBuilder) specialCall(name *ast.Name, args []ast.Expr) (value, bool) {
	if len(args) == 0 {
		return value{}, false
	}
	switch name.Ident {
	case "__builtin_expect", "__builtin_assume_aligned":
		return b.expr(args[0]), true
	case "__builtin_constant_p":
		return b.scalars.boolean(b.peek(args[0]).known), true
	case "va_start", "__builtin_va_start":
		list := b.expr(args[0])
		return b.ops.assign(token.Assign, list, value{typ: list.typ, op: b.code.Compute(ir.Instr{Op: ir.VarArgs})}), true
	case "va_copy", "__builtin_va_copy":
		return b.ops.assign(token.Assign, b.expr(args[0]), b.expr(args[len(args)-1])), true
	case "va_end", "__builtin_va_end":
		return b.mem.void(), true
	case "setjmp", "_setjmp", "sigsetjmp": // longjmp ends its path, as a throw does
		return number(0, b.Int), true
	case "move", "forward":
		if len(args) == 1 && b.isStandard(name) {
			return b.moved(name, b.expr(args[0])), true
		}
	}
	if len(args) == 1 && isTest(args[0]) && b.isUnseenAssert(name) {
		b.conds.assert(name.Ident, args[0])
		return b.mem.void(), true
	}
	return value{}, false
}

// isUnseenAssert recognises the assert of a library whose header was not read.
func (b *exprBuilder) isUnseenAssert(name *ast.Name) bool {
	return strings.HasSuffix(strings.ToLower(name.Ident), "assert") && b.resolver.LookupName(name, b.frame.scope) == nil
}

// isTest reports whether e is a comparison or a logical operation, rather than perhaps a status.
func isTest(e ast.Expr) bool {
	binary, ok := ast.Unparen(e).(*ast.Binary)
	if !ok {
		return false
	}
	op, _ := irOp(binary.Op)
	return op >= ir.Eq || binary.Op == token.AndAnd || binary.Op == token.OrOr
}

// isStandard reports whether a name belongs to the C++ library.
func (b *exprBuilder) isStandard(name *ast.Name) bool {
	if len(name.Scope) == 1 && name.Scope[0].Ident == "std" {
		return true
	}
	e := b.resolver.LookupName(name, b.frame.scope)
	return e != nil && e.Kind == sema.FunctionEntity && e.Funcs[0].Scope.Library && e.Funcs[0].Owner == nil
}

// moved lowers std::move and std::forward.
func (b *exprBuilder) moved(name *ast.Name, v value) value {
	v.expiring, v.temp = v.place, nil
	if name.Ident == "forward" && len(name.Args) == 1 {
		if arg := b.resolver.TemplateArg(name.Args[0], b.frame.scope); arg.Kind == sema.TypeEntity && arg.Type.Kind == types.Ref {
			v.expiring = false
		}
	}
	return v
}

// typeOperand returns argument i of a built-in as a type.
func (b *exprBuilder) typeOperand(e *ast.Builtin, i int) *types.Type {
	if i < len(e.Args) {
		if arg := b.resolver.TemplateArg(e.Args[i], b.frame.scope); arg.Kind == sema.TypeEntity {
			return arg.Type
		}
	}
	return b.Unknown
}

func (b *exprBuilder) builtinExpr(e *ast.Builtin) value {
	switch strings.TrimPrefix(e.Name, "__builtin_") {
	case "va_arg":
		if len(e.Args) == 2 {
			return b.nextArgument(b.expr(sema.AsExpr(e.Args[0])), b.typeOperand(e, 1))
		}
	case "offsetof":
		if len(e.Args) == 2 {
			if _, offset, ok := b.offsetOf(b.typeOperand(e, 0), sema.AsExpr(e.Args[1])); ok {
				return number(offset, b.SizeT)
			}
		}
		return b.mem.unknown(b.SizeT)
	case "typeid", "noexcept", "requires", "launch", "message":
	default:
		return b.trait(e)
	}
	return b.mem.unknown(b.Unknown)
}

func (b *exprBuilder) nextArgument(list value, t *types.Type) value {
	const slotSize = 8
	if !list.place {
		return b.mem.unknown(t)
	}
	slot := value{typ: t, op: b.mem.load(list).op, place: true}
	b.mem.store(list, b.code.Offset(slot.op, ir.K(slotSize)))
	if t.IsAggregate() {
		slot.typ = b.PointerTo(t)
		return b.mem.pointee(b.mem.load(slot))
	}
	return b.mem.load(slot)
}

// offsetOf returns the type and offset of the member of t that a designator names.
func (b *exprBuilder) offsetOf(t *types.Type, member ast.Expr) (*types.Type, int64, bool) {
	switch e := member.(type) {
	case *ast.Name:
		found := b.resolver.FindMember(t, e, b.frame.scope)
		if found == nil || found.Kind != sema.FieldEntity || !t.HasSize() {
			break
		}
		offset, _ := sema.BaseOffset(t, found.Class.Type)
		return found.Type, offset + sema.PathOffset(found.Path), true
	case *ast.Member:
		if outer, start, ok := b.offsetOf(t, e.X); ok {
			inner, offset, ok := b.offsetOf(outer, e.Name)
			return inner, start + offset, ok
		}
	case *ast.Index:
		if array, start, ok := b.offsetOf(t, e.X); ok && array.Kind == types.Array {
			index, known := b.resolver.Constant(e.Index, b.frame.scope)
			return array.Elem, start + index*array.Elem.Stride(), known
		}
	}
	return nil, 0, false
}
