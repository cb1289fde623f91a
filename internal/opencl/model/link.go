package model

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Link ties a call in the host to the kernel, or the kernel's parameter, that it names.
type Link struct {
	From   source.Span // the whole call
	Kernel *launch.Kernel
	Param  int // -1 for the call that creates the kernel
}

// Links returns the links that were found, in the order of their places.
func (s *Session) Links() []Link {
	return slices.SortedFunc(maps.Keys(s.links), func(a, b Link) int {
		return cmp.Or(source.Compare(a.From, b.From), cmp.Compare(s.links[a], s.links[b]))
	})
}

func (s *Session) link(op *Op, kernel *Object, param int) {
	link := Link{From: op.Span(), Kernel: kernel.Signature(), Param: param}
	if _, seen := s.links[link]; !seen && link.Kernel != nil && param < len(link.Kernel.Params) {
		s.links[link] = len(s.links)
	}
}
