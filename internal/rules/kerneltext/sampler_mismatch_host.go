package kerneltext

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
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
	if !compiled || l.Kernel.Uncertain || !slices.ContainsFunc(args, isSampler) {
		return
	}
	kernel := m.Unit.Kernel(l.Kernel.Name)
	if kernel == nil {
		return
	}
	for _, b := range args {
		if !isSampler(b) || b.Index >= len(kernel.Params) || b.Object.Sampling.Normalized == nil {
			continue
		}
		given := givenSampler{kernel.Params[b.Index], samplerValue(b.Object.Sampling)}
		if f, ok := misfitOfLaunch(c, m, l, misreadsOf(c, kernel, given)); ok {
			f.Created, f.Notes = b.Object.Created(), append(f.Notes, c.CreatedNote(b.Object), model.Note(b.Op.Span(), "it becomes '%s' here", given.param.Name))
			f.Assumptions = f.Assumptions.With(l.Assumed).With(b.Basis()).With(b.Object.Sampling.Assumed)
			c.Report(f, given)
		}
	}
}

type givenSampler struct {
	param *tree.Var
	value hazard.Sampler
}

// A misread is a read that a kernel's argument does not fit.
type misread struct {
	hazard.Read
	finding        finding.Finding
	hasAlternative bool
}

// knownMisreads spares a loop of launches from having the kernel read again for each.
type knownMisreads struct{ of map[givenSampler][]misread }

func misreadsOf(c *model.Context, kernel *tree.Func, given givenSampler) []misread {
	known := model.Remember[knownMisreads](c)
	found, done := known.of[given]
	if done {
		return found
	}
	reads := hazard.SampledReads(slices.DeleteFunc(tree.Reachable(kernel), func(f *tree.Func) bool { return f.Body == nil }))
	for _, read := range reads {
		i := slices.IndexFunc(read.Samplers, func(e tree.Expr) bool { return tree.Root(e) == given.param })
		if i < 0 {
			continue
		}
		if f, ok := misfit(read, read.Samplers[i], given.value); ok {
			found = append(found, misread{read, f, read.HasAlternative(reads, read.Samplers[i], given.value)})
		}
	}
	if known.of == nil {
		known.of = map[givenSampler][]misread{}
	}
	known.of[given] = found
	return found
}

// misfitOfLaunch leaves out the reads that the launch's other arguments steer the sampler away from.
func misfitOfLaunch(c *model.Context, m *search.Module, l *model.Launch, misreads []misread) (first finding.Finding, found bool) {
	if len(misreads) == 0 {
		return first, false
	}
	a := m.Analyse(&l.Launch)
	if a == nil {
		return first, false
	}
	for _, read := range misreads {
		f := read.finding
		switch certain, made := a.Sampled[read.Call]; {
		case certain && (len(read.Samplers) == 1 || !read.hasAlternative):
		case c.InRun(), read.hasAlternative && (!made || len(read.Samplers) > 1):
			continue
		case read.hasAlternative:
			f.Assumptions = f.Assumptions.With(assumeChosen(read.Read))
		case !made:
			f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.KernelPath, read.Call.At, "some launch with that sampler gets to this read"))
		}
		if found {
			addRelated(&first, f.Span, "nor does it fit this read")
		} else {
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
