package tree

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The levels of binding, loosest first. Those of the binary operators lie between condLevel and unaryLevel.
const (
	commaLevel   = 0
	assignLevel  = 1
	condLevel    = 2
	unaryLevel   = 13
	postfixLevel = 14
)

func (op Op) level() int {
	return [...]int{Comma: commaLevel, LogOr: 3, LogAnd: 4, Or: 5, Xor: 6, And: 7, Eq: 8, Ne: 8,
		Lt: 9, Le: 9, Gt: 9, Ge: 9, Shl: 10, Shr: 10, Add: 11, Sub: 11, Mul: 12, Div: 12, Rem: 12}[op]
}

// Format returns an expression for use in a message.
func Format(e Expr) string {
	text, _ := (&Printer{plain: true}).expr(e)
	return text
}

// Expr returns an expression that can stand as an argument. Implicit conversions are left to the compiler.
func (p *Printer) Expr(e Expr) string { return p.operand(e, assignLevel) }

// PlainExpr returns an expression that can stand as any operand, without asking OnExpr about e itself.
func (p *Printer) PlainExpr(e Expr) string {
	text, level := p.plainExpr(e)
	return parenthesise(text, level < postfixLevel)
}

func (p *Printer) operand(e Expr, least int) string {
	text, level := p.expr(e)
	return parenthesise(text, level < least)
}

func parenthesise(text string, needed bool) string {
	if needed {
		return "(" + text + ")"
	}
	return text
}

func (p *Printer) expr(e Expr) (text string, level int) {
	if p.OnExpr != nil {
		if text, ok := p.OnExpr(e); ok {
			return text, commaLevel
		}
	}
	return p.plainExpr(e)
}

func (p *Printer) plainExpr(e Expr) (text string, level int) {
	switch e := e.(type) {
	case *IntLit:
		return p.integer(e)
	case *FloatLit:
		return realText(e), postfixLevel
	case *Decay:
		return p.expr(e.X)
	case *Convert:
		if !e.Explicit {
			return p.expr(e.X)
		}
		return "(" + p.Declare(e.T, "") + ")" + p.castOperand(e), unaryLevel
	case *Deref:
		return "*" + p.operand(e.X, unaryLevel), unaryLevel
	case *Address:
		return "&" + p.operand(e.X, unaryLevel), unaryLevel
	case *Unary:
		return e.Op.String() + p.operand(e.X, postfixLevel), unaryLevel
	case *IncDec:
		return p.incDec(e)
	case *Binary:
		level = e.Op.level()
		op := " " + e.Op.String() + " "
		if e.Op == Comma {
			op = ", "
		}
		return p.operand(e.X, level) + op + p.operand(e.Y, level+1), level
	case *Assign:
		return p.operand(e.Target, unaryLevel) + " " + e.Op.String() + "= " + p.Expr(e.Value), assignLevel
	case *Cond:
		return p.operand(e.Test, condLevel+1) + " ? " + p.Expr(e.Then) + " : " + p.operand(e.Else, condLevel), condLevel
	case *VectorLit:
		return "(" + e.T.Name + ")(" + p.arguments(e.Parts) + ")", unaryLevel
	}
	return p.postfix(e), postfixLevel
}

// castOperand puts the operand of a cast to a vector in parentheses of its own, lest its first part be read as a literal.
func (p *Printer) castOperand(e *Convert) string {
	switch {
	case e.T.Kind == Vector && e.X.Type().Kind == Bool && p.plain:
	case e.T.Kind == Vector && e.X.Type().Kind == Bool:
		return "(-(int)" + p.operand(e.X, unaryLevel) + ")" // in parentheses it is a literal, in which true is 1
	case e.T.Kind == Vector:
		return "(" + p.Expr(e.X) + ")"
	}
	return p.operand(e.X, unaryLevel)
}

func (p *Printer) incDec(e *IncDec) (string, int) {
	op := "++"
	if e.Delta < 0 {
		op = "--"
	}
	if e.Post {
		return p.operand(e.Target, postfixLevel) + op, postfixLevel
	}
	return op + p.operand(e.Target, unaryLevel), unaryLevel
}

func (p *Printer) postfix(e Expr) string {
	switch e := e.(type) {
	case *StringLit:
		return quote(e.Value)
	case *Ref:
		return p.VarName(e.Var)
	case *Index:
		return p.operand(e.X, postfixLevel) + "[" + p.Expr(e.I) + "]"
	case *Member:
		if through, ok := e.X.(*Deref); ok && p.plain {
			return p.operand(through.X, postfixLevel) + "->" + e.Field.Name
		}
		return p.operand(e.X, postfixLevel) + "." + FieldName(e.Field)
	case *Swizzle:
		return p.operand(e.X, postfixLevel) + "." + laneNames(e)
	case *Literal:
		return "((" + p.Declare(e.T, "") + ")" + p.initialiser(e) + ")"
	case *Call:
		return e.Func.Name + "(" + p.arguments(e.Args) + ")"
	case *BuiltinCall:
		return e.Name + "(" + p.arguments(e.Args) + ")"
	case *StmtExpr:
		return "({\n" + p.list(e.Body.List) + "})"
	case *Bad:
		if p.plain && e.Name != "" {
			return e.Name
		}
	}
	return "?"
}

func (p *Printer) arguments(args []Expr) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = p.Expr(arg)
	}
	return strings.Join(texts, ", ")
}

func (p *Printer) initialiser(e Expr) string {
	literal, ok := e.(*Literal)
	if !ok {
		return p.Expr(e)
	}
	texts := make([]string, len(literal.Items))
	next := int64(0)
	for i, item := range literal.Items {
		switch {
		case item.Index == next:
		case literal.T.Kind == Array:
			texts[i] = fmt.Sprintf("[%d] = ", item.Index)
		default:
			texts[i] = "." + FieldName(literal.T.Fields[item.Index]) + " = "
		}
		texts[i] += p.initialiser(item.Value)
		next = item.Index + 1
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

func laneNames(e *Swizzle) string {
	prefix, names := "", "xyzw"
	if e.X.Type().Len > 4 {
		prefix, names = "s", "0123456789abcdef"
	}
	for _, lane := range e.Lanes {
		// The high half of a vector of 3 has a fourth lane, which has no name and no defined value.
		prefix += string(names[min(int64(lane), e.X.Type().Len-1)])
	}
	return prefix
}

func (p *Printer) integer(e *IntLit) (string, int) {
	if e.Name != "" {
		return e.Name, postfixLevel
	}
	text := strconv.FormatInt(e.Value, 10)
	if e.T.Unsigned {
		text = strconv.FormatUint(uint64(e.Value), 10)
	}
	switch {
	case p.plain || e.T == IntType && e.Value >= 0:
		return text, unaryLevel
	case e.T == UintType:
		return text + "u", postfixLevel
	case e.T.Unsigned:
		text += "ul"
	}
	return "(" + e.T.Name + ")" + text, unaryLevel
}

func realText(e *FloatLit) string {
	switch {
	case e.Name != "":
		return e.Name
	case math.IsInf(e.Value, 0):
		return "INFINITY"
	}
	bits, suffix := 32, "f"
	switch e.T.Size {
	case 2:
		suffix = "h"
	case 8:
		bits, suffix = 64, ""
	}
	text := strconv.FormatFloat(e.Value, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text + suffix
}

func quote(s string) string {
	var out strings.Builder
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '?' {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}
