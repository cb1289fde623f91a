package pipeline

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/workspace"
	"github.com/cllint/cllint/internal/rules/hostkernel"
	kernelrules "github.com/cllint/cllint/internal/rules/kernel"
)

// startCompiler is given the kernel files that are checked, those near them, and the other sources.
func (a *analyser) startCompiler(kernels, nearby []string, hosts func() []string) {
	known := slices.Concat(kernels, nearby)
	slices.Sort(known)
	var programs []search.Program
	for _, p := range a.ws.Config.Programs {
		programs = append(programs, search.Program(p))
	}
	a.compiler = search.NewCompiler(search.Config{
		Context: a.ws.Context, Workers: a.ws.Workers, Reader: a.ws.Files, Options: a.ws.Config.KernelOptions, Dir: a.ws.Root, Files: slices.Compact(known),
		Programs: programs, ProgramsDir: filepath.Dir(a.ws.Config.Path),
		Hosts: hosts, Checked: func(path string) bool { return !slices.Contains(nearby, path) || slices.Contains(kernels, path) },
		Only: slices.DeleteFunc(append([]string{}, kernels...), func(path string) bool { return !a.ws.InFocus(path) }),
	})
}

// hostFiles lists the C, C++ and Go files of a check.
func hostFiles(hosts, goDirs []string) func() []string {
	return func() []string {
		paths := slices.Clone(hosts)
		for _, dir := range goDirs {
			entries, _ := os.ReadDir(dir) // loading the package reports it
			for _, entry := range entries {
				if filetype.Of(entry.Name()) == filetype.Go {
					paths = append(paths, filepath.Join(dir, entry.Name()))
				}
			}
		}
		return paths
	}
}

// buildListed builds the programs that the user has listed and that have a file among those checked.
func (c *check) buildListed(checked []string) {
	for _, program := range c.ws.Config.Programs {
		for _, path := range program.Files {
			if _, err := c.ws.Files.Read(path); err != nil {
				c.ws.AddGaps(workspace.FileGap(c.ws.Config.Path, finding.Unreadable, "a program under [[programs]] was not checked: "+err.Error()))
			}
		}
	}
	c.ws.Guard(c.ws.Root, func() {
		c.compiler.BuildListed(func(path string) bool { return c.ws.InFocus(path) && slices.Contains(checked, path) })
	})
}

// checkKernels checks what no launch has covered, now that all hosts have said how they build their kernels.
func (c *check) checkKernels() {
	if c.ws.Context.Err() != nil {
		return
	}
	c.ws.Progress("checking kernels", 0, 1)
	c.ws.Guard(c.ws.Root, func() {
		findings, gaps := kernelrules.CheckSources(c.compiler, func(l *launch.Launch) []finding.Finding { return hostkernel.CheckFit(c.profile, l) })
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
