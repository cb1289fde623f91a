package observe

import (
	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/opencl/model"
)

// state returns what the model knows of the object at an address, or nil.
func (r *Recording) state(address uint64) *model.State {
	if h := r.handles[address]; h != nil {
		if object := r.path.Object(h.Expr); object != nil {
			return r.path.State(object)
		}
	}
	return nil
}

// Program returns the text and options of a program's last build, if it was made from source.
func (r *Recording) Program(handle uint64) (clc.Program, bool) {
	state := r.state(handle)
	if state == nil || state.Build == nil {
		return clc.Program{}, false
	}
	return state.Build.Program, state.Build.Program.Source.Known()
}

// IsUnwritten reports whether it is certain that nothing has put data into a buffer, and no finding says so yet.
func (r *Recording) IsUnwritten(handle uint64) bool {
	state := r.state(handle)
	if state == nil || r.extended() || r.hasCallbacks || r.hasUserEvents {
		return false
	}
	root := r.path.State(state.Object.Root())
	return root.Unwritten && root.SkippedBy == nil && !root.ReadUnwritten && root.Object.HostPtr.Is(0)
}
