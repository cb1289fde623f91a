package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/ir"
)

// A summary is what can be said of a function without running it.
type summary struct {
	callees []*summary // among the units being analysed
	callers []*summary
	plan    *plan
	// opencl is true if it, or a function it calls or takes the address of, calls OpenCL.
	opencl bool
	direct bool // it calls OpenCL itself
	role   role // by the calls that it makes itself, or through a binding
	// ends is true if it may end the program.
	ends bool
	// pure is true if it computes a number from numbers.
	pure   bool
	writes []link
}

// summarise scans a function, and those it calls, once.
func (r *runner) summarise(p *plan) *summary {
	if p.summary != nil {
		return p.summary
	}
	s := &summary{plan: p}
	p.summary = s
	s.pure = !slices.ContainsFunc(p.fn.Params, func(param ir.Param) bool { return param.Type == nil || param.Type.Kind != ir.Int })
	for _, b := range p.fn.Blocks {
		for i := range b.Instrs {
			r.scan(s, b.Instrs[i:])
		}
	}
	if s.opencl || s.direct {
		s.opencl = false // so that the callers in a cycle, which were scanned first, are marked too
		s.markOpenCL()
	}
	return s
}

// scan adds the first of some instructions to a summary.
func (r *runner) scan(s *summary, instrs []ir.Instr) {
	instr, name := &instrs[0], ""
	switch instr.Op {
	case ir.GlobalAddr:
		s.pure = false
		if onlyRead := len(instrs) > 1 && instrs[1].Op == ir.Load && instrs[1].A.Reg == instr.Dst; !onlyRead {
			s.writes = append(s.writes, link{s.plan.unit, instr.Name})
		}
		return
	case ir.Havoc, ir.Unknown:
		// Code that was not understood and is worth a gap must be reached, for the gap to be reported.
		s.pure, s.direct = false, s.direct || instr.Op == ir.Havoc && instr.Name != ""
		return
	case ir.Abort:
		s.ends = true
		return
	case ir.FuncAddr:
		name = instr.Name
	case ir.Invoke:
		name = instr.Call.Func
		s.direct = s.direct || instr.Call.API != ""
		s.role = max(s.role, roleOf(cmp.Or(instr.Call.API, name)))
	default:
		return
	}
	s.pure = s.pure && numberFunction(name) != nil
	s.direct, s.ends = s.direct || isOpenCL(name), s.ends || endsProgram(name)
	if p := r.definition(s.plan.unit, name); p != nil {
		callee := r.summarise(p)
		s.callees, callee.callers = append(s.callees, callee), append(callee.callers, s)
		s.opencl, s.ends = s.opencl || callee.opencl, s.ends || callee.ends && !p.fn.Library
		if p.fn.Library {
			s.role = max(s.role, callee.role)
		}
	}
}

func (s *summary) markOpenCL() {
	if !s.opencl {
		s.opencl = true
		for _, caller := range s.callers {
			caller.markOpenCL()
		}
	}
}

func (r *runner) leadsToOpenCL(p *plan) bool { return r.summarise(p).opencl }

// changedGlobals returns the globals that a function, or one it calls, may change.
func (r *runner) changedGlobals(p *plan) []globalRef {
	if changed, ok := r.changed[p]; ok {
		return changed
	}
	var changed []globalRef
	seen := map[any]bool{}
	var visit func(s *summary)
	visit = func(s *summary) {
		if seen[s] {
			return
		}
		seen[s] = true
		for _, written := range s.writes {
			if unit, g := r.linkGlobal(written.from, written.name); g != nil && !seen[g] && (g.Assigned || unit != written.from) {
				seen[g], changed = true, append(changed, globalRef{unit, g})
			}
		}
		for _, callee := range s.callees {
			visit(callee)
		}
	}
	visit(r.summarise(p))
	r.changed[p] = changed
	return changed
}
