package kernel

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// checkVariants checks the code that a module's #ifs switch off.
func (r *sourceReport) checkVariants(c *search.Compiler, m *search.Module, branches []*compile.Branch) {
	own, known := len(r.findings), len(r.gaps)
	gaps := c.Variants(m, branches, func(v *search.Variant) {
		found := sourceReport{more: r.more}
		found.checkKernels(c, v.Module, v.Changes, v.KernelBranch() != nil && !v.Forced)
		understood := r.addGaps(v, found.gaps)
		for i := range own {
			if f := &r.findings[i]; len(found.gaps) <= known && isCured(*f, v, found.findings) {
				f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.KernelSwitch, v.Opened[0].Directive, "no build takes this branch, which cures it"))
			}
		}
		for _, f := range found.findings {
			if b := branchAtFault(v, f, understood); b != nil {
				r.addFromBranch(f, v, b)
			}
		}
	})
	r.gaps = append(r.gaps, gaps...)
}

// isCured reports whether a variant only adds code to the function of a finding, and then lacks the finding.
func isCured(f finding.Finding, v *search.Variant, found []finding.Finding) bool {
	holds := func(fn *tree.Func) bool { return fn.Name == f.Function && v.Opened[0].Touches(fn) }
	skipped := func(n finding.Step) bool { return v.Skips(n.Span) }
	return v.Plain && f.Witness != nil && slices.ContainsFunc(v.Unit.Funcs, holds) && !v.Skips(f.Span) && !slices.ContainsFunc(f.Notes, skipped) &&
		!slices.ContainsFunc(found, func(g finding.Finding) bool { return g.Rule == f.Rule && g.Function == f.Function })
}

// addGaps keeps the gaps in the kernels that a variant adds, and reports whether there are none.
func (r *sourceReport) addGaps(v *search.Variant, gaps []finding.Gap) (understood bool) {
	b := v.KernelBranch()
	if b == nil {
		return false
	}
	understood = true
	for _, gap := range gaps {
		inside := v.Opening(gap.Span) != nil
		understood = understood && !inside
		if slices.ContainsFunc(r.gaps, func(old finding.Gap) bool { return old.Span == gap.Span }) {
			continue
		}
		if !inside { // a text has one gap for all its unknown names, at the first
			gap = finding.Gap{Span: b.Directive, Cause: gap.Cause, Reason: "in a build that takes this branch, " + gap.Reason}
		}
		r.gaps = append(r.gaps, gap)
	}
	return understood
}

// branchAtFault returns the opened branch that a finding involves, or nil. The other findings
// were made before, or come from a mixture of switches that nobody may ever build.
func branchAtFault(v *search.Variant, f finding.Finding, understood bool) *compile.Branch {
	b := v.Opening(f.Span)
	if f.Rule == compile.CompileRule {
		// A branch without a kernel may be meant for another compiler, and one with unknown names may lack more.
		if b == nil || !b.HasKernel || !understood || !v.Plain {
			return nil
		}
		return b
	}
	for i := 0; b == nil && i < len(f.Notes); i++ {
		b = v.Opening(f.Notes[i].Span)
	}
	return b
}

func (r *sourceReport) addFromBranch(f finding.Finding, v *search.Variant, b *compile.Branch) {
	if slices.ContainsFunc(r.findings, func(old finding.Finding) bool { return old.Rule == f.Rule && old.Span == f.Span }) {
		return
	}
	f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.KernelBranch, b.Directive, "some build takes this branch"))
	if v.Forced {
		f.Witness, f.Probe = nil, nil
	}
	r.findings = append(r.findings, f)
}
