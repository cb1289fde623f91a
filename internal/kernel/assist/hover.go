package assist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/manual"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// A Card is what a hover shows of one thing.
type Card struct {
	Code string
	// Notes are paragraphs of plain text.
	Notes []string
}

func card(code string, notes ...string) Card {
	return Card{code, slices.DeleteFunc(notes, func(note string) bool { return note == "" })}
}

// Hover describes the word at the cursor.
func (c Cursor) Hover() (cards []Card) {
	const most = 4
	if c.Word == nil {
		return nil
	}
	symbols := c.Symbols()
	for _, s := range symbols[:min(len(symbols), most)] {
		cards = append(cards, c.describe(s))
	}
	switch {
	case cards != nil:
		return cards
	case slices.Contains(c.MacroParams(), c.Word.Text):
		return []Card{card(c.Word.Text, "A parameter of the macro "+c.Directive()[2].Text+".")}
	case c.IsMember():
		return c.describeSwizzle()
	}
	return c.describeBuiltin(c.Word.Text)
}

func (c Cursor) describe(s *xref.Symbol) Card {
	code, comment := Declaration(s), commentOn(s, c.Source.files)
	switch s.Kind {
	case xref.Macro:
		return c.describeMacro(s, comment)
	case xref.Function, xref.Kernel:
		return card(wrapped(signatureOf(s)), requiredGroup(s.Func), comment)
	case xref.Label, xref.Enum, xref.Enumerator:
		return card(code, comment)
	case xref.Record, xref.Typedef:
		if s.Type.IsRecord() && len(s.Type.Fields) > 0 {
			code = layoutOf(s.Type)
		}
		return card(code, sizeOf(s.Type), comment)
	case xref.Member:
		if record, offset := c.outermost(s.Parent.Type, s.Field.Offset); record.Size > 0 {
			return card(code, fmt.Sprintf("Offset %d in %s, which has %s.", offset, record.Name, bytes(record.Size)), sizeOf(s.Type), comment)
		}
		return card(code, "A member of "+s.Parent.Type.Name+".", comment)
	}
	return card(code+constantValue(s.Var), roleOf(s), sizeOfVariable(s.Type), comment)
}

// outermost returns the record that an offset in an anonymous member belongs to, and the offset there.
func (c Cursor) outermost(record *tree.Type, offset int64) (*tree.Type, int64) {
	for outer := range c.Records {
		for _, field := range outer.Fields {
			if field.Name == "" && field.Type == record {
				return c.outermost(outer, offset+field.Offset)
			}
		}
	}
	return record, offset
}

// wrapped gives each parameter of a long signature a line.
func wrapped(s Signature) string {
	const width = 80
	list := strings.Join(s.Params, ", ")
	if len(s.Text) <= width || list == "" {
		return s.Text
	}
	return strings.Replace(s.Text, "("+list, "(\n    "+strings.Join(s.Params, ",\n    "), 1)
}

func requiredGroup(f *tree.Func) string {
	if size := f.RequiredGroup; size[0] > 0 {
		return fmt.Sprintf("It requires work-groups of %d × %d × %d.", size[0], size[1], size[2])
	}
	return ""
}

func constantValue(v *tree.Var) string {
	if v.Init != nil && (v.Const || v.Space == tree.Constant) {
		if value := valueOf(v.Init); value != "" {
			return " = " + value
		}
	}
	return ""
}

func roleOf(s *xref.Symbol) string {
	switch {
	case s.Kind != xref.Parameter || s.Parent == nil:
		return ""
	case s.Parent.Kind == xref.Kernel:
		return fmt.Sprintf("Argument %d of kernel %s.", s.Var.Index, s.Parent.Name)
	}
	return "A parameter of " + s.Parent.Name + "."
}

func sizeOfVariable(t *tree.Type) string {
	if t.Kind == tree.Pointer && sizeOf(t.Elem) != "" {
		return "Each element has " + bytes(t.Elem.Size) + "."
	}
	return sizeOf(t)
}

// valueOf returns the value of a constant, or "".
func valueOf(x tree.Expr) string {
	if n, ok := tree.IntValue(x); ok && x.Type().Unsigned {
		return strconv.FormatUint(uint64(n), 10)
	} else if ok {
		return strconv.FormatInt(n, 10)
	}
	if x.Type().Kind != tree.Float {
		return ""
	}
	bits := max(8*int(x.Type().Size), 32)
	if converted, ok := x.(*tree.Convert); ok {
		x = converted.X
	}
	if real, ok := x.(*tree.FloatLit); ok {
		return strconv.FormatFloat(real.Value, 'g', -1, bits)
	} else if n, ok := tree.IntValue(x); ok && n >= 0 {
		return strconv.FormatFloat(float64(n), 'g', -1, bits)
	}
	return ""
}

func (c Cursor) describeMacro(s *xref.Symbol, comment string) Card {
	code, origin, value := Declaration(s), "", ""
	switch {
	case s.Computed:
		return card(code, "The build options define it, with a value that the host computes as it runs.")
	case s.Option:
		origin = "The build options define it."
	case !s.Span().IsValid():
		origin = "The device's compiler defines it. This is a usual value."
	}
	use := c.After()[:1]
	if s.Macro.FuncLike {
		use = c.WithArguments()
	}
	// Where a macro is being defined it is not yet in scope, and its body stands for it.
	if s.Token.File == c.File.File && s.Token.Off == c.Word.Off {
		if use = s.Macro.Body; s.Macro.FuncLike {
			use = nil
		}
	}
	expanded := c.Expand(use)
	if slices.ContainsFunc(expanded, func(t token.Token) bool { return compile.IsComputed(t.Text) }) {
		return card(code, "Its value depends on one that the host computes as it runs.", origin, comment)
	}
	if text := expanded.Spell(); text != "" && text != s.Macro.Body.Spell() && text != use.Spell() {
		code += "\n\n// expands to\n" + shorten(text)
	}
	if x := c.Evaluate(use); x != nil && valueOf(x) != "" {
		value = fmt.Sprintf("Value %s, of type %s.", valueOf(x), x.Type())
	}
	return card(code, value, origin, comment)
}

func (c Cursor) describeSwizzle() []Card {
	owner := c.Owner()
	if owner == nil || owner.Kind != tree.Vector {
		return nil
	}
	lanes := compile.Lanes(c.Word.Text, owner)
	if lanes == nil {
		return nil
	}
	var numbers []string
	for _, lane := range lanes {
		numbers = append(numbers, strconv.Itoa(int(lane)))
	}
	which := "Lane "
	if len(lanes) > 1 {
		which = "Lanes "
	}
	return []Card{card(declare(tree.VectorOf(owner.Elem, int64(len(lanes))), c.Word.Text), which+strings.Join(numbers, ", ")+" of "+owner.Name+".")}
}

func (c Cursor) describeBuiltin(name string) []Card {
	version := ""
	if compile.Needs20(name) {
		version = "It needs OpenCL C 2.0, or the feature in 3.0."
	}
	if f := manual.Find(name); f != nil {
		var forms []string
		for _, form := range f.Forms {
			forms = append(forms, form.Text)
		}
		code := strings.Join(forms, "\n")
		if call, ok := c.Evaluate(c.WithArguments()).(*tree.BuiltinCall); ok && f.Types != "" {
			code += "\n\n// here\n" + overloadOf(call)
		}
		return []Card{card(code, f.Summary, f.Types, version)}
	}
	if t := compile.Type(name); t != nil && sizeOf(t) != "" {
		return []Card{card(name, sizeOf(t), version)}
	}
	switch constant := compile.Constant(name); {
	case constant == nil || valueOf(constant) == "":
		return nil
	case strings.HasPrefix(name, "CLK_") || strings.HasPrefix(name, "memory_"):
		return []Card{card(name, "A built-in constant, whose value the device's compiler chooses.", version)}
	default:
		return []Card{card(declare(constant.Type(), name)+" = "+valueOf(constant), "A built-in constant.")}
	}
}

func overloadOf(call *tree.BuiltinCall) string {
	var params []string
	for _, arg := range call.Args {
		params = append(params, arg.Type().String())
	}
	return declare(call.T, call.Name) + "(" + strings.Join(params, ", ") + ")"
}
