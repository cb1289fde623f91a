package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

// Lowered is Go code as its front end hands it over.
type Lowered struct {
	Programs []*front.Program
	// Files are those that were read. Partial are the ones among them of which some code was not analysed.
	Files, Partial []string
	Gaps           []finding.Gap
	Errors         []error // packages that do not build
}

// checkLowered returns the files that it checked.
func (c *check) checkLowered(code *Lowered) []string {
	for _, program := range code.Programs {
		c.checkProgram(program)
	}
	c.lowered = code
	c.addGaps(code.Gaps...)
	c.failures = append(c.failures, code.Errors...)
	return code.Files
}

func (c *check) checkProgram(program *front.Program) {
	c.findings = append(c.findings, c.usersFindings(program, c.interpret([][]*ir.Unit{program.Units}, program.Linker))...)
	for _, site := range program.Calls {
		why := "no path reaches it"
		if c.coverage.reached[start(site)] && slices.Contains(program.Indirect, site) && !c.coverage.analysed[start(site)] {
			why = "the binding makes it in a goroutine or callback"
			delete(c.coverage.reached, start(site))
		}
		if !c.Config.Excludes(site.File) {
			c.coverage.count(site, slices.Contains(program.Launches, site), func() string { return "this OpenCL call was not analysed: " + why })
		}
	}
	c.addGaps(program.Gaps...)
}

// isForeign reports whether a file is only there as a part of a Go dependency, such as a kernel or a vendored C file.
func (l *Lowered) isForeign(path string) bool {
	isOwn := func(p *front.Program) bool {
		return !p.InDependency(path) && slices.ContainsFunc(p.Units, func(u *ir.Unit) bool { return source.Within(path, filepath.Dir(u.Path)) })
	}
	return slices.ContainsFunc(l.Programs, func(p *front.Program) bool { return p.InDependency(path) }) && !slices.ContainsFunc(l.Programs, isOwn)
}

// withinGoScope drops what lies in a dependency, and takes no comment for unused in a file that was analysed in part.
func (c *check) withinGoScope(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return c.lowered.isForeign(f.Span.File) || f.Rule == rules.UnusedSuppression && slices.Contains(c.lowered.Partial, f.Span.File)
	})
}

// CheckPackage checks the one Go package in the absolute folder dir, with its kernel files, as go vet asks.
func CheckPackage(ctx context.Context, dir string, code *Lowered, settings *config.Config) (*Result, error) {
	c, err := newCheck(ctx, []string{dir}, Options{Config: settings})
	if err != nil {
		return nil, err
	}
	kernels := packageKernels(dir, true)
	c.startCompiler(kernels, c.nearbyKernels(&inputs{}))
	return c.finish(slices.Concat(c.checkLowered(code), kernels)), nil
}

// packageKernels returns the kernel files in dir and in the folders under it that are no packages.
func packageKernels(dir string, top bool) []string {
	entries, _ := os.ReadDir(dir) // a kernel that cannot be found shows as a launch that is not matched
	if !top && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return KindOf(e.Name()) == Go }) {
		return nil
	}
	var kernels []string
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case source.Hidden(entry.Name()) || ignoredByGo(entry.Name()):
		case entry.IsDir():
			kernels = append(kernels, packageKernels(path, false)...)
		case KindOf(path) == Kernel:
			kernels = append(kernels, path)
		}
	}
	return kernels
}
