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

const eventDeadlock = "event-deadlock"

// failures are the calls that the driver refused, or that never returned.
type failures struct {
	list        []*failure
	at          map[failureKey]*failure
	invalidated map[subject]*failure
	failed      bool // a call has failed that was no mere question
	// rejected holds what our compiler finds in the programs that the driver would not build.
	rejected []finding.Finding
	deadlock *finding.Finding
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
	call   *trace.Call
	site   *model.Site
	object source.Span // where the program of a build, or the buffer of an unmap, was created
	// ignoredAt is the first later call that failed because of this one.
	ignoredAt *model.Site
	ignoredBy string
}

// followsNull reports whether a call only passes on the NULL of an earlier failure.
func (r *recording) followsNull(call *trace.Call) bool {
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
func (r *recording) follow(cause *failure, call *trace.Call) {
	f := call.Function
	if cause.ignoredAt == nil && f.Ownership != clapi.Releases && f.Index(clapi.InfoName) < 0 {
		cause.ignoredAt, cause.ignoredBy = r.site, f.Name
	}
	r.spoil(cause, call)
}

func (r *recording) spoil(cause *failure, call *trace.Call) {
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
func (r *recording) mend(call *trace.Call) {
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

func (r *recording) fail(call *trace.Call) {
	if outcome := r.op.Status; outcome != nil && call.Returned {
		r.path.Failed(r, outcome)
	} else if r.op.Result != nil && call.Returned {
		r.path.Failed(r, r.op.Result)
	}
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
	if r.at[key] == nil {
		r.at[key] = &failure{call: call, site: r.site}
		r.list = append(r.list, r.at[key])
		if object := r.op.Object("program", "memobj"); object != nil && (isBuild(call.Function) || call.Function.Enqueues) {
			r.at[key].object = object.Created()
		}
	}
	r.spoil(r.at[key], call)
}

// earlierCause returns the failed build or clSetKernelArg for which a call was refused, or nil.
func (r *recording) earlierCause(call *trace.Call) *failure {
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

func (r *recording) noteBuild(_ *model.Context, build *model.Build) {
	if status := r.event.Call.Status; status != clapi.CL_BUILD_PROGRAM_FAILURE && status != clapi.CL_COMPILE_PROGRAM_FAILURE {
		return
	}
	for _, f := range compile.Program(build.Program, r.files).Findings {
		if f.Rule == compile.CompileRule {
			f.Created = build.Object.Created()
			r.rejected = append(r.rejected, f)
		}
	}
}

// noteWait finds the user event that a hung call waits for.
func (r *recording) noteWait(_ *model.Context, op *model.Op, awaited []*model.Command) {
	i := slices.IndexFunc(awaited, (*model.Command).IsUserEvent)
	if r.event.Call.Returned || r.ending != Hung || i < 0 {
		return
	}
	r.deadlock = &finding.Finding{
		Rule: eventDeadlock, Severity: finding.Error, Span: op.Span(), Function: op.Site.Function, Created: awaited[i].Op.Span(),
		Message: op.Display() + " waits for a user event that nothing completes",
		Notes:   append([]finding.Step{model.Note(awaited[i].Op.Span(), "the event is created here")}, model.Callers(op.Site)...),
	}
}
