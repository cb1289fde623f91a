package ir

import (
	"fmt"
	"math"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
)

var opNames = [...]string{
	"move", "real", "string", "sizeof", "count", "unknown", "local", "global", "func", "varargs",
	"declare", "end", "alloc", "load", "store", "copy", "zero", "convert",
	"add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "eq", "ne", "lt", "le",
	"call", "havoc", "jump", "branch", "return", "abort",
}

func (op Op) String() string { return opNames[op] }

func (o Operand) String() string {
	if o.Reg != 0 {
		return fmt.Sprintf("r%d", o.Reg)
	}
	return fmt.Sprint(o.Int)
}

// String returns a listing of the unit, for debugging and tests.
func (u *Unit) String() string {
	var out strings.Builder
	for _, g := range u.Globals {
		fmt.Fprintf(&out, "global %s %s private=%t assigned=%t\n", g.Name, g.Type.Name, g.Private, g.Assigned)
		if g.Init != nil {
			out.WriteString(g.Init.String())
		}
		if g.Destroy != nil {
			out.WriteString(g.Destroy.String())
		}
	}
	for _, f := range u.Funcs {
		out.WriteString(f.String())
	}
	return out.String()
}

// String returns a listing of the function, for debugging and tests.
func (f *Func) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "func %s", f.Name)
	for i, param := range f.Params {
		fmt.Fprintf(&out, " r%d=%s", i+1, param.Name)
	}
	out.WriteString(assuming(f.Assumed) + "\n")
	for i, block := range f.Blocks {
		fmt.Fprintf(&out, "b%d:\n", i)
		for j := range block.Instrs {
			fmt.Fprintf(&out, "\t%s\n", f.describe(&block.Instrs[j]))
		}
	}
	return out.String()
}

func (f *Func) describe(in *Instr) string {
	var words []string
	if in.Dst != 0 {
		words = append(words, R(in.Dst).String(), "=")
	}
	words = append(words, in.Op.String())
	for _, operand := range f.operands(in) {
		words = append(words, fmt.Sprint(operand))
	}
	for _, arg := range in.Args {
		words = append(words, arg.String())
	}
	if in.Type != nil {
		words = append(words, ":", in.Type.Name)
	}
	if in.Name != "" {
		words = append(words, "'"+in.Name+"'")
	}
	return strings.Join(words, " ") + assuming(in.Assumed)
}

func assuming(a *evidence.Assumption) string {
	if a == nil {
		return ""
	}
	return fmt.Sprintf(" [%s: %s]", a.Kind, a.Message)
}

func (f *Func) operands(in *Instr) []any {
	switch in.Op {
	case Real:
		return []any{math.Float64frombits(uint64(in.A.Int))}
	case String:
		return []any{fmt.Sprintf("%q", in.Text.Bytes)}
	case Move, Sizeof, Count, Alloc, Load, Convert:
		return []any{in.A}
	case LocalAddr, Declare, EndScope:
		return []any{fmt.Sprintf("%s#%d", f.Locals[in.Index].Name, in.Index)}
	case Copy:
		return []any{in.A, in.B, in.C}
	case Invoke:
		return []any{in.Call}
	case Jump:
		return []any{fmt.Sprintf("b%d", in.Index)}
	case Branch:
		return []any{in.A, fmt.Sprintf("b%d b%d", in.Index, in.Else)}
	case Unknown, GlobalAddr, FuncAddr, VarArgs, Havoc, Return, Abort:
		return nil
	}
	return []any{in.A, in.B}
}

func (c *Call) String() string {
	text := c.Func
	if text == "" {
		text = "*" + c.Callee.String()
	}
	if c.For != "" {
		text += " for " + c.For
	}
	if c.API != "" {
		text += " as " + c.API
	}
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = arg.Value.String()
	}
	text += " (" + strings.Join(args, ", ") + ")"
	for _, result := range c.Results {
		if result.Reg != 0 {
			text += " -> " + R(result.Reg).String()
		}
	}
	return text
}
