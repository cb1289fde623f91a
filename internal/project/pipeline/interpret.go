package pipeline

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/engine"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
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
	if c.Inspect != nil {
		for _, unit := range slices.Concat(programs...) {
			c.Inspect(unit)
		}
	}
	outcomes := make([]outcome, len(programs))
	c.parallel("analysing", len(programs), func(i int) {
		pointerSize := c.targetOf(programs[i][0].Path).Pointer.Size
		session := model.NewSession(model.Options{
			Rules: c.rules, Compiler: c.compiler, Files: c.files, CLVersion: c.Config.CLVersion, PointerSize: pointerSize,
		})
		c.guard(programs[i][0].Path, func() {
			o := &outcomes[i]
			o.Result = engine.Run(c.ctx, programs[i], engine.Options{
				Linker: linker, Files: c.files, NewPath: session.NewPath, PointerSize: pointerSize,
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
