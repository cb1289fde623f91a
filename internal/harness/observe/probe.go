package observe

import (
	"slices"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A probe is a call that a device may turn down, and that the program then makes in another way.

// A goal is what a call is meant to achieve.
type goal struct {
	what string // a key of probeKinds
	// Of a launch or an argument. A kernel goes by its name if that is known, since a tuner may make it anew.
	kernel  string
	address uint64
	index   uint64
}

const buildGoal, launchGoal, argumentGoal = "build", "launch", "argument"

// A probeKind has the statuses by which a device says "not here", and the rules that explain them.
type probeKind struct {
	statuses []int32
	rules    []string
}

// probeKinds holds the goals that can be probed for. That of a creating call is the type of its object.
var probeKinds = map[string]probeKind{
	"cl_context":       {[]int32{clapi.CL_DEVICE_NOT_FOUND, clapi.CL_DEVICE_NOT_AVAILABLE, clapi.CL_INVALID_PROPERTY}, []string{"invalid-argument"}},
	"cl_command_queue": {[]int32{clapi.CL_INVALID_QUEUE_PROPERTIES, clapi.CL_INVALID_VALUE, clapi.CL_INVALID_OPERATION}, []string{"invalid-argument"}},
	"cl_mem": {statuses: []int32{
		clapi.CL_INVALID_BUFFER_SIZE, clapi.CL_MEM_OBJECT_ALLOCATION_FAILURE, clapi.CL_INVALID_IMAGE_SIZE,
		clapi.CL_IMAGE_FORMAT_NOT_SUPPORTED, clapi.CL_INVALID_OPERATION,
	}},
	"cl_sampler": {statuses: []int32{clapi.CL_INVALID_OPERATION}},
	"cl_program": {statuses: []int32{clapi.CL_INVALID_BINARY, clapi.CL_INVALID_OPERATION}},
	"cl_kernel":  {[]int32{clapi.CL_INVALID_KERNEL_NAME}, []string{"kernel-name"}},
	buildGoal: {[]int32{
		clapi.CL_BUILD_PROGRAM_FAILURE, clapi.CL_COMPILE_PROGRAM_FAILURE, clapi.CL_LINK_PROGRAM_FAILURE, clapi.CL_INVALID_BINARY,
		clapi.CL_INVALID_BUILD_OPTIONS, clapi.CL_INVALID_COMPILER_OPTIONS, clapi.CL_INVALID_LINKER_OPTIONS,
		clapi.CL_COMPILER_NOT_AVAILABLE, clapi.CL_LINKER_NOT_AVAILABLE,
	}, []string{compile.CompileRule, compile.MixedRule, compile.VersionRule, "invalid-argument"}},
	launchGoal:   {[]int32{clapi.CL_INVALID_WORK_GROUP_SIZE, clapi.CL_INVALID_WORK_ITEM_SIZE}, []string{"work-size"}},
	argumentGoal: {[]int32{clapi.CL_INVALID_ARG_SIZE}, []string{"arg-size"}},
}

// An attempt is the latest refused call for a goal, with all the failures that its success would recover.
type attempt struct {
	call     *trace.Call
	failures []*failure
}

func (r *Recording) goalOf(call *trace.Call) goal {
	switch f := call.Function; {
	case isBuild(f) || f.Name == "clLinkProgram":
		return goal{what: buildGoal}
	case isLaunch(f):
		return r.kernelGoal(launchGoal, call.Args[1], 0)
	case f.Name == "clSetKernelArg":
		return r.kernelGoal(argumentGoal, call.Args[0], call.Args[1])
	case f.Ownership == clapi.Creates:
		return goal{what: f.Result.Name}
	}
	return goal{}
}

func (r *Recording) kernelGoal(what string, address, index uint64) goal {
	if kernel := r.now.op.Object("kernel"); kernel != nil && kernel.KernelName != "" {
		return goal{what: what, kernel: kernel.KernelName, index: index}
	}
	return goal{what: what, address: address, index: index}
}

func saysNotHere(kind probeKind, call *trace.Call) bool {
	if size := call.Function.Named("size"); size >= 0 && int64(call.Args[size]) <= 0 {
		return false // no device takes that
	}
	return call.Status == clapi.CL_OUT_OF_RESOURCES || call.Status == clapi.CL_OUT_OF_HOST_MEMORY || slices.Contains(kind.statuses, call.Status)
}

// noteAttempt takes a refused call, which is one of those that a failure stands for.
func (r *Recording) noteAttempt(f *failure, call *trace.Call) {
	g := r.goalOf(call)
	kind, probed := probeKinds[g.what]
	if !probed || !saysNotHere(kind, call) {
		f.final = true
		return
	}
	f.explainers = kind.rules
	// The same launch may be tried twice before it is changed.
	if earlier, ok := r.attempts[g]; ok && g.what == launchGoal && !sameWork(gridOf(earlier.call), gridOf(call)) {
		r.abandon(g)
	}
	a := r.attempts[g]
	if a.call = call; !slices.Contains(a.failures, f) {
		a.failures = append(a.failures, f)
	}
	r.attempts[g] = a
}

// noteSuccess takes a call that worked, and so may be the way out of an attempt.
func (r *Recording) noteSuccess(call *trace.Call) {
	r.noteNullBuffer()
	r.noteAnswerSize(call)
	if len(r.attempts) == 0 {
		return
	}
	g := r.goalOf(call)
	if a, ok := r.attempts[g]; ok && isAnotherWay(g, a.call, call) {
		delete(r.attempts, g)
	}
	r.abandon(g)
	if g.what != launchGoal {
		return
	}
	// The kernel has run with the old values of the arguments that were refused.
	for other := range r.attempts {
		if other.what == argumentGoal && other.kernel == g.kernel && other.address == g.address {
			r.abandon(other)
		}
	}
}

// noteNullBuffer sees the NULL of a failure become a kernel's argument, which no driver refuses.
func (r *Recording) noteNullBuffer() {
	op := r.now.op
	if len(r.invalidated) == 0 || op.Name != "clSetKernelArg" {
		return
	}
	call, kernel := r.event.Call, op.Object("kernel")
	cause := r.invalidated[subject{typeName: model.Memory.Handle()}]
	if n, ok := call.Before.Number(call.Args[3], int64(call.Args[2])); cause == nil || kernel == nil || !ok || n != 0 {
		return
	}
	if p := kernel.Param(int(call.Args[1])); p != nil && (p.Class == launch.GlobalPointer || p.Class == launch.ConstantPointer) {
		cause.used = true
	}
}

func (r *Recording) abandon(g goal) {
	for _, f := range r.attempts[g].failures {
		f.final = true
	}
	delete(r.attempts, g)
}

// isAnotherWay tells a second try from the next round of a loop that has not noticed the failure.
func isAnotherWay(g goal, refused, call *trace.Call) bool {
	switch g.what {
	case launchGoal:
		a, b := gridOf(refused), gridOf(call)
		return a.local != b.local && sameWork(a, b)
	case argumentGoal:
		return refused.Args[2] != call.Args[2]
	}
	return true
}

// A grid is the sizes of a launch. Those that it does not give are 0.
type grid struct{ offset, global, local [3]uint64 }

func gridOf(call *trace.Call) (g grid) {
	f := call.Function
	dims := f.Named("work_dim")
	if dims < 0 {
		return g
	}
	for i := range min(call.Args[dims], 3) {
		entry := func(param string) uint64 {
			n, _ := call.Before.Number(call.Args[f.Named(param)]+i*wordSize, wordSize)
			return n
		}
		g.offset[i], g.global[i], g.local[i] = entry("global_work_offset"), entry("global_work_size"), entry("local_work_size")
	}
	return g
}

// sameWork reports whether two launches can be for the same items, each rounded up to whole groups, or have equally many groups.
func sameWork(a, b grid) bool {
	for i := range a.global {
		x, y := max(a.local[i], 1), max(b.local[i], 1)
		rounded := a.global[i] < b.global[i]+x && b.global[i] < a.global[i]+y
		if !rounded && (x == y || a.global[i]/x != b.global[i]/y) {
			return false
		}
	}
	return a.offset == b.offset
}

// isProbe reports whether each of a failure's calls was a probe that the program recovered from. The attempts must be over.
func (f *failure) isProbe() bool { return !f.final && !f.used && f.ignoredAt == nil }
