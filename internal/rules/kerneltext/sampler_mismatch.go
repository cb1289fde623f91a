package kerneltext

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/model"
)

var samplerDoc = rule.Doc{
	ID:      SamplerMismatch,
	Level:   finding.Error,
	Summary: "a sampler or an image's channel type does not fit the read",
	What: "A sampler, from the kernel's text or from the host, filters linearly or takes normalised coordinates in a read with integer " +
		"coordinates, filters linearly in read_imagei or read_imageui, or repeats the image without normalised coordinates. Or the function " +
		"that reads or writes an image is for another channel type than the host gave it. A kernel that chooses among such functions is left alone.",
	Why:      "The values are undefined. One device ignores the mode that does not apply, and another blurs the image, shifts it or returns zeroes.",
	Spec:     "OpenCL C 6.15.15",
	Language: rule.Kernel,
	Bad:      samplerExample("CLK_FILTER_LINEAR"),
	Good:     samplerExample("CLK_FILTER_NEAREST"),

	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func samplerExample(filter string) string {
	return `__constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | ` + filter + `;
__kernel void copy(__read_only image2d_t in, __write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, edge, at));
}`
}

var samplerMismatch = &model.Rule{Doc: samplerDoc, Bound: checkChannels, Launch: checkHostSamplers}

// findSamplerMisfits gives one finding for each sampler of the text that does not fit some read.
func findSamplerMisfits(funcs []*tree.Func) (found []finding.Finding) {
	reads, seen := hazard.SampledReads(funcs), map[any]int{}
	for _, read := range reads {
		for _, sampler := range read.Samplers {
			value, known := hazard.SamplerOf(sampler)
			f, ok := misfit(read, sampler, value)
			if !known || !ok {
				continue
			}
			if own := tree.Root(read.Call.Args[1]); own != nil && own.Param && read.HasAlternative(reads, sampler, value) {
				if read.TakesAnother() {
					continue // a helper that has a read for each of its samplers
				}
				f.Assumptions = f.Assumptions.With(assumeChosen(read))
			}
			var cause any = sampler
			if v := tree.Root(sampler); v != nil {
				cause, f.Notes = v, noteElsewhere(f.Span, v.At, "'%s' is declared here", v.Name)
			}
			if i, again := seen[cause]; again {
				addRelated(&found[i], f.Span, "nor does it fit this read")
			} else {
				seen[cause], found = len(found), append(found, f)
			}
		}
	}
	return found
}

func misfit(read hazard.Read, sampler tree.Expr, value hazard.Sampler) (finding.Finding, bool) {
	fault, cure := read.Misfit(value)
	if fault == "" {
		return finding.Finding{}, false
	}
	name := "its sampler"
	if v := tree.Root(sampler); v != nil {
		name = "sampler '" + v.Name + "'"
	}
	f := finding.Finding{Span: read.Call.At, Message: fmt.Sprintf("what %s gives is undefined, since %s %s", read.Call.Name, name, fault), Help: cure}
	return in(read.Func, samplerDoc, f), true
}

func assumeChosen(read hazard.Read) evidence.Set {
	return evidence.Assume(evidence.Intent, read.Call.At, "this read is made with that sampler, although another that fits it can be chosen")
}
