package driver

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/source"
)

// Lowered is Go code as its front end hands it over.
type Lowered struct {
	Units  []*ir.Unit // the packages to analyse; the linker may give others
	Linker ir.Linker
	Files  []string
	// Calls holds the NameSpan of each OpenCL call site, and Launches those of them that run a kernel.
	Calls, Launches []source.Span
	Gaps            []finding.Gap
	Errors          []error // packages that do not build
}

// checkLowered returns the files that it checked.
func (c *check) checkLowered(code *Lowered) []string {
	if len(code.Units) > 0 {
		c.findings = append(c.findings, c.interpret([][]*ir.Unit{code.Units}, code.Linker)...)
	}
	for _, site := range code.Calls {
		if !c.Config.Excludes(site.File) {
			c.coverage.count(site, slices.Contains(code.Launches, site), func() string {
				return "this OpenCL call was not analysed: no path reaches it"
			})
		}
	}
	c.addGaps(code.Gaps...)
	c.failures = append(c.failures, code.Errors...)
	return code.Files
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
