package pipeline

import (
	"slices"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/index"
)

// A Purpose says what a check is wanted for.
type Purpose uint8

// The purposes.
const (
	ForFindings   Purpose = iota
	ForEditing            // findings, and a Navigation
	ForNavigating         // only a Navigation, which is quicker
)

// A Navigation is what a check has learnt of how hosts and kernels belong together.
type Navigation struct {
	// Links lead from the hosts' calls to the kernels and parameters that they mean.
	Links []model.Link
	// Programs are those that hosts build, or that the settings list.
	Programs []Program
	// Kernels are all of the project. Only for those in focus are the reasons valid.
	Kernels []finding.KernelCoverage
	Focus   string
	// Includers are the kernel files that may include the file in focus.
	Includers []string
	// InHost is true if host code includes the file in focus.
	InHost bool
}

// A Program is one that is built.
type Program struct {
	clc.Program
	// Files hold some of its text, headers too, and are sorted.
	Files []string
}

func (c *check) navigation(hosts *index.Index) Navigation {
	n := Navigation{Links: c.links, Kernels: c.kernelCoverage(), Focus: c.ws.Focus, Includers: hosts.KernelIncluders(), InHost: c.focusInHost}
	for _, m := range c.compiler.Built() {
		n.Programs = append(n.Programs, Program{m.Program(), m.Files})
	}
	return n
}

func (c *check) kernelCoverage() []finding.KernelCoverage {
	return slices.DeleteFunc(c.coverage.Kernels(c.compiler.Definitions(), c.ws.Focus != ""), func(k finding.KernelCoverage) bool {
		return c.ws.Config.Excludes(k.Span.File) || c.ws.Files.Scope.Outside(k.Span.File) || c.goCode.isForeign(k.Span.File)
	})
}
