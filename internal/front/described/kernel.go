package described

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// kernelNamed asks for the kernel that some arguments name.
func (e *expansion) kernelNamed(name, file, options framework.Position) ir.Operand {
	kernel := e.newReg()
	call := e.call(e.Name, ir.NamedKernel, e.textAt(name), e.textAt(file), e.textAt(options))
	call.Results = []ir.Result{{Reg: kernel, Type: e.handle}}
	return ir.R(kernel)
}

func (e *expansion) textAt(p framework.Position) ir.Arg {
	a := e.arg(p)
	if a == nil {
		return e.null()
	}
	arg := e.at.Call.Args[a.At]
	switch {
	case isString(a.Type) && a.InMemory:
		arg.Value = e.load(arg.Value, e.text)
	case a.InMemory:
		arg = e.scalar(a)
	}
	arg.Type, arg.ReadOnly = e.text, true
	return arg
}

// isString reports whether a type is a class that starts with a pointer to its characters.
func isString(t *ir.Type) bool {
	return t.Kind == ir.Struct && t.Container && isCharacter(t.Elem)
}

func isCharacter(t *ir.Type) bool { return t != nil && t.Kind == ir.Int && t.Size == 1 }

// kernel returns the argument that is a kernel, wraps one or names one.
func (e *expansion) kernel(p framework.Position) ir.Arg {
	a := e.arg(p)
	arg := e.passed(a)
	switch t := a.Type; {
	case e.Returns != nil && (p == e.Returns.Name || p == e.Returns.Out || p == framework.This && e.isConstructor()):
		arg.Value, arg.Type = e.returned, e.handle
	case isString(t) || (t.Kind == ir.Pointer || t.Kind == ir.Array) && isCharacter(t.Elem):
		if e.named.Reg == 0 {
			e.named = e.kernelNamed(p, 0, 0)
		}
		arg.Value, arg.Type = e.named, e.handle
	case a.InMemory:
		arg.Type = e.pointerTo(t)
	default:
		arg.Type = t
	}
	return arg
}

func (e *expansion) isConstructor() bool {
	parts := framework.Parts(e.Name)
	return e.This != nil && len(parts) > 1 && parts[len(parts)-1] == parts[len(parts)-2]
}

// deliver puts the kernel where the caller finds it.
func (e *expansion) deliver() {
	out, results := cmp.Or(e.arg(e.Returns.Out), e.Result), e.at.Call.Results
	if out == nil && e.isConstructor() {
		out = e.This
	}
	if out == nil {
		if len(results) > 0 && results[0].Reg != 0 {
			// A register that two instructions set would be either value to the whole-program pass.
			rest := e.code[len(e.code)-1].Call
			rest.Results = append([]ir.Result{{Type: results[0].Type}}, results[1:]...)
			e.emit(ir.Instr{Op: ir.Move, Dst: results[0].Reg, A: e.returned})
		}
		return
	}
	arg, t := e.passed(out), out.Type
	if !out.InMemory {
		t = pointee(t, arg.Type)
	}
	offset, slot := t.KernelSlot()
	e.emit(ir.Instr{Op: ir.Store, A: e.offset(arg.Value, offset), B: e.returned, Type: cmp.Or(slot, e.handle), Name: strings.TrimPrefix(arg.Text, "&")})
}

// pointee returns what the first of some types points to that tells, or nil.
func pointee(pointers ...*ir.Type) *ir.Type {
	for _, t := range pointers {
		if t != nil && (t.Kind == ir.Pointer || t.Kind == ir.Array) && t.Elem != nil && t.Elem.Size > 0 {
			return t.Elem
		}
	}
	return nil
}
