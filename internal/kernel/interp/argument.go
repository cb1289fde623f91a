package interp

import (
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// madeUpReal stands for a floating-point argument that is not known.
const madeUpReal = 0.375

// scalarArg returns a scalar of an argument that is passed by value.
func (a *Arg) scalarArg(t *tree.Type, l leaf) (int64, Taint) {
	field, known := a.Fields[l.offset]
	switch {
	case t.IsInteger():
		return t.Wrap(a.Int), argument | a.Guesses
	case t.Kind == tree.Float && a.Kind == launch.Real:
		return fromFloat(t, a.Real), argument
	case l.t.Kind == tree.Float:
		return fromFloat(l.t, madeUpReal), argument | Data
	case known:
		return l.t.Wrap(field), argument | a.Guesses
	}
	return l.t.Wrap(a.Int), argument | unknown
}

// Bytes returns the memory image of an argument of type t that is passed by value.
func (a *Arg) Bytes(t *tree.Type) []byte {
	data := make([]byte, t.Size)
	for _, l := range appendLeaves(nil, t, 0) {
		bits, _ := a.scalarArg(t, l)
		copy(data[l.offset:], appendBits(nil, encode(l.t, bits), l.t.Size))
	}
	return data
}

func (ot *objectTable) argument(arg *Arg, param *tree.Var) value {
	if o := ot.roots[param]; o != nil {
		var taint Taint
		switch {
		case param.Type.Kind == tree.Unknown:
			taint = unknown
		case arg.Kind == launch.NullBuffer:
			o.Size, o.null = 0, true
		}
		return ot.alu.scalar(ot.alu.constant(o.address(), taint))
	}
	v := ot.alu.filled(param.Type, ot.alu.constant(0, unknown))
	for i, l := range ot.layouts.leaves(param.Type) {
		v[i] = ot.alu.constant(arg.scalarArg(param.Type, l))
	}
	return v
}

// addParams makes the null object, and the objects behind the kernel's parameters.
func (ot *objectTable) addParams() {
	ot.list, ot.roots = []*object{{Memory: Memory{Param: -1, Size: Unbounded}, untracked: true}}, map[*tree.Var]*object{}
	for i, param := range ot.kernel.Func.Params {
		if refers(param.Type) {
			ot.roots[param] = ot.paramObject(i, param)
		}
	}
}

func (ot *objectTable) paramObject(index int, param *tree.Var) *object {
	arg, t := &ot.setup.Args[index], param.Type
	written := ot.kernel.whole.writesTo(param)
	for i, earlier := range ot.kernel.Func.Params[:index] {
		if o := ot.roots[earlier]; o != nil && arg.Object != 0 && ot.setup.Args[i].Object == arg.Object {
			o.params, o.readOnly = append(o.params, index), o.readOnly && !written
			return o
		}
	}
	memory := Memory{Var: param, Param: index, Space: tree.Global, Elem: tree.UcharType, Size: Unbounded}
	if t.Kind == tree.Pointer {
		memory.Space, memory.Elem, memory.Size = t.Target.Space, t.Elem, arg.Size
	}
	o := ot.add(memory)
	o.params, o.readOnly = []int{index}, !written && memory.Space != tree.Local
	return o
}
