package observe

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// failures are the calls that the driver refused, or that never returned.
type failures struct {
	list        []*failure
	at          map[failureKey]*failure
	invalidated map[subject]*failure
	failed      bool // a call has failed that was no mere question
	// rejected holds what our compiler finds in the programs that the driver would not build.
	rejected []finding.Finding
	attempts map[goal]attempt // those that have not succeeded yet
	measured map[question]uint64
}

type failureKey struct {
	span   source.Span
	name   string
	status int32
}

// A subject is a handle that a failure has left unusable, or the NULL that it gave for one.
type subject struct {
	typeName string
	address  uint64
}

func subjectOf(call *trace.Call, arg int) subject {
	return subject{typeName: call.Function.Params[arg].Type.Name, address: call.Args[arg]}
}

type failure struct {
	call    *trace.Call
	site    *model.Site
	objects []source.Span // where the programs of a build, or the buffers of an unmap, were created
	// ignoredAt is the first later call that failed because of this one.
	ignoredAt *model.Site
	ignoredBy string
	used      bool // its NULL went to a call that took it
	// final is true if one of its calls was no probe, or was not made up for.
	final      bool
	short      *finding.Finding // see shortAnswer
	explainers []string         // the rules that say why such a probe fails
}

// followsNull reports whether a call only passes on the NULL of an earlier failure.
func (r *Recording) followsNull(call *trace.Call) bool {
	if len(r.invalidated) == 0 {
		return false
	}
	for i, param := range call.Function.Params {
		needsObject := !param.Nullable && (param.Role == clapi.Handle || param.Role == clapi.Mapped)
		if cause := r.invalidated[subject{typeName: param.Type.Name}]; cause != nil && call.Args[i] == 0 && needsObject {
			r.follow(cause, call)
			return true
		}
	}
	return false
}

// follow takes a call for a consequence. Tidying up and asking for a build log are ways to handle a failure.
func (r *Recording) follow(cause *failure, call *trace.Call) {
	f := call.Function
	asksWhy := f.Name == "clGetProgramBuildInfo" || f.Index(clapi.InfoName) >= 0 && call.Args[0] != 0
	if cause.ignoredAt == nil && f.Ownership != clapi.Releases && !asksWhy {
		cause.ignoredAt, cause.ignoredBy = r.site, f.Name
	}
	r.spoil(cause, call)
}

func (r *Recording) spoil(cause *failure, call *trace.Call) {
	switch f := call.Function; {
	case !f.Status:
		r.invalidated[subject{typeName: f.Result.Name}] = cause
	case f.Index(clapi.HandlesOut) >= 0:
		r.invalidated[subject{typeName: f.Params[f.Index(clapi.HandlesOut)].Type.Name}] = cause
	case isBuild(f) || f.Name == "clSetKernelArg":
		r.invalidated[subjectOf(call, 0)] = cause
	}
}

// mend forgets a failed build once the program builds after all.
func (r *Recording) mend(call *trace.Call) {
	if isBuild(call.Function) {
		delete(r.invalidated, subjectOf(call, 0))
	}
}

func isBuild(f *clapi.Function) bool {
	return f.Name == "clBuildProgram" || f.Name == "clCompileProgram"
}

// isQuestion reports whether a failure is the usual way to learn that something is not there.
func isQuestion(call *trace.Call) bool {
	return call.Returned && strings.HasPrefix(call.Function.Name, "clGet")
}

func (r *Recording) fail(call *trace.Call) {
	r.noteRejection(call)
	if !call.Returned && r.ending != Crashed && r.ending != Hung {
		return // another thread ended the process
	}
	r.failed = r.failed || !isQuestion(call)
	if site := r.here(); site.Refusal == "" && call.Returned {
		site.Refusal = r.outcome(call)
	}
	if cause := r.earlierCause(call); cause != nil {
		r.follow(cause, call)
		return
	}
	key := failureKey{span: r.site.Span, name: call.Function.Name, status: call.Status}
	f := r.at[key]
	if f == nil {
		f = &failure{call: call, site: r.site}
		f.short = r.shortAnswer(f)
		r.at[key], r.list = f, append(r.list, f)
	}
	if object := r.now.op.Object("program", "memobj"); object != nil && (isBuild(call.Function) || call.Function.Enqueues) {
		if created := object.Created(); created.IsValid() && !slices.Contains(f.objects, created) {
			f.objects = append(f.objects, created)
		}
	}
	r.noteAttempt(f, call)
	r.spoil(f, call)
}

// earlierCause returns the failed build or clSetKernelArg for which a call was refused, or nil.
func (r *Recording) earlierCause(call *trace.Call) *failure {
	if call.Status != clapi.CL_INVALID_PROGRAM_EXECUTABLE && call.Status != clapi.CL_INVALID_KERNEL_ARGS {
		return nil
	}
	for i, arg := range call.Args {
		if cause := r.invalidated[subjectOf(call, i)]; cause != nil && arg != 0 {
			return cause
		}
	}
	return nil
}

// noteRejection asks our compiler about a program that the driver would not build.
func (r *Recording) noteRejection(call *trace.Call) {
	build := r.now.build
	if build == nil || call.Status != clapi.CL_BUILD_PROGRAM_FAILURE && call.Status != clapi.CL_COMPILE_PROGRAM_FAILURE {
		return
	}
	for _, f := range compile.Program(build.Program, r.files).Findings {
		f.Created = build.Object.Created()
		same := func(other finding.Finding) bool {
			return other.Span == f.Span && other.Message == f.Message && other.Created == f.Created
		}
		if compile.ExplainsFailure(f.Rule) && !slices.ContainsFunc(r.rejected, same) {
			r.rejected = append(r.rejected, f)
		}
	}
}

// forgetFailures clears the address of an object that is gone.
func (r *Recording) forgetFailures(address uint64) {
	if len(r.invalidated) > 0 {
		delete(r.invalidated, subject{model.Program.Handle(), address})
		delete(r.invalidated, subject{model.Kernel.Handle(), address})
	}
}
