package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
)

// A target is what a call calls. If nothing is set, it is unknown.
type target struct {
	plan   *plan
	native *native
	api    string
}

func (r *runner) resolve(from *ir.Unit, name, api string) *target {
	key := link{from, name + "\x00" + api}
	t := r.targets[key]
	if t != nil {
		return t
	}
	t = &target{native: nativeNamed(name)}
	if isOpenCL(name) {
		t.api = name // even if the program defines it, to load the real one
	} else if t.native == nil || t.native.yields {
		if unit, fn := r.Linker.Func(from, name); fn != nil {
			t.plan, t.native = r.planOf(unit, fn), nil
		} else if t.native == nil {
			t.api = api
		}
	}
	r.targets[key] = t
	return t
}

func (m *machine) targetOf(n *node) *target {
	call := n.last().Call
	if call.Func != "" {
		if n.target == nil {
			n.target = m.resolve(m.frame.unit, call.Func, call.API)
		}
		return n.target
	}
	if s := m.frame.get(call.Callee).Symbol(); s != nil {
		if b := m.blockOf(s); b != nil && b.target != nil && *b.target != (target{}) {
			return b.target
		}
	}
	return &target{api: call.API}
}

// definition resolves a name without making the linker load a further unit.
func (r *runner) definition(from *ir.Unit, name string) *plan {
	_, loaded := r.Linker.(*ir.Index)
	if stem, _, _ := strings.Cut(name, "("); name == "" || !loaded && !r.defined[stem] && r.listed[from] {
		return nil
	}
	if !r.listed[from] && nativeNamed(name) != nil {
		return nil
	}
	return r.resolve(from, name, "").plan
}

type globalRef struct {
	unit   *ir.Unit
	global *ir.Global
}

func (r *runner) linkGlobal(from *ir.Unit, name string) (*ir.Unit, *ir.Global) {
	ref, ok := r.globalLinks[link{from, name}]
	if !ok {
		ref.unit, ref.global = r.Linker.Global(from, name)
		r.globalLinks[link{from, name}] = ref
	}
	return ref.unit, ref.global
}

// A link is a name as one unit sees it.
type link struct {
	from *ir.Unit
	name string
}
