package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A state is one path, or several that have merged.
type state struct {
	memory  pmap.Map[contents] // by the ID of a block's base; absent while it is as it began
	facts   sym.Facts
	lasting pmap.Map[sym.Symbol] // by ID: the kernels and buffers that were made and not released
	opencl  model.Path
	// regs are the live registers of the node that the state waits at, or the results of a return.
	regs     []value.Value
	suspects []suspect
	owner    *owner

	progress int  // how many OpenCL calls it has made
	failing  bool // it follows the failure of an OpenCL call
	doomed   bool // that call is known to fail
	unseen   bool // code that is not seen has run
}

// An owner marks the contents that one state alone holds, and so may change in place.
type owner struct{ _ byte }

func (s *state) fork() *state {
	twin := *s
	twin.memory, twin.lasting, twin.opencl = s.memory.Fork(), s.lasting.Fork(), s.opencl.Fork()
	twin.regs, twin.suspects = slices.Clone(s.regs), slices.Clone(s.suspects)
	s.owner, twin.owner = new(owner), new(owner)
	return &twin
}

func isHealthy(s *state) bool { return !s.failing }

func isFailing(s *state) bool { return s.failing }
