package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// observe notes an access to the memory behind a parameter.
func (m *machine) observe(a *access, write bool) {
	o := a.object
	switch {
	case o.Param < 0 || o.Space == tree.Local:
		return
	case m.probe != nil:
		m.probe.see(m, a, write)
		return
	case m.scout != nil && a.t != nil && !o.readOnly:
		m.scout.see(m, a, write)
	}
	if write && !o.written {
		o.firstWrite = m.groupOf(m.active[0]).barriers
	}
	if m.control().Has(mode) {
		return
	}
	if write {
		m.noteWrite(o, a.node)
		return
	}
	for _, param := range o.params {
		if use := &m.out.Uses[param]; use.MayRead && !use.Read.IsValid() {
			use.Read = a.node.Span()
		}
	}
	if !m.out.Uses[o.Param].MayWrite && len(o.params) == 1 || a.t == nil && !o.written {
		m.noteFirstRead(a, m.active[0])
	}
}

func (m *machine) noteWrite(o *object, at tree.Expr) {
	for _, param := range o.params {
		use := &m.out.Uses[param]
		if use.MayWrite && !use.Write.IsValid() {
			use.Write = at.Span()
		}
	}
}

// noteFirstRead notes a read of something that the launch has not written in this run.
func (m *machine) noteFirstRead(a *access, lane int32) {
	o := a.object
	// After a barrier, work-items that are not being run may have written it.
	othersWrote := o.written && m.groupOf(lane).barriers > o.firstWrite
	if o.doubtful || othersWrote || m.probe != nil || a.atomic != plain && !a.updates || m.control().Has(mode|unknown) {
		return
	}
	for _, param := range o.params {
		if use := &m.out.Uses[param]; use.MayRead && !use.ReadFirst.IsValid() {
			use.ReadFirst = a.node.Span()
		}
	}
}

// finishUses takes the stores of a kernel that was not followed to its end to happen.
func (k *Kernel) finishUses(out *Outcome) {
	for i, param := range k.Func.Params {
		use := &out.Uses[i]
		for _, c := range k.whole.changes {
			if out.Unfinished != "" && c.memory && c.root == param && c.at != nil && !use.Write.IsValid() {
				use.Write = c.at.Span()
			}
		}
	}
}
