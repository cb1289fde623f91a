package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

// An Origin is a call, anywhere in the program, that can have made an object.
type Origin struct {
	// Calls holds that call and then its callers, as far as they tell it from others.
	Calls []source.Span
	// Place is the one of them that the user thinks of as making the object: for a kernel, that which spells its name.
	Place source.Span
	// Texts are the short strings that those calls are given, which may name a file.
	Texts []string
	// Guessed is true if the object may also come from elsewhere.
	Guessed bool

	Name     string   // of a kernel; it may have holes
	Programs []Origin // of a kernel

	Flags      int64 // of a memory object, if FlagsKnown
	FlagsKnown bool
}

// Result stands for the result of a call where the position of an argument is asked for.
const Result = -1

// madeAt reports whether the calls that led to a site include all those of an origin.
func (o Origin) madeAt(site *Site) bool {
	calls := o.Calls
	for ; site != nil && len(calls) > 0; site = site.Caller {
		if site.Span == calls[0] {
			calls = calls[1:]
		}
	}
	return len(calls) == 0
}

func (s step) originsOf(arg int, kind Kind) []Origin {
	if s.origins == nil {
		return nil
	}
	return s.origins(arg, kind)
}

// identify finds out which kernels a handle can be that was not made on this path.
func (s step) identify(operand *Operand, arg int) {
	o := operand.Object
	if o != nil && o.Made != nil || operand.Is(0) || IsUndefined(operand.Expr) {
		return
	}
	candidates := s.candidatesFrom(s.originsOf(arg, Kernel))
	if len(candidates) == 0 {
		return
	}
	if o != nil && len(o.Candidates) > 0 {
		if slices.ContainsFunc(candidates, func(c Candidate) bool { return o.mayBe(c.Kernel.Name) }) {
			return
		}
		o = nil // one cell of unknown memory has stood for two entries of a table
	}
	if o == nil || o.Kind != Kernel {
		o = s.standIn(operand.Expr, candidates[0].Kernel.Name)
		operand.Object = o
		s.assume(o, operand.Assumed)
	}
	if len(o.Candidates) == 0 {
		o.setCandidates(candidates)
	}
}

type standInKey struct {
	handle uint64
	name   string
}

// standIn returns the object for a handle that is no single symbol, such as a choice between several.
func (s step) standIn(handle sym.Expr, name string) *Object {
	key := standInKey{handle.Hash(), name}
	if s.standIns[key] == nil {
		s.standIns[key] = s.register(&Object{Symbol: s.Symbol(sym.Opaque, ""), Kind: Kernel})
	}
	return s.standIns[key]
}

// traceMemory finds where a memory object comes from that was not made on this path.
func (s step) traceMemory(o *Object, arg int) {
	if o != nil && !s.argumentsOnly && o.Made == nil && o.Kind.IsMemory() && !o.traced {
		o.Origins, o.traced = s.originsOf(arg, Memory), true
	}
}

// MadeWith reports whether all calls that can have made a memory object from outside give it a flag.
func (o *Object) MadeWith(flag int64) bool {
	return len(o.Origins) > 0 && !slices.ContainsFunc(o.Origins, func(origin Origin) bool { return !origin.FlagsKnown || origin.Flags&flag == 0 })
}

// OriginBasis returns what it takes for an object to have no other origins than those that were found.
func (o *Object) OriginBasis() evidence.Set {
	if i := slices.IndexFunc(o.Origins, func(origin Origin) bool { return origin.Guessed }); i >= 0 {
		return evidence.Assume(evidence.SameObject, o.Origins[i].Place, "%s is the object that is created here", o.Name())
	}
	return evidence.Set{}
}

// MayShareCreation reports whether a memory object from outside may be made by the same calls as another object.
func (o *Object) MayShareCreation(other *Object) bool {
	return slices.ContainsFunc(o.Origins, func(origin Origin) bool {
		return other.Made != nil && origin.madeAt(other.Made.Site) || slices.ContainsFunc(other.Origins, func(theirs Origin) bool {
			n := min(len(origin.Calls), len(theirs.Calls))
			return slices.Equal(origin.Calls[:n], theirs.Calls[:n])
		})
	})
}
