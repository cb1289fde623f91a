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
	pure bool
	// writes names the globals that it may change itself. It is nil until it is asked for.
	writes []string
}

// summarise scans a function, and those it calls, once.
func (r *runner) summarise(p *plan) *summary {
	if p.summary != nil {
		return p.summary
	}
	s := &summary{plan: p}
	p.summary = s
	s.pure = !slices.ContainsFunc(p.fn.Params, func(param ir.Param) bool { return param.Type == nil || param.Type.Kind != ir.Int })
	for instr := range p.fn.Instrs() {
		r.scan(s, instr)
	}
	if s.opencl || s.direct {
		s.opencl = false // so that the callers in a cycle, which were scanned first, are marked too
		s.markOpenCL()
	}
	return s
}

func (r *runner) scan(s *summary, instr *ir.Instr) {
	switch instr.Op {
	case ir.GlobalAddr, ir.Unknown:
		s.pure = false
	case ir.Havoc:
		// Code that was not understood and is worth a gap must be reached, for the gap to be reported.
		s.pure, s.direct = false, s.direct || instr.Name != ""
	case ir.Abort:
		s.ends = true
	case ir.FuncAddr:
		r.scanCallee(s, instr.Name)
	case ir.Invoke:
		s.direct = s.direct || instr.Call.API != ""
		s.role = max(s.role, roleOf(cmp.Or(instr.Call.API, instr.Call.Func)))
		r.scanCallee(s, instr.Call.Func)
	}
}

func (r *runner) scanCallee(s *summary, name string) {
	s.pure = s.pure && numberFunction(name) != nil
	s.direct = s.direct || isOpenCL(name)
	s.ends = s.ends || endsProgram(name)
	p := r.definition(s.plan.unit, name)
	if p == nil {
		return
	}
	callee := r.summarise(p)
	s.callees, callee.callers = append(s.callees, callee), append(callee.callers, s)
	s.opencl = s.opencl || callee.opencl
	if p.fn.Library {
		s.role = max(s.role, callee.role)
	} else {
		s.ends = s.ends || callee.ends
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
		if s.writes == nil {
			s.writes = writtenGlobals(s.plan.fn)
		}
		for _, name := range s.writes {
			if unit, g := r.linkGlobal(s.plan.unit, name); g != nil && !seen[g] && (g.Assigned || unit != s.plan.unit) {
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

// writtenGlobals returns the globals whose addresses a function uses for more than reading.
func writtenGlobals(fn *ir.Func) []string {
	written := []string{}
	pointsInto := map[ir.Reg]string{}
	for instr := range fn.Instrs() {
		switch name := pointsInto[instr.A.Reg]; {
		case instr.Op == ir.GlobalAddr:
			pointsInto[instr.Dst] = instr.Name
		case instr.Op == ir.Add && name != "":
			pointsInto[instr.Dst] = name
		}
	}
	for instr := range fn.Instrs() {
		if instr.Op == ir.Load || instr.Op == ir.Add && pointsInto[instr.Dst] != "" {
			continue
		}
		eachUse(instr, func(reg ir.Reg) {
			if name := pointsInto[reg]; name != "" {
				written = append(written, name)
			}
		})
	}
	return written
}
