package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// describeArgs gives the arguments of the current call their spelling in the user's code.
func (m *machine) describeArgs(values []value.Value) []model.Arg {
	f := m.frame
	args := make([]model.Arg, len(values))
	for i, v := range values {
		m.view.observe(v.Expr)
		written := &f.instr.Call.Args[i]
		args[i] = model.Arg{Value: m.premises.pin(v, m.Facts), Type: written.Type}
		if f.fn.Library {
			m.spellFromUser(&args[i])
		} else {
			args[i].Text, args[i].Span, args[i].Editable = written.Text, written.Span, written.Editable
			args[i].Compound, args[i].Form = written.Compound, written.Form
		}
	}
	return args
}

// spellFromUser finds the argument of the user's call that a binding passed on.
func (m *machine) spellFromUser(arg *model.Arg) {
	user := m.frame.user()
	if user.instr.Op != ir.Invoke {
		return
	}
	var found *ir.Arg
	direct := false
	for i := range user.instr.Call.Args {
		written := &user.instr.Call.Args[i]
		v := user.get(written.Value)
		same := v.Equal(arg.Expr) && v.Origin == arg.Origin && sameClass(written.Type, arg.Type)
		if !same && !m.wraps(v.Expr, arg.Expr) {
			continue
		}
		if found != nil && arg.Size() == 0 {
			return // two zeroes: either may be the one
		}
		if found == nil || same && !direct {
			found, direct = written, same
		}
	}
	if found == nil || arg.Is(0) && arg.Origin == nil && arg.Type != nil && arg.Type.Kind == ir.Pointer {
		return
	}
	arg.Text, arg.Span, arg.Editable, arg.Compound = found.Text, found.Span, found.Editable && direct, found.Compound
	arg.Form = found.Form
	// A dependency may do more with the argument than pass it on.
	arg.Editable = arg.Editable && !m.Site().Inside.IsValid()
	if direct && found.Type != nil && found.Type.Kind == ir.Pointer {
		arg.Type = found.Type
	}
}

func sameClass(a, b *ir.Type) bool {
	return a == nil || b == nil || (a.Kind == ir.Int || a.Kind == ir.Bool) == (b.Kind == ir.Int || b.Kind == ir.Bool)
}

// wraps reports whether an address is that of an object whose first word is the value.
func (m *machine) wraps(address, e sym.Expr) bool {
	base, offset := address.Base()
	if base == nil || e.Size() == 0 || m.mem.BlockOf(base) == nil {
		return false
	}
	first, ok := m.mem.ContentsOf(m.mem.BlockOf(base)).ScalarAt(offset, m.mem.PointerSize)
	return ok && first.Equal(e)
}
