package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

// longestLog bounds the lines of a build log in a report.
const longestLog = 20

// explain joins the failures to the rules' findings. One that no finding explains is a finding of its own.
func (r *Recording) explain(findings []finding.Finding) []finding.Finding {
	for g := range r.attempts {
		r.abandon(g)
	}
	for _, f := range r.list {
		if f.short != nil && !slices.ContainsFunc(findings, func(found finding.Finding) bool { return f.isShownBy(&found) }) {
			findings = append(findings, *f.short)
		}
	}
	for i := range findings {
		if r.explainsOnlyProbes(&findings[i]) {
			findings[i].Severity = finding.Note
		}
	}
	for _, failure := range r.list {
		step, explained := finding.Step{Span: failure.site.Span, Message: r.outcome(failure.call) + buildLog(failure.call)}, false
		for i := range findings {
			if f := &findings[i]; failure.isShownBy(f) {
				f.Notes, explained = append(slices.Clip(f.Notes), step), true
			}
		}
		switch {
		case explained:
		case failure.call.Returned:
			findings = append(findings, r.callFailed(failure))
		case r.ending == Hung:
			r.Stalled = append(r.Stalled, r.callFailed(failure))
		default:
			r.Unfinished = append(r.Unfinished, r.callFailed(failure))
		}
		if failure.ignoredAt != nil {
			findings = append(findings, r.ignored(failure))
		}
	}
	return findings
}

// explainsOnlyProbes reports whether a finding says why some calls failed, and the program recovered from all of them.
func (r *Recording) explainsOnlyProbes(found *finding.Finding) (explains bool) {
	for _, f := range r.list {
		if !f.isShownBy(found) {
			continue
		}
		if !f.isProbe() {
			return false
		}
		explains = explains || slices.Contains(f.explainers, found.Rule)
	}
	return explains
}

func (r *Recording) outcome(call *trace.Call) string {
	switch name := call.Function.Name; {
	case call.Returned:
		return name + " returned " + clapi.ErrorName(int64(call.Status))
	case r.ending == Hung:
		return name + " did not return in time"
	default:
		return "the program crashed in " + name
	}
}

func (f *failure) isShownBy(found *finding.Finding) bool {
	if slices.Contains(f.objects, found.Created) && (compile.ExplainsFailure(found.Rule) || found.Rule == "kernel-source" || found.Rule == "lost-map-pointer") {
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
	found := finding.Finding{Rule: rule, Severity: level, Message: message, Span: f.site.Span, Function: f.site.Function, Notes: model.Callers(f.site)}
	if len(f.objects) > 0 {
		found.Created = f.objects[0]
	}
	return found
}

func (r *Recording) callFailed(f *failure) finding.Finding {
	found := f.finding(rules.CallFailed, r.levelOf(f), r.outcome(f.call))
	if log := buildLog(f.call); log != "" {
		found.Notes = append([]finding.Step{{Span: f.site.Span, Message: "the build failed" + log}}, found.Notes...)
	}
	return found
}

// levelOf lowers a failure that the program seems to have handled.
func (r *Recording) levelOf(f *failure) finding.Severity {
	foundAnotherDevice := f.call.Status == clapi.CL_DEVICE_NOT_FOUND && r.Device != ""
	unused := f.call.Returned && !f.used && (f.call.Function.Ownership == clapi.Creates || isBuild(f.call.Function))
	switch {
	case f.ignoredAt != nil:
		return finding.Error
	case f.isProbe(), unused && r.ending == Succeeded, isQuestion(f.call) && (r.ending == Succeeded || foundAnotherDevice):
		return finding.Note
	case r.ending == Succeeded:
		return finding.Warning
	}
	return finding.Error
}

func (r *Recording) ignored(f *failure) finding.Finding {
	found := f.finding(rules.UncheckedError, finding.Warning, r.outcome(f.call)+", and the program went on as if it had worked")
	found.Notes = append(found.Notes, finding.Step{Span: f.ignoredAt.Span, Message: fmt.Sprintf("%s fails here because of that", f.ignoredBy)})
	found.Help = "test the status, and stop or recover"
	return found
}
