package observe

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// LineCalls is what the calls from one line did.
type LineCalls struct {
	Calls int
	// Refusal says what the driver answered to the first call that failed.
	Refusal string
	// Pending is true if a transfer or map did not block.
	Pending bool
	// Unguarded is true if OpenCL shared memory with the program in which not every misuse can be seen.
	Unguarded bool
	// Unsized is true if it gave host memory whose size is not known.
	Unsized bool
	// Mappings is how many of its mappings were never unmapped.
	Mappings int
	// Moved and Held are the bytes of the first transfer or map that covered only the start of a buffer, and of that buffer.
	Moved, Held int64
}

func (r *recording) count(call *trace.Call) {
	for site := r.site; site != nil; site = site.Caller {
		calls := r.Lines[LineOf(site.Span)]
		if calls == nil {
			calls = new(LineCalls)
			r.Lines[LineOf(site.Span)] = calls
		}
		calls.Calls++
		calls.Pending = calls.Pending || isPending(call)
		calls.Unguarded = calls.Unguarded || isUnguarded(call)
	}
	if r.Device == "" && call.Status == clapi.CL_SUCCESS {
		r.Device = call.Remark
	}
}

// here returns what is known of the line of the current call.
func (r *recording) here() *LineCalls { return r.Lines[LineOf(r.site.Span)] }

// isPending reports whether a call is a transfer or map that does not block.
func isPending(call *trace.Call) bool {
	blocking := call.Function.Index(clapi.Blocking)
	return blocking >= 0 && call.Args[blocking] == 0
}

func isUnguarded(call *trace.Call) bool {
	f, flags := call.Function, uint64(0)
	if i := f.Index(clapi.Flags); i >= 0 {
		flags = call.Args[i]
	}
	if f.Enqueues && strings.Contains(f.Name, "Map") {
		return !call.Shadowed || flags == clapi.CL_MAP_WRITE_INVALIDATE_REGION
	}
	return f.Name == "clSVMAlloc" || f.Index(clapi.HostPointer) >= 0 && flags&clapi.CL_MEM_USE_HOST_PTR != 0
}

func (r *recording) noteCommand(_ *model.Context, command *model.Command) {
	if len(command.Memory) != 1 || !command.Memory[0].Linear || !command.Memory[0].Offset.Is(0) {
		return
	}
	moved, _ := command.Memory[0].Size.Const()
	held, _ := command.Memory[0].Object.Size.Const()
	if site := r.here(); moved < held && site.Held == 0 {
		site.Moved, site.Held = moved, held
	}
}

func (r *recording) cover(launches []model.LaunchSite) {
	c := &r.Coverage
	files, calls := map[string]bool{}, map[source.Span]bool{}
	for i, event := range r.trace.Events {
		if event.Kind == trace.Enter {
			span := r.siteOf(&r.trace.Events[i]).Span
			files[span.File], calls[span] = true, true
		}
	}
	c.Files, c.Calls, c.CallsAnalysed, c.Launches = len(files), len(calls), len(calls), len(launches)
	for _, launch := range launches {
		if launch.Linked {
			c.LaunchesLinked++
		} else {
			r.gap(finding.KernelBinary, launch.Span, launch.Reason)
		}
	}
	if r.trace.Truncated && r.site != nil {
		r.gap(finding.NotReplayed, r.site.Span, "the trace is full here, so the rest of the run was not watched")
	}
}

func (r *recording) gap(cause finding.Cause, at source.Span, reason string) {
	if gap := (finding.Gap{Span: at, Cause: cause, Reason: reason}); !slices.Contains(r.Coverage.Gaps, gap) {
		r.Coverage.Gaps = append(r.Coverage.Gaps, gap)
	}
}
