package why

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// A describer words the facts of one visit.
type describer struct {
	c     *model.Context
	op    *model.Op
	visit *finding.Visit
}

// add words a fact about some values, and tells where what is unknown in them came from.
func (d describer) add(text string, assumed evidence.Set, values ...sym.Expr) {
	fact := finding.Fact{Text: text}
	for _, e := range values {
		for _, s := range e.Symbols() {
			if origin, ok := d.op.Site.Trace.Origins[s]; ok {
				if s.Name != "" {
					origin.Message = "'" + s.Name + "': " + origin.Message
				}
				if !slices.Contains(fact.Sources, origin) {
					fact.Sources = append(fact.Sources, origin)
				}
			}
		}
	}
	for _, a := range d.op.Site.Weigh(assumed).All() {
		fact.Sources = append(fact.Sources, finding.Step{Span: a.Span, Message: "this assumes that " + a.Message})
	}
	d.visit.Facts = append(d.visit.Facts, fact)
}

func (d describer) operand(arg *model.Operand) {
	name := arg.Param
	if arg.Text != "" && arg.Text != arg.Param && !arg.Is(0) {
		name += " ('" + arg.Text + "')"
	}
	d.value(name, arg.Value, arg.Object, arg.Spec.Type.Pointers > 0)
	for i, item := range arg.Items {
		d.value(fmt.Sprintf("%s[%d]", arg.Param, i), item.Value, item.Object, true)
	}
}

func (d describer) value(name string, v value.Value, o *model.Object, isPointer bool) {
	if o != nil {
		d.object(name, o)
		return
	}
	switch base, _ := v.Base(); {
	case v.Is(0) && isPointer:
		d.add(name+" is NULL", v.Assumed)
	case base != nil && base.Kind == sym.Address:
		block, offset, _ := d.c.Block(v.Expr)
		text := fmt.Sprintf("%s points to %s, whose size is %s", name, wording.Named(base.Name, "memory"), d.number(block.Size.Expr))
		if !offset.Is(0) {
			text += ", at an offset that is " + d.number(offset)
		}
		if block.Died.IsValid() {
			text += "; that memory is gone"
		}
		d.add(text, v.Assumed.With(block.Size.Assumed), block.Size.Expr, offset)
	case v.Origin != nil && v.Origin.Real != nil && v.Origin.Real.Den.Is(0):
		d.add(fmt.Sprintf("%s is %g", name, v.Origin.Real.Exact), v.Assumed)
	default:
		d.add(name+" is "+d.number(v.Expr), v.Assumed, v.Expr)
	}
}

func (d describer) number(e sym.Expr) string {
	if n, ok := d.c.Number(e); ok {
		return strconv.FormatInt(n, 10)
	}
	switch s := e.Symbol(); {
	case model.IsUndefined(e):
		return "never set"
	case s != nil && s.Kind == sym.Input:
		return "an input"
	case s != nil:
		return "not known"
	case e.Known():
		return "'" + e.String() + "', of inputs"
	}
	return "'" + e.String() + "', which is not known"
}

func (d describer) object(name string, o *model.Object) {
	state, text := d.c.State(o), name+" is "+wording.Article(o.Kind.String())
	switch {
	case o.Listed != nil:
		d.add(text+" of the machine", state.Assumed)
		return
	case o.Made == nil:
		d.add(text+" whose creation was not seen", state.Assumed, o.Symbol.Expr())
		return
	case o.KernelName != "":
		text += " named '" + o.KernelName + "'"
	case o.Kind.IsMemory():
		text += " whose size is " + d.number(o.Size.Expr)
	}
	switch {
	case state.Released != nil:
		text += "; it has been released"
	case state.Escaped:
		text += "; code that is not followed may have changed it, so its references, arguments and content are not checked"
	}
	if last := d.c.Handover(o); last != nil && last.Acquired() {
		text += "; it is acquired from OpenGL"
	} else if last != nil {
		text += "; it is not acquired from OpenGL"
	}
	if o.Kind == model.Kernel && o.Signature() == nil {
		text += "; its source was not found, so nothing is compared with it"
	}
	values := []sym.Expr{o.Size.Expr}
	if state.Escaped {
		values = append(values, o.Symbol.Expr())
	}
	d.add(text, state.Assumed.With(o.Size.Assumed), values...)
	fact := &d.visit.Facts[len(d.visit.Facts)-1]
	fact.Sources = append(fact.Sources, model.Note(o.Created(), "it is created here"))
}

func (d describer) binding(kernel *model.Object, b *model.Binding) {
	name := fmt.Sprintf("argument %d", b.Index)
	if p := kernel.Param(b.Index); p != nil {
		name += " ('" + p.Spelling + "')"
	}
	switch {
	case b.Index < 0:
	case b.Loaded:
		d.value(name, b.Value, b.Object, false)
	case b.Op == nil:
		d.add(name+" differs between the paths that have joined", evidence.Set{})
	default:
		d.add(name+" has a size that is "+d.number(b.Size.Expr), b.Size.Assumed, b.Size.Expr)
	}
}

func (d describer) launch(l *model.Launch) {
	for i, global := range l.Global {
		d.add(fmt.Sprintf("the global size in dimension %d is %s", i, d.number(global)), l.ShapeAssumed, global)
	}
	for i, local := range l.Local {
		d.add(fmt.Sprintf("the local size in dimension %d is %s", i, d.number(local)), evidence.Set{}, local)
	}
	for _, b := range d.c.State(l.Object).Args {
		if b != nil {
			d.binding(l.Object, b)
		}
	}
}
