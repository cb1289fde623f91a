package engine

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

func isOpenCL(name string) bool { return clapi.Lookup(name) != nil }

// tidiesUp reports whether a call is one that error handling makes.
func tidiesUp(name string) bool {
	for _, prefix := range [...]string{"clRelease", "clFinish", "clFlush", "clWait", "clSVMFree", "clEnqueueUnmap", "clEnqueueSVMUnmap", "clGetProgramBuildInfo"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func (m *machine) callOpenCL(n *node, name string, args []value.Value) {
	f := m.frame
	// A failing path is followed through its error handling. Where it rejoins the work, it has nothing more to show.
	if !m.failing {
		m.worked[f.place()] = true
	} else if m.worked[f.place()] && !tidiesUp(name) {
		return
	}
	if len(m.suspects) > 0 {
		m.regs = append(m.regs[:0], args...)
		f.eachLiveAfterCall(func(e sym.Expr) { m.regs = append(m.regs, value.Of(e)) })
		m.checkSuspects()
	}
	m.calls++
	m.progress++
	m.steps += 20
	m.made = nil
	result, known := m.opencl.Call(m, model.Call{Name: name, Args: m.describeArgs(args), Discarded: m.discarded()})
	if !known {
		m.callUnseen(n.last().Call, args, nil)
		m.returned(n)
		return
	}
	n.reached = true
	m.noteLifetime(name, args, result)
	if name == "clCreateKernel" {
		m.kernels[result.Symbol()] = true
	}
	outcomes := slices.DeleteFunc(m.made, func(s *sym.Symbol) bool { return s.Kind != sym.Status && !s.Fallible })
	for _, s := range outcomes {
		if len(outcomes) > 1 {
			m.siblings[s] = outcomes
		}
	}
	m.returned(n, result)
}

func (m *machine) discarded() bool {
	user := m.frame.user()
	if user.instr.Op != ir.Invoke {
		return false
	}
	results := user.instr.Call.Results
	return len(results) > 0 && !slices.ContainsFunc(results, func(r ir.Result) bool { return r.Reg != 0 }) || len(results) == 0 && user == m.frame
}

// describeArgs gives the arguments of the current call their spelling in the user's code.
func (m *machine) describeArgs(values []value.Value) []model.Arg {
	f := m.frame
	args := make([]model.Arg, len(values))
	for i, v := range values {
		m.observe(v.Expr)
		written := &f.instr.Call.Args[i]
		args[i] = model.Arg{Value: v, Type: written.Type}
		if f.fn.Library {
			m.spellFromUser(&args[i])
		} else {
			args[i].Text, args[i].Span, args[i].Editable = written.Text, written.Span, written.Editable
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
	arg.Text, arg.Span, arg.Editable = found.Text, found.Span, found.Editable && direct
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
	if base == nil || e.Size() == 0 || m.blockOf(base) == nil {
		return false
	}
	first, ok := m.contentsOf(m.blockOf(base)).scalarAt(offset, m.PointerSize)
	return ok && first.Equal(e)
}

// observe notes that the model may have an interest in the block behind an address.
func (m *machine) observe(address sym.Expr) {
	if base, _ := address.Base(); base != nil && (base.Kind == sym.Address || m.blockOf(base) != nil) {
		if b := m.blockOf(base); b != nil {
			b.observed = true
		}
	}
}
