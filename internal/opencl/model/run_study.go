package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// maxStudied bounds the different launches from one place for which a Run interprets the kernel.
const maxStudied = 16

type studyKey struct {
	route  Route
	kernel *launch.Kernel
	dims   int
}

// A study is what the launches from one place were found to do.
type study struct {
	shapes []uint64
	uses   [][]launch.Use // by shape
	common []launch.Use   // of any further shape
}

// recall gives a launch of a Run its uses, if the kernel need not or may not be interpreted again.
func (r *runState) recall(l *Launch) {
	key := studyKey{l.Op.Site.Route(), l.Kernel, l.Dims}
	s := r.studies[key]
	if s == nil {
		s = new(study)
		r.studies[key] = s
	}
	shape := l.shape()
	switch i := slices.Index(s.shapes, shape); {
	case i >= 0:
		l.uses, l.Familiar = s.uses[i], true
	case len(s.shapes) < maxStudied:
		s.shapes, s.uses = append(s.shapes, shape), append(s.uses, l.Uses())
	default:
		if s.common == nil {
			s.common = commonUses(l, s.uses)
		}
		l.uses, l.Familiar = s.common, true
	}
}

// commonUses returns what a kernel does with arguments that are not known, as far as the launches so far agree.
func commonUses(l *Launch, seen [][]launch.Use) []launch.Use {
	common := slices.Clone(l.Module.Uses(&launch.Launch{Module: l.Module, Kernel: l.Kernel, Args: make([]launch.Arg, len(l.Args))}))
	both := func(a, b source.Span) source.Span {
		if b.IsValid() {
			return a
		}
		return b
	}
	for _, uses := range seen {
		for i, use := range uses {
			c := &common[i]
			c.MayRead, c.MayWrite, c.Conditional = c.MayRead || use.MayRead, c.MayWrite || use.MayWrite, c.Conditional && use.Conditional
			c.Read, c.Write, c.ReadFirst = both(c.Read, use.Read), both(c.Write, use.Write), both(c.ReadFirst, use.ReadFirst)
		}
	}
	return common
}

// shape is a hash of all that the interpreter is told of a launch. Buffers count only by their sizes, and by which are the same.
func (l *Launch) shape() (hash uint64) {
	add := func(n uint64) {
		hash = (hash ^ n) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	addAll := func(list ...sym.Expr) {
		add(uint64(len(list) + 1))
		for _, e := range list {
			add(e.Hash())
		}
	}
	addAll(l.Global...)
	addAll(l.Local...)
	addAll(l.Offset...)
	for i := range l.Args {
		arg, first := &l.Args[i], 0
		for l.Args[first].Object != arg.Object {
			first++
		}
		add(uint64(first)<<8 | uint64(arg.Kind))
		addAll(arg.Value, arg.Size, arg.Extent[0], arg.Extent[1], arg.Extent[2])
	}
	return hash
}
