package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// An origin is a read of something that was never written. Kernels often compute with such
// values in work-items whose results are dropped, so it is a fault only once the value is used.
type origin struct {
	fault    Fault
	reported bool
}

// newOrigin returns the mark for what a lane has read, or 0 if the user's launch may have written it.
func (m *machine) newOrigin(f Fault, address Taint) int32 {
	f.Kind, f.Taint = Uninitialised, address|m.control()
	if !f.Untouched && f.Taint.Has(anyData|unknown|unsure|ticket) || f.Memory.Var == nil {
		return 0
	}
	m.origins = append(m.origins, origin{fault: f})
	return int32(len(m.origins) - 1)
}

// defined returns the value of a register as a read sees it.
func (m *machine) defined(v value, read tree.Expr, owner *tree.Var) value {
	if !slices.ContainsFunc(v, func(c column) bool { return c.undef != nil }) {
		return v
	}
	out := m.columns.take(len(v))
	for i, c := range v {
		if out[i] = c; c.undef == nil {
			continue
		}
		mark := int32(unset)
		out[i].undef = m.undefs(func(lane int32) int32 {
			if u := c.undefAt(lane); u != unset {
				return u
			}
			if mark == unset {
				out[i].taint |= unknown
				memory := Memory{Var: owner, Param: -1, Elem: read.Type()}
				mark = m.newOrigin(Fault{At: m.event(lane, read), Memory: memory, Untouched: len(c.undef) == 1}, 0)
			}
			return mark
		})
		m.steps += len(m.active)
	}
	return out
}

// markUndefined notes in a loaded column that a lane found an undefined value, or none at all.
func (m *machine) markUndefined(a *access, out *column, lane, mark int32, offset int64, untouched bool) {
	if mark == unset {
		if !out.taint.Has(Data) {
			out.taint |= unknown
		}
		if a.object.doubtful {
			return
		}
		if a.origin == unset {
			f := Fault{At: m.event(lane, a.node), Memory: a.object.Memory, Offset: offset, Untouched: untouched}
			a.origin = m.newOrigin(f, a.address.taint)
		}
		mark = a.origin
	}
	if mark != 0 {
		if out.undef == nil {
			out.undef = make([]int32, len(m.lanes))
		}
		out.undef[lane] = mark
	}
}

// use reports where an undefined value came from, if one steers the kernel or is an address.
func (m *machine) use(c column, by tree.Node) {
	if c.undef != nil {
		m.useAll(value{c}, by)
	}
}

// useAll is use for a value that leaves the kernel. A vector or struct may have parts that nobody needs.
func (m *machine) useAll(v value, by tree.Node) {
	if slices.ContainsFunc(v, func(c column) bool { return c.undef == nil }) {
		return
	}
	for _, lane := range m.active {
		if slices.ContainsFunc(v, func(c column) bool { return c.undefAt(lane) <= 0 }) {
			continue
		}
		o := &m.origins[v[0].undefAt(lane)]
		if o.reported || !o.fault.Untouched && m.control().Has(anyData|unknown|unsure|ticket) {
			continue
		}
		f := o.fault
		f.Related, f.Taint, o.reported = by.Span(), f.Taint|m.control(), true
		m.report(&f)
	}
}
