// Package pipeline runs a whole check: it finds the files, takes them through the
// front ends, the engine and the rules, and accounts for what was not analysed.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/device"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/compiledb"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/rules/hostkernel"
	kernelrules "github.com/cllint/cllint/internal/rules/kernel"
)

// Options say how to check.
type Options struct {
	Config *config.Config // nil for the defaults
	// Overlay holds text, by absolute path, that stands in for what is on disk.
	Overlay map[string]string
	// LoadGo lowers the Go packages in some folders. If it is nil, Go files are passed over.
	LoadGo func(ctx context.Context, dirs, tags []string) *Lowered
	// Focus, if set, is the absolute path of the one file whose findings matter. Only what bears on it is analysed.
	Focus string
	// Edited, if valid, narrows the focus to the C or C++ functions that share a line
	// with it. They are analysed without their callers, which is quick but finds less.
	Edited source.Span
	// Cache keeps work from one check to the next, which must have the same Config. It may be nil.
	Cache *Cache
	// Rules, if not nil, take the place of the rules for host code.
	Rules []*model.Rule
	// Inspect is shown each unit before it is interpreted. It may be nil.
	Inspect func(*ir.Unit)
	// Progress is told, from any goroutine, how far a stage has come. It may be nil.
	Progress func(stage string, done, total int)
}

// A Result is a report with what is needed to show it.
type Result struct {
	finding.Report
	// Raised holds the findings as the rules made them, before any was hidden or joined to another.
	Raised []finding.Finding
	// Shown holds the report's findings with one for each launch, as a baseline needs them.
	Shown []finding.Finding
	// Files holds the sources as they were checked.
	Files source.Reader
	// Scope knows which files were read, and which of them are the project's.
	Scope *source.Scope
	// Links lead from the host's calls to the kernels and parameters that they mean.
	Links []model.Link
	// Edited holds the functions that Options.Edited chose.
	Edited []source.Span
	// Failures are the inputs that could not be checked. The rest were.
	Failures []error

	switches []switches
}

// A check is one run over some paths.
type check struct {
	Options
	ctx      context.Context
	folder   string // holds all the paths
	root     string // of the project
	files    *source.Files
	abi      *target.ABI
	database *compiledb.Database // nil for none
	rules    []*model.Rule
	compiler *search.Compiler
	baseline *policy.Baseline // nil for none

	findings []finding.Finding
	coverage coverage
	links    []model.Link
	edited   []source.Span
	failures []error
	switches []switches
	lowered  *Lowered // the Go side

	mu   sync.Mutex // guards gaps, which parallel work adds to
	gaps []finding.Gap
	// inputGaps are those of the gaps that are no sign of OpenCL code.
	inputGaps []finding.Gap
}

// Check analyses the files and folders at paths, or the working folder if there are none.
func Check(ctx context.Context, paths []string, options Options) (*Result, error) {
	c, err := newCheck(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	in, err := c.discover(paths)
	if err != nil {
		return nil, err
	}
	p, err := c.newProject(in)
	if err != nil {
		return nil, err
	}
	strays, unbuilt := p.strayKernels(in.kernels)
	kernels := slices.Concat(in.kernels, strays)
	c.startCompiler(kernels, c.nearbyKernels(in))
	checked := p.checkHosts()
	if c.LoadGo != nil && len(in.goDirs) > 0 {
		c.Progress("loading Go packages", 0, 1)
		checked = append(checked, c.checkLowered(c.LoadGo(ctx, in.goDirs, c.Config.GoTags))...)
	}
	c.reportUnbuilt(unbuilt)
	result := c.finish(append(checked, in.kernels...))
	if c.Focus == "" && len(result.Failures) == 0 && c.analysedNothing(result, kernels) {
		result.Failures = append(result.Failures, errNothingAnalysed)
	}
	return result, ctx.Err()
}

func newCheck(ctx context.Context, paths []string, options Options) (*check, error) {
	c := &check{Options: options, ctx: ctx, folder: CommonFolder(paths), coverage: newCoverage(), lowered: new(Lowered)}
	c.Config = cmp.Or(c.Config, &config.Config{})
	if c.Progress == nil {
		c.Progress = func(string, int, int) {}
	}
	c.root = ProjectRoot(c.folder, absolute("."), c.Config)
	c.files = c.Cache.open(c.root, c.Overlay)
	c.files.Folders, c.files.Scope = c.Config.KernelFolders, c.newScope(paths)
	var err error
	if c.abi, err = target.Lookup(c.Config.Target); err != nil {
		return nil, err
	}
	if c.Config.Baseline != "" {
		if c.baseline, err = policy.LoadBaseline(c.Config.Baseline); err != nil {
			return nil, err
		}
	}
	if c.rules = c.Rules; c.rules == nil {
		c.rules = rules.Hooks()
	}
	if c.Config.DeviceProfile != "" {
		return c, c.addDeviceLimits(c.Config.DeviceProfile)
	}
	return c, nil
}

func (c *check) addDeviceLimits(path string) error {
	text, err := c.files.Read(path)
	if err != nil {
		return err
	}
	profile, err := device.Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	c.rules = append(c.rules, hostkernel.DeviceLimit(profile))
	return nil
}

func (c *check) startCompiler(kernels, nearby []string) {
	known := slices.Concat(kernels, nearby)
	slices.Sort(known)
	c.compiler = search.NewCompiler(search.Config{
		Context: c.ctx, Reader: c.files, Options: c.Config.KernelOptions, Dir: c.root, Files: slices.Compact(known),
		Only: slices.DeleteFunc(append([]string{}, kernels...), func(path string) bool { return !c.inFocus(path) }),
	})
}

// finish checks the kernels, now that all hosts have said how they build them, and makes the result.
func (c *check) finish(checked []string) *Result {
	if c.ctx.Err() == nil {
		c.Progress("checking kernels", 0, 1)
		c.guard(c.root, func() {
			findings, gaps := kernelrules.CheckSources(c.compiler)
			c.findings = append(c.findings, findings...)
			c.addGaps(gaps...)
		})
	}
	result := &Result{Raised: c.findings, Files: c.files, Scope: c.files.Scope, Links: c.links, Edited: c.edited, Failures: c.failures, switches: c.switches}
	covered := c.coverage.total()
	checked = slices.DeleteFunc(checked, func(path string) bool { return !c.inFocus(path) })
	covered.Files = len(checked)
	for _, gap := range c.gaps {
		if !c.Config.Excludes(gap.Span.File) {
			covered.Gaps = append(covered.Gaps, gap)
		}
	}
	covered.Gaps = slices.DeleteFunc(covered.Gaps, func(gap finding.Gap) bool { return c.lowered.isForeign(gap.Span.File) })
	result.Shown = c.withinGoScope(policy.Apply(c.findings, checked, c.Config, c.files))
	if c.baseline != nil {
		result.Shown = c.baseline.Filter(result.Shown, c.files)
	}
	result.Add(finding.Report{Findings: result.Shown, Coverage: covered})
	withhold(&result.Report, result.Scope, c.Config)
	result.Shorten()
	return result
}
