package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A state is one path, or several that have merged.
type state struct {
	memory.Path
	opencl model.Path
	alive  pmap.Map[sym.Symbol] // by ID: the kernels and buffers that were made and not released
	// regs are the live registers of the node that the state waits at, or the results of a return.
	regs    []value.Value
	dropped []droppedCopy

	progress int  // how many OpenCL calls it has made
	failing  bool // it follows the failure of an OpenCL call
	mustFail bool // that call is known to fail
}

func newState(opencl model.Path) *state { return &state{Path: memory.NewPath(), opencl: opencl} }

func (s *state) fork() *state {
	twin := *s
	twin.Path, twin.alive, twin.opencl = s.Fork(), s.alive.Fork(), s.opencl.Fork()
	twin.regs, twin.dropped = slices.Clone(s.regs), slices.Clone(s.dropped)
	return &twin
}

func isHealthy(s *state) bool { return !s.failing }

func isFailing(s *state) bool { return s.failing }
