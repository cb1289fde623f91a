package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/runtime/internal/trace"
)

const eventDeadlock = "event-deadlock"

// longestLog bounds the lines of a build log in a report.
const longestLog = 20

// failures are the calls that the driver refused, or that never returned.
type failures struct {
	list    []*failure
	at      map[failureKey]*failure
	spoiled map[subject]*failure
	failed  bool // a call has failed that was no mere question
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
		if cause := r.spoiled[subject{param.Type.Name, 0}]; cause != nil && call.Args[i] == 0 && !param.Nullable && (param.Role == clapi.Handle || param.Role == clapi.Mapped) {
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
		r.spoiled[subject{f.Result.Name, 0}] = cause
	case f.Index(clapi.HandlesOut) >= 0:
		r.spoiled[subject{f.Params[f.Index(clapi.HandlesOut)].Type.Name, 0}] = cause
	case isBuild(f) || f.Name == "clSetKernelArg":
		r.spoiled[subject{f.Params[0].Type.Name, call.Args[0]}] = cause
	}
}

// mend forgets a failed build once the program builds after all.
func (r *recording) mend(call *trace.Call) {
	if isBuild(call.Function) {
		delete(r.spoiled, subject{"cl_program", call.Args[0]})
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
	if site := r.Sites[LineOf(r.site.Span)]; site.Refusal == "" && call.Returned {
		site.Refusal = r.outcome(call)
	}
	if call.Status == clapi.CL_INVALID_PROGRAM_EXECUTABLE || call.Status == clapi.CL_INVALID_KERNEL_ARGS {
		for i, param := range call.Function.Params {
			if cause := r.spoiled[subject{param.Type.Name, call.Args[i]}]; cause != nil && call.Args[i] != 0 {
				r.follow(cause, call)
				return
			}
		}
	}
	key := failureKey{r.site.Span, call.Function.Name, call.Status}
	if r.at[key] == nil {
		r.at[key] = &failure{call: call, site: r.site}
		r.list = append(r.list, r.at[key])
		if object := r.op.Object("program", "memobj"); object != nil && (isBuild(call.Function) || call.Function.Enqueues) {
			r.at[key].object = object.Created()
		}
	}
	r.spoil(r.at[key], call)
}

func (r *recording) noteBuild(_ *model.Context, build *model.Build) {
	if status := r.event.Call.Status; status != clapi.CL_BUILD_PROGRAM_FAILURE && status != clapi.CL_COMPILE_PROGRAM_FAILURE {
		return
	}
	for _, f := range compile.Program(build.Program, r.files).Findings {
		if f.Created = build.Object.Created(); f.Rule == compile.CompileRule {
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

func (r *recording) outcome(call *trace.Call) string {
	switch name := call.Function.Name; {
	case call.Returned:
		return name + " returned " + clapi.ErrorName(int64(call.Status))
	case r.ending == Hung:
		return name + " did not return in time"
	default:
		return "the program crashed in " + name
	}
}

// explain joins the failures to the rules' findings. One that no finding explains is a finding of its own.
func (r *recording) explain(findings []finding.Finding) []finding.Finding {
	findings = slices.Concat(findings, r.rejected)
	if r.deadlock != nil && r.stuck() {
		findings = append(findings, *r.deadlock)
	}
	for _, failure := range r.list {
		step, explained := finding.Step{Span: failure.site.Span, Message: r.outcome(failure.call) + buildLog(failure.call)}, false
		for i := range findings {
			if f := &findings[i]; failure.isShownBy(f) {
				f.Notes, explained = append(slices.Clip(f.Notes), step), true
			}
		}
		if !explained && failure.call.Returned {
			findings = append(findings, r.callFailed(failure))
		} else if !explained {
			r.Unfinished = append(r.Unfinished, r.callFailed(failure))
		}
		if failure.ignoredAt != nil {
			findings = append(findings, r.ignored(failure))
		}
	}
	return findings
}

// stuck reports whether some user event was never given a status, not even after the hung call began.
func (r *recording) stuck() bool {
	unset := 0
	for _, event := range r.trace.Events {
		switch {
		case event.Kind != trace.Enter:
		case event.Call.Function.Name == "clCreateUserEvent":
			unset++
		case event.Call.Function.Name == "clSetUserEventStatus":
			unset--
		}
	}
	return unset > 0
}

func (f *failure) isShownBy(found *finding.Finding) bool {
	if f.object.IsValid() && found.Created == f.object && slices.Contains([]string{"kernel-source", compile.CompileRule, "lost-map-pointer"}, found.Rule) {
		return true
	}
	return found.Span == f.site.Span && found.Rule != rules.UncheckedError && found.Rule != rules.CallFailed
}

func buildLog(call *trace.Call) string {
	lines := strings.Split(strings.TrimSpace(call.Remark), "\n")
	if lines[0] == "" {
		return ""
	}
	return ", with this log:\n" + strings.Join(lines[:min(len(lines), longestLog)], "\n")
}

func (f *failure) finding(rule string, level finding.Severity, message string) finding.Finding {
	return finding.Finding{
		Rule: rule, Severity: level, Message: message,
		Span: f.site.Span, Function: f.site.Function, Created: f.object, Notes: model.Callers(f.site),
	}
}

func (r *recording) callFailed(f *failure) finding.Finding {
	found := f.finding(rules.CallFailed, finding.Error, r.outcome(f.call))
	if log := buildLog(f.call); log != "" {
		found.Notes = append([]finding.Step{{Span: f.site.Span, Message: "the build failed" + log}}, found.Notes...)
	}
	if r.ending == Succeeded && f.ignoredAt == nil {
		if found.Severity = finding.Warning; isQuestion(f.call) {
			found.Severity = finding.Note
		}
	} else if isQuestion(f.call) && f.ignoredAt == nil && f.call.Status == clapi.CL_DEVICE_NOT_FOUND && r.Device != "" {
		found.Severity = finding.Note // it went on to find another device
	}
	return found
}

func (r *recording) ignored(f *failure) finding.Finding {
	found := f.finding(rules.UncheckedError, finding.Warning, r.outcome(f.call)+", and the program went on as if it had worked")
	found.Notes = append(found.Notes, finding.Step{Span: f.ignoredAt.Span, Message: fmt.Sprintf("%s fails here because of that", f.ignoredBy)})
	found.Help = "test the status, and stop or recover"
	return found
}
