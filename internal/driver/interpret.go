package driver

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/engine"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
)

// An outcome is what one run of the engine found.
type outcome struct {
	engine.Result
	findings []finding.Finding
	launches []model.LaunchSite
	links    []model.Link
}

// interpret runs the engine and the rules over each program. Outcomes are joined
// in the programs' order, so that they do not depend on which finishes first.
func (c *check) interpret(programs [][]*ir.Unit, linker ir.Linker) []finding.Finding {
	outcomes := make([]outcome, len(programs))
	c.parallel("analysing", len(programs), func(i int) {
		session := model.NewSession(model.Options{
			Rules: c.rules, Compiler: c.compiler, Files: c.files, CLVersion: c.Config.CLVersion, PointerSize: c.abi.Pointer.Size,
		})
		c.guard(programs[i][0].Path, func() {
			o := &outcomes[i]
			o.Result = engine.Run(c.ctx, programs[i], engine.Options{
				Linker: linker, Files: c.files, NewPath: session.NewPath, PointerSize: c.abi.Pointer.Size,
			})
			o.findings, o.launches, o.links = session.Findings(), session.Launches(), session.Links()
		})
	})
	var findings []finding.Finding
	for _, o := range outcomes {
		findings = append(findings, o.findings...)
		c.links = append(c.links, o.links...)
		c.coverage.add(o)
		c.addGaps(o.Gaps...)
	}
	return findings
}

func (p *project) interpretUnits(v *variant, units []*unit) []finding.Finding {
	units = slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.ir == nil })
	l := newLinker(p, v, units)
	findings := p.interpret(l.programs(units), l)
	for _, u := range units {
		p.coverage.addReached(u)
		p.addGaps(u.gaps...)
	}
	return findings
}

// programs splits units into sets that do not call each other, and so can be analysed at the same time.
func (l *linker) programs(units []*unit) [][]*ir.Unit {
	leader := map[*unit]*unit{}
	find := func(u *unit) *unit {
		for leader[u] != nil {
			u = leader[u]
		}
		return u
	}
	for _, u := range units {
		for callee := range l.callees(u) {
			if a, b := find(u), find(callee); a != b {
				leader[a] = b
			}
		}
	}
	var programs [][]*ir.Unit
	position := map[*unit]int{}
	for _, u := range units {
		i, ok := position[find(u)]
		if !ok {
			i, position[find(u)], programs = len(programs), len(programs), append(programs, nil)
		}
		programs[i] = append(programs[i], u.ir)
	}
	return programs
}

// callees yields the other entry units whose functions u names.
func (l *linker) callees(u *unit) iter.Seq[*unit] {
	return func(yield func(*unit) bool) {
		if len(l.entries) == 1 {
			return
		}
		for _, f := range u.ir.Funcs {
			for instr := range instructions(f) {
				name := instr.Name
				if instr.Op == ir.Invoke {
					name = instr.Call.Func
				} else if instr.Op != ir.FuncAddr {
					continue
				}
				if u.funcs[name] != nil || l.exports[bareName(name)] == nil {
					continue
				}
				if callee := l.nearest(reference{from: u, name: name}, slices.Clone(l.exports[bareName(name)])); callee != nil && !yield(callee) {
					return
				}
			}
		}
	}
}

func instructions(f *ir.Func) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for _, block := range f.Blocks {
			for i := range block.Instrs {
				if !yield(&block.Instrs[i]) {
					return
				}
			}
		}
	}
}
