package pipeline

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

// setters holds, for each variant of the macros that was analysed, the calls that set each kernel's arguments.
type setters []map[source.Span]map[model.Setter]bool

func (all *setters) addVariant(comparisons []model.Comparison) {
	variant := map[source.Span]map[model.Setter]bool{}
	for _, c := range comparisons {
		if variant[c.Span] == nil {
			variant[c.Span] = map[model.Setter]bool{}
		}
		maps.Copy(variant[c.Span], c.Setters)
	}
	*all = append(*all, variant)
}

// excuses reports whether an argument that a finding misses is set by a call which only some variants have.
func (all setters) excuses(f finding.Finding) bool {
	return slices.ContainsFunc(f.Unset, func(index int) bool { return all.setInSome(f.Kernel, index) })
}

func (all setters) setInSome(kernel source.Span, index int) bool {
	for _, variant := range all {
		for setter := range variant[kernel] {
			lacks := func(other map[source.Span]map[model.Setter]bool) bool {
				return other[kernel] != nil && !slices.ContainsFunc(slices.Collect(maps.Keys(other[kernel])), func(s model.Setter) bool { return s.Call == setter.Call })
			}
			if setter.Index == index && slices.ContainsFunc(all, lacks) {
				return true
			}
		}
	}
	return false
}
