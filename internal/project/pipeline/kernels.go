package pipeline

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/kernel/search"
	kernelrules "github.com/cllint/cllint/internal/rules/kernel"
)

func (a *analyser) startCompiler(kernels, nearby []string) {
	known := slices.Concat(kernels, nearby)
	slices.Sort(known)
	a.compiler = search.NewCompiler(search.Config{
		Context: a.ws.Context, Reader: a.ws.Files, Options: a.ws.Config.KernelOptions, Dir: a.ws.Root, Files: slices.Compact(known),
		Only: slices.DeleteFunc(append([]string{}, kernels...), func(path string) bool { return !a.ws.InFocus(path) }),
	})
}

// checkKernels checks what no launch has covered, now that all hosts have said how they build their kernels.
func (c *check) checkKernels() {
	if c.ws.Context.Err() != nil {
		return
	}
	c.ws.Progress("checking kernels", 0, 1)
	c.ws.Guard(c.ws.Root, func() {
		findings, gaps := kernelrules.CheckSources(c.compiler)
		c.raise(findings)
		c.ws.AddGaps(gaps...)
	})
}

// reportUnbuilt adds those of the gaps whose files have no part in any program that a host has built.
func (c *check) reportUnbuilt(gaps []finding.Gap) {
	if len(gaps) == 0 {
		return
	}
	built := map[string]bool{}
	for _, m := range c.compiler.Built() {
		for _, path := range m.Files {
			built[path] = true
		}
	}
	c.ws.AddGaps(slices.DeleteFunc(gaps, func(gap finding.Gap) bool { return built[gap.Span.File] })...)
}
