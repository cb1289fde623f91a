package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

func (m *machine) invoke(n *node) {
	f, call := m.frame, n.last().Call
	args := make([]value.Value, len(call.Args))
	for i := range call.Args {
		args[i] = f.get(call.Args[i].Value)
	}
	switch t := m.targetOf(n); {
	case t.api != "":
		m.callOpenCL(n, t.api, args)
	case t.native != nil:
		if result, returns := m.callNative(t.native, arguments{args, call}); returns {
			m.returned(n, result)
		}
	case t.plan != nil && m.failing && m.onlyReports(t.plan):
		n.reached = true
		if m.callUnseen(call, args, t.plan); !t.plan.summary.ends {
			m.returned(n)
		}
	case t.plan != nil && m.mayEnter(t.plan):
		n.reached = true
		m.enter(n, t.plan, args)
	default:
		n.reached = n.reached || t.plan != nil
		m.callUnseen(call, args, t.plan)
		if t.plan == nil || !m.neverReturns(t.plan) {
			m.returned(n, m.repeatedAnswer(n, args)...)
		}
	}
}

// repeatedAnswer gives an unseen function that is only asked a question, as in
// "if (isGPU(device))", the same answer each time it is asked in one round of a loop.
func (m *machine) repeatedAnswer(n *node, args []value.Value) []value.Value {
	f, call := m.frame, n.last().Call
	after := &f.nodes[n.next[0]]
	if call.Func == "" || len(call.Results) != 1 || after.last().Op != ir.Branch ||
		slices.ContainsFunc(after.instrs, func(instr ir.Instr) bool { return instr.Op == ir.Store }) {
		return nil
	}
	question := hashText(call.Func)
	for _, arg := range args {
		question = question*31 + arg.Hash()
	}
	for ; f != nil; f = f.caller {
		for _, l := range f.loops {
			question = question*31 + uint64(l.steps+l.rounds<<2) + uint64(l.phase)
		}
	}
	answer, _ := m.remembered(&m.answers, question, 0, call.Results[0].Type)
	return []value.Value{answer}
}

// onlyReports reports whether a function called on a failing path is taken to word
// the error, as a switch over all statuses does, and at most to end the program.
func (m *machine) onlyReports(p *plan) bool {
	const manyBranches = 24
	return !p.fn.IsModel() && len(p.fn.Blocks) > manyBranches && !m.leadsToOpenCL(p)
}

// returned goes on after a call. Results that are not given are unknown.
func (m *machine) returned(n *node, results ...value.Value) {
	f, call := m.frame, n.last().Call
	for i, result := range call.Results {
		if result.Reg == 0 {
			continue
		}
		if i < len(results) {
			f.regs[result.Reg] = results[i]
		} else {
			f.regs[result.Reg] = m.fresh(sym.Opaque, result.Type)
		}
	}
	for _, v := range results {
		m.eachTracked(v.Expr, func(s *sym.Symbol) {
			if m.opencl.Watches(s) {
				m.suspect(model.Loss{Symbol: s, Cause: model.Discarded})
			}
		})
	}
	m.goTo(n.next[0])
}

func (m *machine) enter(n *node, p *plan, args []value.Value) {
	f, splits, calls := m.frame, m.splits, m.calls
	m.splits = 0
	var results []*state
	if p.fn.IsModel() || m.leadsToOpenCL(p) {
		start := m.steps
		results = m.call(p, args)
		p.calls, p.spent = p.calls+1, p.spent+m.steps-start
	} else {
		results = m.callPlain(n.last().Call, p, args)
	}
	m.splits = splits
	f.instr = n.last()
	if len(results) > 1 && !p.fn.IsModel() {
		m.markFailures(results, n.last().Call)
	}
	if p.fn.Dependency && !f.fn.Dependency && m.calls > calls {
		m.indirect[f.user().instr.Call.NameSpan] = p.fn.Name
		m.handBack(p.fn, args, results)
	}
	for _, s := range results {
		m.state = s
		m.returned(n, slices.Clone(s.regs)...)
	}
}
