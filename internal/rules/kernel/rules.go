// Package kernel holds the rules that look inside kernels.
package kernel

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A check is a rule that puts what a launch does into words.
type check struct {
	doc  *rule.Doc
	find func(a *search.Analysis) []finding.Finding
}

var (
	insideChecks = []check{
		{&kernelBounds, findBounds}, {&barrierDivergence, findDivergence}, {&barrierFence, findWrongFences},
		{&dataRace, findRaces}, {&uninitLocal, findUninitialised}, {&asyncCopy, findEarlyUses},
		{&misalignedAccess, findMisaligned}, {&mul24Range, findWideFactors}, {&kernelUndefined, findUndefined}, {&spinWait, findWaits},
		{&undefinedText, findUndefinedText},
	}
	dimensionCheck = check{&workDim, findWrongDimensions}
	coverageCheck  = check{&workCoverage, findUncovered}
)

func (c check) run(a *search.Analysis) []finding.Finding {
	if a == nil {
		return nil
	}
	found := c.find(a)
	for i := range found {
		f := &found[i]
		f.Rule, f.Severity = c.doc.ID, cmp.Or(f.Severity, c.doc.Level)
	}
	return found
}

func (c check) runOnNew(l *model.Launch) []finding.Finding {
	if l.Familiar {
		return nil
	}
	return c.run(analyse(&l.Launch))
}

func analyse(l *launch.Launch) *search.Analysis {
	if m, ok := l.Module.(*search.Module); ok && l.Kernel != nil {
		return m.Analyse(l)
	}
	return nil
}

func (c check) hook() *model.Rule {
	return &model.Rule{Doc: *c.doc, Launch: func(ctx *model.Context, l *model.Launch) {
		for _, f := range c.runOnNew(l) {
			report(ctx, l, f)
		}
	}}
}

func report(ctx *model.Context, l *model.Launch, f finding.Finding) {
	if f.Span == l.Span {
		ctx.ReportAt(l.Op.Site, f)
	} else {
		ctx.Report(f)
	}
}

// Rules returns the rules that judge the inside of a kernel at each launch.
func Rules() (rules []*model.Rule) {
	for _, c := range insideChecks {
		rules = append(rules, c.hook())
	}
	return rules
}

// GridRules returns the rules that hold the sizes of a launch against its kernel.
func GridRules() []*model.Rule {
	return []*model.Rule{dimensionCheck.hook(), coverageRule()}
}

// Docs returns the rules of this package that need no launch, and so have no hooks.
func Docs() []rule.Doc { return slices.Clone(compileDocs) }

// checkLaunch applies all rules to one launch.
func checkLaunch(l *launch.Launch) (found []finding.Finding) {
	a := analyse(l)
	for _, c := range slices.Concat(insideChecks, []check{dimensionCheck, coverageCheck}) {
		found = append(found, c.run(a)...)
	}
	return found
}
