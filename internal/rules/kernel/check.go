// Package kernel holds the rules that look inside kernels.
package kernel

import (
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/source"
)

// A check is a rule that puts what a launch does into words.
type check struct {
	doc  *rule.Doc
	find func(a *kernel.Analysis) []finding.Finding
}

func insideChecks() []check {
	return []check{
		{&kernelBounds, findBounds}, {&barrierDivergence, findDivergence}, {&barrierFence, findWrongFences},
		{&dataRace, findRaces}, {&uninitLocal, findUninitialised}, {&asyncCopy, findEarlyUses},
	}
}

func gridChecks() []check {
	return []check{{&workDim, findWrongDimensions}, {&workCoverage, findUncovered}}
}

func (c check) run(a *kernel.Analysis) []finding.Finding {
	if a == nil {
		return nil
	}
	found := c.find(a)
	for i := range found {
		f := &found[i]
		if f.Rule = c.doc.ID; f.Severity == 0 || f.Severity > c.doc.Level {
			f.Severity = c.doc.Level
		}
	}
	return found
}

func analyse(l *launch.Launch) *kernel.Analysis {
	if m, ok := l.Module.(*kernel.Module); ok && l.Kernel != nil {
		return m.Analyse(l)
	}
	return nil
}

func (c check) hook() *model.Rule {
	return &model.Rule{Doc: *c.doc, Launch: func(ctx *model.Context, l *model.Launch) {
		for _, f := range c.run(analyse(&l.Launch)) {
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
	for _, c := range insideChecks() {
		rules = append(rules, c.hook())
	}
	return rules
}

// GridRules returns the rules that hold the sizes of a launch against its kernel.
func GridRules() []*model.Rule {
	return []*model.Rule{gridChecks()[0].hook(), coverageRule(gridChecks()[1])}
}

// Docs returns the rules of this package that need no launch, and so have no hooks.
func Docs() []rule.Doc { return []rule.Doc{kernelCompile, vectorLiteral} }

// CheckLaunch applies all rules to one launch.
func CheckLaunch(l *launch.Launch) (found []finding.Finding) {
	a := analyse(l)
	for _, c := range slices.Concat(insideChecks(), gridChecks()) {
		found = append(found, c.run(a)...)
	}
	return found
}

// CheckSources applies the rules to what no launch has covered: the text of each
// program, the kernels that were never launched, and the files that no host built.
// Call it once, after the hosts were analysed.
func CheckSources(c *kernel.Compiler) (found []finding.Finding, gaps []finding.Gap) {
	built, paths := c.Built(), c.Unbuilt()
	launched := launchedKernels(built)
	reports := make([]sourceReport, len(built)+len(paths))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range reports {
		workers.Go(func() error {
			if c.Cancelled() {
				return nil
			}
			if r := &reports[i]; i < len(built) {
				r.guard(built[i].Origin(), func() { r.check(c, built[i], launched) })
			} else {
				path := paths[i-len(built)]
				r.guard(path, func() { r.check(c, c.File(path), nil) })
			}
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
	for _, r := range reports {
		found, gaps = append(found, r.findings...), append(gaps, r.gaps...)
	}
	return found, gaps
}

// launchedKernels returns where the kernels are that some host launches, in whichever build.
func launchedKernels(modules []*kernel.Module) map[source.Span]bool {
	launched := map[source.Span]bool{}
	for _, m := range modules {
		for _, k := range m.Kernels() {
			launched[k.Span] = launched[k.Span] || m.Launched(k)
		}
	}
	return launched
}

// A sourceReport is what one module gives.
type sourceReport struct {
	findings []finding.Finding
	gaps     []finding.Gap
}

func (r *sourceReport) check(c *kernel.Compiler, m *kernel.Module, launched map[source.Span]bool) {
	if m == nil {
		return
	}
	described, wrong := c.Described(m)
	r.findings, r.gaps = slices.Clone(m.Findings), slices.Concat(m.Gaps, wrong)
	for _, l := range described {
		r.findings = append(r.findings, CheckLaunch(l)...)
		if other := l.Module.(*kernel.Module); other != m {
			r.gaps = append(r.gaps, other.Unfinished()...)
		}
	}
	for _, k := range m.Kernels() {
		hasComment := slices.ContainsFunc(described, func(l *launch.Launch) bool { return l.Kernel.Name == k.Name })
		if !hasComment && !launched[k.Span] && !m.Launched(k) {
			r.findings = append(r.findings, CheckLaunch(m.Alone(k))...)
		}
	}
	r.gaps = append(r.gaps, m.Unfinished()...)
	if completions := c.Completions(m); len(completions) > 0 && len(described) == 0 {
		for _, k := range completions[0].Kernels() {
			r.addNew(checkFragment(completions, k))
		}
	}
}

// addNew adds the findings of the rules that have found nothing in that function yet.
func (r *sourceReport) addNew(found []finding.Finding) {
	for _, f := range found {
		if !slices.ContainsFunc(r.findings, func(old finding.Finding) bool { return old.Rule == f.Rule && old.Function == f.Function }) {
			r.findings = append(r.findings, f)
		}
	}
}

// guard turns an internal fault into a gap, so that the other files are still checked.
func (r *sourceReport) guard(path string, work func()) {
	defer func() {
		if fault := recover(); fault != nil {
			r.gaps = append(r.gaps, finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Reason: fmt.Sprintf("internal error: %v", fault)})
		}
	}()
	work()
}
