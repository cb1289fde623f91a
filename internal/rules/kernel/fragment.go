package kernel

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// checkFragment finds the missing and divergent barriers that a kernel has however its unknown names are filled in.
func checkFragment(completions []search.Completion, k *launch.Kernel) []finding.Finding {
	found := synchronisationFaults(completions[0].Module, k.Name)
	for _, other := range completions[1:] {
		if len(found) == 0 {
			return nil
		}
		also := synchronisationFaults(other.Module, k.Name)
		found = slices.DeleteFunc(found, func(f finding.Finding) bool {
			return !slices.ContainsFunc(also, func(g finding.Finding) bool { return g.Rule == f.Rule && g.Span == f.Span })
		})
	}
	for i := range found {
		found[i].Assumptions = found[i].Assumptions.With(completions[0].Assumed)
	}
	return found
}

func synchronisationFaults(m *search.Module, name string) (found []finding.Finding) {
	i := slices.IndexFunc(m.Kernels(), func(k *launch.Kernel) bool { return k.Name == name })
	if i < 0 {
		return nil
	}
	whole := m.Analyse(m.Alone(m.Kernels()[i]))
	if whole == nil || whole.BreaksOwnArrays {
		return nil
	}
	a := *whole
	a.Prints, a.WideShifts = nil, nil
	a.Faults = slices.DeleteFunc(slices.Clone(a.Faults), func(f search.Fault) bool {
		return f.Kind != interp.Divergence && !f.LacksLocalBarrier()
	})
	for _, c := range insideChecks {
		found = append(found, c.run(&a)...)
	}
	return found
}
