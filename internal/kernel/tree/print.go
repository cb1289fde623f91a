package tree

import (
	"fmt"
	"strconv"
	"strings"
)

// A Printer writes trees as OpenCL C that means the same and needs no options but
// -cl-std. A Bad node is written so that it does not compile. The zero Printer is ready for use.
type Printer struct {
	// OnExpr and OnStmt, if set, are asked first for the text of each node. They may call Expr
	// and Stmt for other nodes, and PlainExpr and PlainStmt for this one. An expression's text
	// is put in parentheses where it is an operand, and a statement's in braces where it is a body.
	OnExpr func(e Expr) (text string, ok bool)
	OnStmt func(s Stmt) (text string, ok bool)
	// OnParams, if set, may change the declarations of a function's parameters.
	OnParams func(f *Func, params []string) []string
	// OnBody, if set, may change the statements inside a function's braces.
	OnBody func(f *Func, body string) string

	plain   bool // for people: records keep their names, and numbers have no suffixes
	records map[*Type]string
}

// TranslationUnit returns a whole program, or only the given functions of it.
func (p *Printer) TranslationUnit(u *TranslationUnit, only ...*Func) string {
	funcs := only
	if len(only) == 0 {
		funcs = u.Funcs
	}
	var out strings.Builder
	out.WriteString(p.Declarations(u))
	for _, f := range funcs {
		out.WriteString(p.Signature(f) + ";\n")
	}
	for _, f := range funcs {
		if f.Body != nil {
			out.WriteString(p.Func(f))
		}
	}
	return out.String()
}

// Declarations returns what comes before a program's functions: pragmas, records and static variables.
func (p *Printer) Declarations(u *TranslationUnit) string {
	var out strings.Builder
	for _, name := range u.Extensions {
		fmt.Fprintf(&out, "#pragma OPENCL EXTENSION %s : enable\n", name)
	}
	if u.NoContraction {
		out.WriteString("#pragma OPENCL FP_CONTRACT OFF\n")
	}
	for _, t := range u.Records {
		out.WriteString(p.typeName(t) + ";\n")
	}
	for _, t := range u.Records {
		if !t.Incomplete {
			out.WriteString(p.record(t))
		}
	}
	for _, v := range u.Globals {
		out.WriteString(p.variable(v) + ";\n")
	}
	return out.String()
}

func (p *Printer) record(t *Type) string {
	var out strings.Builder
	out.WriteString(p.typeName(t) + " {\n")
	for _, f := range t.Fields {
		out.WriteString(p.Declare(f.Type, FieldName(f)) + aligned(f.Align) + ";\n")
	}
	out.WriteString("}")
	if t.Packed {
		out.WriteString(" __attribute__((packed))")
	}
	return out.String() + aligned(t.Align) + ";\n"
}

func aligned(align int64) string {
	if align == 0 {
		return ""
	}
	return fmt.Sprintf(" __attribute__((aligned(%d)))", align)
}

// FieldName returns the name under which a Printer writes a field.
func FieldName(f *Field) string {
	if f.Name == "" {
		return "anonymous_" + strconv.FormatInt(f.Offset, 10) + "_" + strconv.FormatInt(f.Type.Size, 10)
	}
	return f.Name
}

// VarName returns the name under which p writes a variable. Static variables are
// numbered, since those of functions and of linked programs may share a name.
func (p *Printer) VarName(v *Var) string {
	switch {
	case v.Name == "":
		return "unnamed_" + strconv.Itoa(v.Index)
	case v.Static && !p.plain:
		return v.Name + "_static" + strconv.Itoa(v.Index)
	}
	return v.Name
}

// Signature returns a function's head.
func (p *Printer) Signature(f *Func) string {
	params := make([]string, len(f.Params))
	for i, v := range f.Params {
		params[i] = p.declare(v.Type, v.Qualifiers, p.VarName(v))
	}
	if p.OnParams != nil {
		params = p.OnParams(f, params)
	}
	if len(params) == 0 {
		params = []string{"void"}
	}
	head := p.Declare(f.Result, f.Name+"("+strings.Join(params, ", ")+")")
	if size := f.RequiredGroup; size[0] != 0 {
		head = fmt.Sprintf("__attribute__((reqd_work_group_size(%d, %d, %d))) %s", size[0], size[1], size[2], head)
	}
	if f.Overloadable {
		head = "__attribute__((overloadable)) " + head
	}
	if f.Kernel {
		head = "__kernel " + head
	}
	return head
}

// Func returns the definition of a function that has a body.
func (p *Printer) Func(f *Func) string {
	body := p.list(f.Body.List)
	if p.OnBody != nil {
		body = p.OnBody(f, body)
	}
	return p.Signature(f) + " {\n" + body + "}\n"
}

// Declare returns the declaration of a private variable or, with an empty name, the type as a cast spells it.
func (p *Printer) Declare(t *Type, name string) string { return p.declare(t, Qualifiers{}, name) }

// Spelling returns the declaration of a variable for use in a message.
func Spelling(v *Var) string { return (&Printer{plain: true}).declare(v.Type, v.Qualifiers, v.Name) }

func (p *Printer) declare(t *Type, q Qualifiers, name string) string {
	switch t.Kind {
	case Pointer:
		name = "*" + q.prefix() + name
		if t.Elem.Kind == Array {
			name = "(" + name + ")"
		}
		return p.declare(t.Elem, t.Target, name)
	case Array:
		length := ""
		if t.Len >= 0 {
			length = strconv.FormatInt(t.Len, 10)
		}
		return p.declare(t.Elem, q, name+"["+length+"]")
	}
	return strings.TrimSpace(q.prefix() + p.typeName(t) + " " + name)
}

// prefix leaves out __private: where a generic space exists, an unqualified pointer accepts private addresses too.
func (q Qualifiers) prefix() string {
	text := ""
	if q.Space != Private && q.Space != Generic {
		text = "__" + q.Space.String() + " "
	}
	if q.Const {
		text += "const "
	}
	if q.Volatile {
		text += "volatile "
	}
	return text
}

func (p *Printer) typeName(t *Type) string {
	switch {
	case t.Kind == Image:
		return "__" + t.Access.String() + " " + t.Name
	case t.Kind == Pipe:
		return "__" + t.Access.String() + " pipe " + p.typeName(t.Elem)
	case !t.IsRecord() || p.plain:
		return t.Name
	}
	name, ok := p.records[t]
	if !ok {
		if p.records == nil {
			p.records = map[*Type]string{}
		}
		name = "struct"
		if t.Kind == Union {
			name = "union"
		}
		name += " record_" + strconv.Itoa(len(p.records))
		p.records[t] = name
	}
	return name
}

func (p *Printer) variable(v *Var) string {
	text := p.declare(v.Type, v.Qualifiers, p.VarName(v)) + aligned(v.Align)
	if v.Init != nil {
		text += " = " + p.initialiser(v.Init)
	}
	return text
}

// Stmt returns a statement, ending in a newline.
func (p *Printer) Stmt(s Stmt) string {
	if p.OnStmt != nil {
		if text, ok := p.OnStmt(s); ok {
			return text
		}
	}
	return p.PlainStmt(s)
}

// PlainStmt is Stmt without asking OnStmt about s itself.
func (p *Printer) PlainStmt(s Stmt) string {
	switch s := s.(type) {
	case *Block:
		return "{\n" + p.list(s.List) + "}\n"
	case *Decl:
		return p.variable(s.Var) + ";\n"
	case *ExprStmt:
		return p.Expr(s.X) + ";\n"
	case *If:
		text := "if (" + p.Expr(s.Cond) + ") " + p.body(s.Then)
		if s.Else != nil {
			text += "else " + p.body(s.Else)
		}
		return text
	case *Loop:
		return p.loop(s)
	case *Switch:
		return "switch (" + p.Expr(s.Tag) + ") " + p.body(s.Body)
	case *Case:
		return caseLabel(s)
	case *Label:
		return s.Name + ":;\n"
	case *Goto:
		return "goto " + s.Label + ";\n"
	case *Break:
		return "break;\n"
	case *Continue:
		return "continue;\n"
	case *Return:
		if s.Value == nil {
			return "return;\n"
		}
		return "return " + p.Expr(s.Value) + ";\n"
	}
	return "?;\n"
}

func caseLabel(c *Case) string {
	switch {
	case c.Default:
		return "default:;\n"
	case c.Low != c.High:
		return fmt.Sprintf("case %d ... %d:;\n", c.Low, c.High)
	}
	return fmt.Sprintf("case %d:;\n", c.Low)
}

func (p *Printer) list(list []Stmt) string {
	var out strings.Builder
	for _, stmt := range list {
		out.WriteString(p.Stmt(stmt))
	}
	return out.String()
}

func (p *Printer) body(s Stmt) string {
	if _, ok := s.(*Block); ok && p.OnStmt == nil {
		return p.Stmt(s)
	}
	return "{\n" + p.Stmt(s) + "}\n"
}

func (p *Printer) loop(s *Loop) string {
	var cond, post string
	init := p.list(s.Init)
	if s.Cond != nil {
		cond = p.Expr(s.Cond)
	}
	if s.TestLast {
		return "do " + p.body(s.Body) + "while (" + cond + ");\n"
	}
	if s.Post != nil {
		post = p.Expr(s.Post)
	}
	text := "for (; " + cond + "; " + post + ") " + p.body(s.Body)
	if init != "" {
		return "{\n" + init + text + "}\n"
	}
	return text
}
