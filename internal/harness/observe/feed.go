package observe

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// An openCall is a call from its entry until it is settled.
type openCall struct {
	event   *trace.Event
	place   *place
	entered uint64 // by the clock
	applied bool

	// What applying it has made:
	op      *model.Op // nil if the model was not told of it
	result  sym.Expr
	build   *model.Build
	counted countChange
}

// Feed takes the next event of the process. When it returns, every call that has returned has been judged.
func (r *Recording) Feed(event *trace.Event) {
	r.clock++
	switch event.Kind {
	case trace.Enter:
		r.enter(event)
	case trace.Leave:
		r.leave(event)
	case trace.Unwatched:
		r.gap(finding.Unwatched, r.SiteOf(event).Span, event.Texts[0])
	default:
		r.feedMemory(event)
	}
}

func (r *Recording) enter(event *trace.Event) {
	r.event = event
	r.resume(openCall{event: event, place: r.placeOf(r.SiteOf(event)), entered: r.clock})
	r.leaveFrames()
	r.followThreads(event)
	r.noteReleaseAtExit(event)
	if feedsAtEntry(event.Call.Function) {
		r.apply(event.Call)
	}
	r.open = append(r.open, r.now)
}

// feedsAtEntry reports whether other threads, or a callback, can act on a call's effect before it returns.
func feedsAtEntry(f *clapi.Function) bool {
	return f.Ownership == clapi.Retains || f.Ownership == clapi.Releases || f.Name == "clSetUserEventStatus" || f.Name == "clSVMFree" ||
		f.Status && !f.Enqueues && f.Index(clapi.Callback) >= 0
}

func (r *Recording) leave(event *trace.Event) {
	call := event.Call
	i := len(r.open) - 1
	for i >= 0 && r.open[i].event.Call != call {
		i--
	}
	if i < 0 {
		r.enter(event)
		i = len(r.open) - 1
	}
	r.resume(r.open[i])
	r.open = slices.Delete(r.open, i, i+1)
	r.count(call)
	r.LastCall = r.site.Span
	if isLaunch(call.Function) && call.Status == clapi.CL_SUCCESS {
		r.LaunchesMade, r.LastLaunch = r.LaunchesMade+1, r.site.Span
	}
	switch {
	case r.now.applied:
		r.settle(call)
	case !r.isRepeat(call):
		r.apply(call)
		r.settle(call)
		r.noteForRepeats(call)
	}
}

func (r *Recording) resume(call openCall) {
	r.now, r.event, r.site = call, call.event, call.place.site
}

// apply shows a call to the model, which takes it to work.
func (r *Recording) apply(call *trace.Call) {
	f := call.Function
	r.now.applied = true
	r.stored, r.current, r.args = r.stored[:0], r.current[:0], r.args[:0]
	if !isPureQuery(f) {
		r.changes++
	}
	if r.followsNull(call) {
		return
	}
	for i := range f.Params {
		r.args = append(r.args, r.argument(&f.Params[i], call.Args[i]))
	}
	// A size that the program may have asked for would be another on another machine, so no rule can hold it against one.
	if f.Name == "clGetContextInfo" && call.Status == clapi.CL_SUCCESS && r.handles[call.Args[0]] != nil {
		context := r.handles[call.Args[0]]
		if context.asked {
			r.args[f.Index(clapi.InfoSize)].Expr = r.opaque()
		}
		context.asked = true
	}
	result, _ := r.path.Call(r, model.Call{Name: f.Name, Args: r.args})
	r.now.result = result.Expr
	r.countReference(call)
	if f.Name == "clSVMFree" {
		r.dropRegion(call.Args[1])
	}
	r.hasUserEvents = r.hasUserEvents || f.Name == "clCreateUserEvent"
	r.hasCallbacks = r.hasCallbacks || f.Name == "clSetEventCallback" || f.Name == "clEnqueueNativeKernel"
}

// settle takes the outcome of a call that has been applied.
func (r *Recording) settle(call *trace.Call) {
	if r.now.op == nil {
		return
	}
	refused := call.Returned && call.Status != clapi.CL_SUCCESS
	r.path.Returned(r, r.now.op, refused)
	if refused {
		r.changes++
		r.now.counted.undo()
	}
	if refused || !call.Returned {
		r.fail(call)
		return
	}
	if r.Device == "" {
		r.Device = call.Remark
	}
	r.mend(call)
	r.noteSuccess(call)
	r.takeOutputs(call, r.now.result)
}

func (r *Recording) argument(param *clapi.Param, word uint64) model.Arg {
	switch {
	case word == 0:
		return model.Arg{}
	case param.Role == clapi.Handle:
		return model.Arg{Value: value.Of(r.handle(word))}
	case param.Role == clapi.Callback || param.Role == clapi.UserData:
		return model.Arg{Value: value.Of(r.opaque())}
	case param.Type.Pointers > 0:
		address := r.address(word, param.Role == clapi.HostPointer)
		if param.Role == clapi.HostPointer {
			if block, _, _ := r.Block(address); !block.Size.Known() {
				r.here().Unsized = true
			}
		}
		return model.Arg{Value: value.Of(address)}
	case param.Type.Name == "cl_int":
		return model.Arg{Value: value.Int(int64(int32(word)))}
	}
	return model.Arg{Value: value.Int(int64(word))}
}

func (r *Recording) feedMemory(event *trace.Event) {
	r.changes++
	r.now, r.event = openCall{entered: r.clock}, event
	r.site = r.SiteOf(event)
	r.leaveFrames()
	switch event.Kind {
	case trace.Read, trace.Write, trace.Touch:
		r.access()
	case trace.Free:
		r.free(event.Address, event.Size)
	case trace.Lost:
		if lost := r.regionAt(event.Address); lost != nil && lost.address.Symbol() != nil {
			r.path.Lost(r, model.Loss{Symbol: lost.address.Symbol(), Cause: model.Discarded})
		}
	case trace.Fault:
		if r.site.Function != "" {
			r.Crash = r.site.Span
		}
	}
}
