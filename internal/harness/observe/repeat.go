package observe

import (
	"bytes"
	"slices"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Hot loops are mostly calls that can neither change the model's state nor give a new finding. Those are not shown to it.

// mostValues bounds the values of kernel arguments from one line that the rules are shown.
const mostValues = 256

// mostArguments is more than any device lets a kernel have.
const mostArguments = 256

// A streak is the calls that one place has made since anything else changed the model.
type streak struct {
	calls   []*trace.Call
	changes uint64 // after the last of them
}

// longestStreak has room for all the times of an event.
const longestStreak = 8

// A setting is the call of clSetKernelArg that an argument has its value from.
type setting struct {
	call   *trace.Call
	place  *place
	object *handle // that the value was
	vague  bool    // the model was not shown the value
	block  uint64  // the start of the memory that held the value
}

// isPureQuery reports whether a call leaves the model's state as it is.
func isPureQuery(f *clapi.Function) bool { return f.Name == "clGetEventProfilingInfo" }

// isIdempotent reports whether the third of three such calls in a row tells nothing new. The second may race with the first.
func isIdempotent(call *trace.Call) bool {
	f := call.Function
	return f.Waits || f.Name == "clFlush" || isPureQuery(f) || isLaunch(f) && call.Args[f.Index(clapi.EventOut)] == 0
}

func isLaunch(f *clapi.Function) bool {
	return f.Name == "clEnqueueNDRangeKernel" || f.Name == "clEnqueueTask"
}

func (r *Recording) isRepeat(call *trace.Call) bool {
	if call.Status != clapi.CL_SUCCESS {
		return false
	}
	if call.Function.Name == "clSetKernelArg" {
		return r.setsAgain(call)
	}
	s := &r.now.place.streak
	if s.changes != r.changes {
		return false
	}
	if isPureQuery(call.Function) {
		return slices.ContainsFunc(s.calls, func(earlier *trace.Call) bool { return sameCall(earlier, call) })
	}
	n := len(s.calls)
	return n >= 2 && sameCall(s.calls[n-1], call) && sameCall(s.calls[n-2], call)
}

func (r *Recording) noteForRepeats(call *trace.Call) {
	worked := call.Status == clapi.CL_SUCCESS && r.now.op != nil
	switch s := &r.now.place.streak; {
	case setsArgument(call.Function):
		r.noteSetting(call, worked)
	case worked && isIdempotent(call):
		if !isPureQuery(call.Function) {
			s.changes++ // its own
		}
		if s.changes != r.changes || len(s.calls) == longestStreak {
			s.calls = s.calls[:0]
		}
		s.calls, s.changes = append(s.calls, call), r.changes
	}
}

func setsArgument(f *clapi.Function) bool {
	return f.Name == "clSetKernelArg" || f.Name == "clSetKernelArgSVMPointer"
}

func sameArguments(a, b *trace.Call) bool {
	return a.Function == b.Function && slices.Equal(a.Args, b.Args) && slices.Equal(a.Heap, b.Heap)
}

func sameCall(a, b *trace.Call) bool {
	return sameArguments(a, b) && slices.EqualFunc(a.Before, b.Before, func(x, y trace.Piece) bool {
		return x.Address == y.Address && bytes.Equal(x.Data, y.Data)
	})
}

// isVague reports whether the model gets an unknown number in place of the value of a kernel's argument.
func (r *Recording) isVague(n uint64) bool {
	return n != 0 && r.here().Calls > mostValues && r.handles[n] == nil
}

// valueOf returns what the model takes from the value that clSetKernelArg is given.
func (r *Recording) valueOf(call *trace.Call) (object *handle, vague bool) {
	size, pointer := call.Args[2], call.Args[3]
	if size > wordSize {
		return nil, uint64(len(call.Before.From(pointer))) >= size
	}
	n, ok := call.Before.Number(pointer, int64(size))
	return r.handles[n], ok && r.isVague(n)
}

func (r *Recording) noteSetting(call *trace.Call, worked bool) {
	kernel, index := r.handles[call.Args[0]], call.Args[1]
	if kernel == nil || index >= mostArguments {
		return
	}
	for uint64(len(kernel.settings)) <= index {
		kernel.settings = append(kernel.settings, setting{})
	}
	s := &kernel.settings[index]
	if *s = (setting{}); !worked || call.Function.Name != "clSetKernelArg" {
		return
	}
	s.call, s.place = call, r.now.place
	s.object, s.vague = r.valueOf(call)
	if b, _ := blockOf(r.now.op.Value("arg_value")); b != nil {
		s.block = b.start
	}
}

// setsAgain reports whether a call gives an argument what, for all the model knows, it has.
func (r *Recording) setsAgain(call *trace.Call) bool {
	kernel, index := r.handles[call.Args[0]], call.Args[1]
	if kernel == nil || kernel.references <= 0 || index >= uint64(len(kernel.settings)) {
		return false
	}
	s := &kernel.settings[index]
	// Reading the value can be a fault of its own, if it lies in a mapping or in the memory of a transfer.
	if s.place != r.now.place || r.lent[s.block] != nil || r.regionAt(call.Args[3]) != nil {
		return false
	}
	object, vague := r.valueOf(call)
	if vague && s.vague {
		return sameArguments(s.call, call)
	}
	return object == s.object && (object == nil || object.references > 0) && sameCall(s.call, call)
}
