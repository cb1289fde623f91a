package coverage

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A kernelLine identifies a definition. A column can differ between two readings of a string or a macro.
type kernelLine struct {
	name, file string
	line       int32
}

func lineOf(name string, span source.Span) kernelLine { return kernelLine{name, span.File, span.Line} }

// AddComparisons records how far one run has set kernels against their host.
func (c *Counter) AddComparisons(comparisons []model.Comparison) {
	for _, comparison := range comparisons {
		if key := lineOf(comparison.Name, comparison.Span); comparison.Stage > c.kernels[key].Stage {
			c.kernels[key] = comparison
		}
	}
}

// Kernels returns an entry for each definition in the checked paths, and for each other kernel that a host uses.
// Narrowed is true if only the hosts that name a kernel or its file were analysed.
func (c *Counter) Kernels(definitions []*launch.Definition, narrowed bool) (kernels []finding.KernelCoverage) {
	used, listed := map[string]bool{}, map[kernelLine]bool{}
	for key, comparison := range c.kernels {
		if used[key.name], listed[key] = true, true; comparison.Span.IsValid() {
			kernels = append(kernels, finding.KernelCoverage{Name: comparison.Name, Span: comparison.Span, Reason: comparison.Obstacle})
		}
	}
	for _, d := range definitions {
		if key := lineOf(d.Name, d.Span); d.Checked && !listed[key] {
			listed[key] = true
			kernels = append(kernels, finding.KernelCoverage{Name: d.Name, Span: d.Span, Reason: c.whyUnused(used[d.Name], narrowed)})
		}
	}
	slices.SortFunc(kernels, func(a, b finding.KernelCoverage) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Name, b.Name))
	})
	return kernels
}

func (c *Counter) whyUnused(namesakeUsed, narrowed bool) string {
	switch {
	case namesakeUsed:
		return "the host uses another definition of this name; if it builds this one too, give its files and options under [[programs]]"
	case len(c.analysed) == 0 && narrowed:
		return "no C, C++ or Go host of the project is seen to name it or its file"
	case len(c.analysed) == 0:
		return "no host code was checked; check the kernel together with its host"
	}
	return "no host is seen to ask for it by name; check its host too, or declare the function that returns it under [functions]"
}
