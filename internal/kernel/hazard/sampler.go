package hazard

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Sampler is the bits of a sampler_t's initialiser.
type Sampler int64

// The bits, as the CLK_ constants have them in a tree.
const (
	Normalized Sampler = 1
	Repeat     Sampler = 6
	Mirrored   Sampler = 8
	Linear     Sampler = 0x20

	addressing Sampler = 0xe
)

// A Read is a read of an image through a sampler.
type Read struct {
	Func *tree.Func
	Call *tree.BuiltinCall
	// Samplers are the ones that can get here: kernels' parameters, variables and constant expressions.
	Samplers []tree.Expr
	arm      tree.Node
}

// Misfit says how a sampler does not fit the read, and what it should be. Both are empty if it fits.
func (r Read) Misfit(s Sampler) (fault, cure string) {
	whole := r.Call.Args[2].Type().Scalar().IsInteger()
	repeats := s&addressing == Repeat || s&addressing == Mirrored
	switch {
	case s&Linear != 0 && strings.HasSuffix(r.Call.Name, "i"):
		return "filters linearly, which a read of integers cannot", "use the nearest filter"
	case whole && s&Normalized != 0:
		return "takes normalised coordinates, and the read gives integers", "turn normalised coordinates off, or pass floats from 0 to 1"
	case whole && s&Linear != 0:
		return "filters linearly, and the read gives integer coordinates", "use the nearest filter, or pass the pixel's centre as floats"
	case repeats && s&Normalized == 0:
		return "repeats the image, which needs normalised coordinates", "clamp instead, or use normalised floats as coordinates"
	}
	return "", ""
}

// CertainMisfit is the fault of Misfit, if every sampler that can get to the read is known and has one.
func (r Read) CertainMisfit() (fault string) {
	for _, sampler := range r.Samplers {
		value, known := SamplerOf(sampler)
		if fault, _ = r.Misfit(value); !known || fault == "" {
			return ""
		}
	}
	return fault
}

// HasAlternative reports whether the sampler also gets to a read that it fits, under another condition.
// A program that is given its sampler may then be told which of the reads to make.
func (r Read) HasAlternative(reads []Read, sampler tree.Expr, s Sampler) bool {
	return slices.ContainsFunc(reads, func(other Read) bool {
		fault, _ := other.Misfit(s)
		return fault == "" && other.Func == r.Func && other.arm != r.arm && slices.ContainsFunc(other.Samplers, func(e tree.Expr) bool {
			return e == sampler || tree.Root(e) != nil && tree.Root(e) == tree.Root(sampler)
		})
	})
}

// TakesAnother reports whether a sampler that the text gives gets to the read and fits it.
func (r Read) TakesAnother() bool {
	return slices.ContainsFunc(r.Samplers, func(sampler tree.Expr) bool {
		value, known := SamplerOf(sampler)
		fault, _ := r.Misfit(value)
		return known && fault == ""
	})
}

// SamplerOf returns the value of a sampler that the text gives.
func SamplerOf(e tree.Expr) (Sampler, bool) {
	for e = bare(e); e != nil; e = bare(e) {
		ref, ok := e.(*tree.Ref)
		if !ok || ref.T.Kind != tree.Sampler {
			n, ok := tree.IntValue(e)
			return Sampler(n), ok
		}
		if e = ref.Var.Init; ref.Var.Assigned || tree.Root(bare(e)) == ref.Var {
			break
		}
	}
	return 0, false
}

// SampledReads finds the reads through samplers in some functions, among which must be all their callers.
func SampledReads(funcs []*tree.Func) (reads []Read) {
	given := map[*tree.Var][]tree.Expr{}
	for _, f := range funcs {
		InspectLive(f.Body, func(n, arm tree.Node) {
			switch n := n.(type) {
			case *tree.BuiltinCall:
				if n.Family == tree.ImageRead && tree.Sampled(n.Args) {
					reads = append(reads, Read{Func: f, Call: n, arm: arm})
				}
			case *tree.Call:
				for i, param := range n.Func.Params {
					if param.Type.Kind == tree.Sampler {
						given[param] = append(given[param], n.Args[i])
					}
				}
			}
		})
	}
	for i := range reads {
		reads[i].Samplers = samplersBehind(reads[i].Call.Args[1], given, map[*tree.Var]bool{})
	}
	return reads
}

// samplersBehind follows the parameters of helpers to their arguments.
func samplersBehind(e tree.Expr, given map[*tree.Var][]tree.Expr, seen map[*tree.Var]bool) (samplers []tree.Expr) {
	v := tree.Root(bare(e))
	switch {
	case v != nil && seen[v]:
		return nil
	case given[v] == nil:
		seen[v] = true
		return []tree.Expr{bare(e)}
	}
	seen[v] = true
	for _, arg := range given[v] {
		samplers = append(samplers, samplersBehind(arg, given, seen)...)
	}
	return samplers
}
