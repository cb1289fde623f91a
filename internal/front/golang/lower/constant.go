package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// markConstants lets a constant in SSA lead back to its expression. SSA folds
// unsafe.Sizeof, OpenCL's constants and string literals, and the rules need their
// spelling. It does keep the constant.Value that it is given, so each such
// expression gets an equal value with an identity of its own.
func (p *pkg) markConstants(info *types.Info) {
	p.constants = map[constant.Value]ast.Expr{}
	info.Types = maps.Clone(info.Types)
	for e, tv := range p.info.Types {
		switch {
		case tv.Value == nil:
			continue
		case tv.Value.Kind() == constant.String && constant.StringVal(tv.Value) != "":
			tv.Value = constant.MakeString(constant.StringVal(tv.Value))
		case tv.Value.Kind() == constant.Int && is(tv.Type, types.IsInteger) && p.hasSpelling(e):
			tv.Value = constant.ToFloat(tv.Value)
		default:
			continue
		}
		info.Types[e], p.constants[tv.Value] = tv, e
	}
}

// hasSpelling reports whether a constant expression says more than its number.
func (p *pkg) hasSpelling(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		value := p.values[p.info.Uses[e]]
		return strings.HasPrefix(e.Name, "_Ciconst_") || value != nil && p.hasSpelling(value)
	case *ast.BinaryExpr:
		return p.hasSpelling(e.X) || p.hasSpelling(e.Y)
	case *ast.CallExpr:
		name := calleeName(e).Name
		return name == "Sizeof" || name == "len" || p.info.Types[e.Fun].IsType() && p.hasSpelling(e.Args[0])
	}
	return false
}

func constantInt(v constant.Value) int64 {
	if v.Kind() == constant.Bool {
		if constant.BoolVal(v) {
			return 1
		}
		return 0
	}
	v = constant.ToInt(v)
	if n, exact := constant.Uint64Val(v); exact && v.Kind() == constant.Int {
		return int64(n)
	}
	n, _ := constant.Int64Val(v)
	return n
}

// constant lowers a constant of a type. The expression may be nil.
func (b *builder) constant(v constant.Value, t types.Type, e ast.Expr) words {
	switch {
	case v == nil:
		return b.zero(t)
	case v.Kind() == constant.String:
		return b.stringConstant(constant.StringVal(v), e)
	case is(t, types.IsFloat):
		x, _ := constant.Float64Val(v)
		return words{b.compute(ir.Instr{Op: ir.Real, A: ir.K(int64(math.Float64bits(x))), Type: b.typeOf(types.Default(t))})}
	case is(t, types.IsComplex):
		return b.unknown(t)
	case e != nil:
		return words{b.spelledInt(e, constantInt(v))}
	}
	return words{ir.K(constantInt(v))}
}

// spelledInt computes the constant n the way its expression does.
func (b *builder) spelledInt(e ast.Expr, n int64) ir.Operand {
	if !b.hasSpelling(e) {
		return ir.K(n)
	}
	part := func(e ast.Expr) ir.Operand { return b.spelledInt(e, constantInt(b.info.Types[e].Value)) }
	defer func(at source.Span) { b.at = at }(b.at)
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		name, fromC := strings.CutPrefix(e.Name, "_Ciconst_")
		if !fromC {
			return b.spelledInt(b.values[b.info.Uses[e]], n)
		}
		b.at = b.spanOf(e)
		if measured, ok := strings.CutPrefix(name, "sizeof_"); ok {
			return b.sizeofC(measured, n)
		}
		if clapi.LookupConstant(name) != nil {
			return b.compute(ir.Instr{Op: ir.Move, A: ir.K(n), Name: name})
		}
	case *ast.BinaryExpr:
		if op, ok := arithmetic(e.Op); ok && is(b.info.TypeOf(e), types.IsInteger) {
			return b.compute(ir.Instr{Op: op, A: part(e.X), B: part(e.Y), Type: b.integer})
		}
	case *ast.CallExpr:
		b.at = b.spanOf(e)
		switch operand := e.Args[0]; {
		case b.info.Types[e.Fun].IsType():
			return part(operand)
		case calleeName(e).Name == "len":
			return b.count(ir.K(n), elemOf(b.info.TypeOf(operand)))
		default:
			t := b.typeOf(types.Default(b.info.TypeOf(operand)))
			return b.compute(ir.Instr{Op: ir.Sizeof, A: ir.K(t.Size), Type: t, Name: b.spelling(operand), Index: int32(formOf(operand))})
		}
	}
	return ir.K(n)
}

// sizeofC lowers C.sizeof_name.
func (b *builder) sizeofC(name string, size int64) ir.Operand {
	if object := b.own.Scope().Lookup("_Ctype_" + name); object != nil {
		return b.sizeof(b.typeOf(object.Type()))
	}
	return b.sizeof(&ir.Type{Name: "C." + name, Size: size})
}

func (b *builder) stringConstant(value string, e ast.Expr) words {
	length := ir.K(int64(len(value)))
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && looksLikeKernel(value) {
		if object := b.info.Uses[selector.Sel]; object != nil {
			return words{b.call1(textConstantName(object)), length}
		}
	}
	return words{b.literal(b.textOf(value, e)), length}
}

func textConstantName(object types.Object) string {
	return "const " + object.Pkg().Path() + "." + object.Name()
}

// addTextConstants gives other packages the kernel text of exported constants with its positions, which their types lack.
func (p *pkg) addTextConstants() {
	for _, name := range p.own.Scope().Names() {
		object, ok := p.own.Scope().Lookup(name).(*types.Const)
		if ok && object.Exported() && object.Val().Kind() == constant.String && looksLikeKernel(constant.StringVal(object.Val())) {
			p.library(textConstantName(object), name, func(b *builder) {
				b.ret(b.literal(p.textOf(constant.StringVal(object.Val()), p.values[object])))
			})
		}
	}
}

// textOf returns a string constant with the places where its bytes were written.
func (s *syntax) textOf(value string, e ast.Expr) source.Text {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			return s.literalText(value, e)
		}
	case *ast.Ident:
		if definition := s.values[s.info.Uses[e]]; definition != nil {
			return s.textOf(value, definition)
		}
	case *ast.BinaryExpr:
		if left := s.info.Types[e.X].Value; left != nil {
			n := len(constant.StringVal(left))
			return source.Concat(s.textOf(value[:n], e.X), s.textOf(value[n:], e.Y))
		}
	}
	return source.Text{Bytes: value}
}

func (s *syntax) literalText(value string, literal *ast.BasicLit) source.Text {
	start := s.span(literal.Pos(), literal.Pos())
	run := source.Run{File: start.File, Line: start.Line, Col: start.Col + 1, Boundary: true}
	text := source.Text{Bytes: value, Runs: []source.Run{run}}
	if literal.Value[0] == '`' {
		return text
	}
	run.Boundary = false
	for rest := literal.Value[1 : len(literal.Value)-1]; rest != ""; {
		r, multibyte, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			break
		}
		if run.Offset++; multibyte {
			run.Offset += utf8.RuneLen(r) - 1
		}
		run.Col += int32(len(rest) - len(tail))
		if rest[0] == '\\' && tail != "" {
			text.Runs = append(text.Runs, run)
		}
		rest = tail
	}
	return text
}
