package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/base/source"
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

	threading *model.Threading // nil outside a thread run

	scope *scope
	trail *trail   // nil unless the run is traced
	forks []uint64 // the latest by which it differs from paths that it has met, by forkKey
	// lastCall says that an unseen function returns, if the path has done nothing since it called one.
	lastCall evidence.Set

	progress int  // how many OpenCL calls it has made
	failing  bool // it follows the failure of an OpenCL call
	failedAt source.Span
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

// fail makes it a path that follows a failure, which showed at a place.
func (s *state) fail(at source.Span) {
	if !s.failing {
		s.failing, s.failedAt = true, at
	}
}
