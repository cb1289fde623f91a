package kerneltext

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

func checkHostSamplers(c *model.Context, l *model.Launch) {
	m, compiled := l.Module.(*search.Module)
	isSampler := func(b *model.Binding) bool { return b != nil && b.Object != nil && b.Object.Sampling != nil }
	args := c.State(l.Object).Args
	if !compiled || l.Kernel.Uncertain || !slices.ContainsFunc(args, isSampler) || m.Unit.Kernel(l.Kernel.Name) == nil {
		return
	}
	kernel := m.Unit.Kernel(l.Kernel.Name)
	for _, b := range args {
		if !isSampler(b) || b.Index >= len(kernel.Params) || b.Object.Sampling.Normalized == nil {
			continue
		}
		// A loop of launches would otherwise have the kernel read again for each.
		checked, key := model.Remember[checkedSamplers](c), givenSampler{kernel.Params[b.Index], samplerValue(b.Object.Sampling)}
		if checked.fitting[key] {
			continue
		}
		if f, ok := misfitOfArgument(kernel, key); ok {
			f.Created, f.Notes = b.Object.Created(), append(f.Notes, c.CreatedNote(b.Object), model.Note(b.Op.Span(), "it becomes '%s' here", key.param.Name))
			f.Assumptions = f.Assumptions.With(l.Assumed).With(b.Basis()).With(b.Object.Sampling.Assumed)
			c.Report(f, key)
		} else if checked.fitting == nil {
			checked.fitting = map[givenSampler]bool{key: true}
		} else {
			checked.fitting[key] = true
		}
	}
}

type givenSampler struct {
	param *tree.Var
	value hazard.Sampler
}

type checkedSamplers struct{ fitting map[givenSampler]bool }

func misfitOfArgument(kernel *tree.Func, given givenSampler) (first finding.Finding, found bool) {
	reads := hazard.SampledReads(slices.DeleteFunc(tree.Reachable(kernel), func(f *tree.Func) bool { return f.Body == nil }))
	for _, read := range reads {
		i := slices.IndexFunc(read.Samplers, func(e tree.Expr) bool { return tree.Root(e) == given.param })
		if i < 0 {
			continue
		}
		if f, ok := misfit(reads, read, read.Samplers[i], given.value); ok && found {
			addRelated(&first, f.Span, "nor does it fit this read")
		} else if ok {
			first, found = f, true
		}
	}
	return first, found
}

// samplerValue takes a mode that is not known for one that fits every read.
func samplerValue(s *model.Sampling) (value hazard.Sampler) {
	value = map[int64]hazard.Sampler{clapi.CL_ADDRESS_REPEAT: hazard.Repeat, clapi.CL_ADDRESS_MIRRORED_REPEAT: hazard.Mirrored}[s.Addressing]
	if s.Filter == clapi.CL_FILTER_LINEAR {
		value |= hazard.Linear
	}
	if *s.Normalized {
		value |= hazard.Normalized
	}
	return value
}
