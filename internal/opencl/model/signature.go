package model

import (
	"slices"

	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Signature is a parameter list that a kernel object can have.
type Signature struct {
	*launch.Kernel
	Of Candidate
}

// AllSignatures returns those of all the candidates, or none if one has parameters that cannot be listed.
func (o *Object) AllSignatures() []Signature {
	if o.listed == nil && len(o.Candidates) > 0 {
		o.listed = []Signature{}
		for _, c := range o.Candidates {
			own := c.Kernel.Signatures()
			if len(own) == 0 {
				o.listed = o.listed[:0]
				break
			}
			for _, kernel := range own {
				o.listed = append(o.listed, Signature{kernel, c})
			}
		}
	}
	return o.listed
}

// Signatures returns those of a kernel object that suit the arguments which it has, apart from that at one index.
// The host must fit one of them.
func (s *State) Signatures(except int) []Signature {
	all := s.Object.AllSignatures()
	if len(all) < 2 {
		return all
	}
	left := slices.Clone(all)
	for _, b := range s.Args {
		if b == nil || b.Index == except || len(b.Misfits) == 0 {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(left), func(signature Signature) bool { return b.Misfits[signature.Kernel] })
		if len(fitting) > 0 {
			left = fitting
		}
	}
	return left
}
