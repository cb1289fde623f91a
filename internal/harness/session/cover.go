package session

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/opencl/model"
)

// unmatched are the causes for which a check leaves a launch without its kernel.
var unmatched = []finding.Cause{finding.KernelNotKnown, finding.KernelNotFound, finding.KernelBinary}

// cover credits a check's coverage with the kernels that the run has set against their host.
func (r *run) cover(c finding.Coverage) finding.Coverage {
	c.Gaps = slices.DeleteFunc(slices.Clone(c.Gaps), func(gap finding.Gap) bool {
		closed := slices.Contains(unmatched, gap.Cause) && r.linked[observe.LineOf(gap.Span)]
		if closed {
			c.LaunchesLinked = min(c.LaunchesLinked+1, c.Launches)
		}
		return closed
	})
	c.Kernels = slices.Clone(c.Kernels)
	for _, compared := range r.compared {
		if i := definitionOf(c.Kernels, compared); i >= 0 && compared.Obstacle == "" {
			c.Kernels[i].Reason = ""
		}
	}
	return c
}

// definitionOf returns the index of the kernel that a run launched, or -1. A host that generates
// its text hides where that came from, and then the name serves if only one kernel has it.
func definitionOf(kernels []finding.KernelCoverage, launched model.Comparison) int {
	var namesakes []int
	for i, k := range kernels {
		if k.Name == launched.Name && observe.LineOf(k.Span) == observe.LineOf(launched.Span) {
			return i
		} else if k.Name == launched.Name {
			namesakes = append(namesakes, i)
		}
	}
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	return -1
}
