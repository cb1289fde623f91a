package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/rules/why"
)

// explainer is the part of a check that the user has asked about one line.
type explainer struct {
	line     source.Span
	recorder *why.Recorder
}

// explain says what became of the findings that lie on the line or have a note there, and what was known at its calls.
func (x explainer) explain(result *Result, settings *config.Config) *finding.Explanation {
	onLine := func(step finding.Step) bool { return x.line.SharesLine(step.Span) }
	raised := finding.Distinct(slices.DeleteFunc(slices.Clone(result.Raised), func(f finding.Finding) bool {
		return !x.line.SharesLine(f.Span) && !slices.ContainsFunc(f.Notes, onLine)
	}))
	report := finding.Report{Findings: raised}
	withhold(&report, result.Scope, settings)
	report.Shorten()

	e := &finding.Explanation{Line: x.line, Calls: x.recorder.Visits()}
	words := wordingOf(result)
	for _, f := range report.Findings {
		f.Severity = policy.Configured(f, settings)
		explained := finding.Explained{Finding: f, Raised: f.Severity}
		explained.Severity, explained.Hidden = fate(f, result.Shown, settings)
		explained.Path = words.path(f.Path)
		e.Findings = append(e.Findings, explained)
	}
	e.Calls = slices.DeleteFunc(e.Calls, func(v finding.Visit) bool { return result.Scope.Outside(v.Span.File) })
	for i, visit := range e.Calls {
		e.Calls[i].Path = words.path(visit.Path)
		for j, fact := range visit.Facts {
			visit.Facts[j].Text = words.scrub(fact.Text)
			for k, step := range fact.Sources {
				fact.Sources[k].Message = words.scrub(step.Message)
			}
		}
	}
	e.Gaps = slices.DeleteFunc(slices.Clone(result.Coverage.Gaps), func(gap finding.Gap) bool { return gap.Span.File != x.line.File })
	return e
}

// fate returns the level of a raised finding and, if a check does not show it, the reason.
func fate(f finding.Finding, shown []finding.Finding, settings *config.Config) (finding.Severity, string) {
	switch level := finding.Judge(f); {
	case slices.ContainsFunc(shown, func(other finding.Finding) bool { return other.Rule == f.Rule && other.Span == f.Span }):
		return level, ""
	case !settings.Enabled(f.Rule):
		return level, "its rule is switched off"
	case settings.Excludes(f.Span.File):
		return level, "its file is excluded"
	case level < settings.Shown():
		return level, "it is below the level that is shown; see it with --level " + level.String()
	default:
		return level, "a suppression comment or the baseline accepts it"
	}
}

// A wording puts an explanation in the user's words, without any from outside the project.
type wording struct {
	scope *source.Scope
	lines *source.Lines
	scrub func(string) string
}

func wordingOf(result *Result) wording {
	return wording{result.Scope, source.NewLines(result.Files), scrubber(result.Scope.Texts())}
}

// path adds to each step the code that it is about.
func (w wording) path(steps []finding.Step) []finding.Step {
	const longest = 80
	steps = slices.Clone(steps)
	for i, step := range steps {
		steps[i].Message = w.scrub(step.Message)
		if code := strings.TrimSpace(w.lines.Line(step.Span.File, step.Span.Line)); i > 0 && code != "" && !w.scope.Outside(step.Span.File) {
			steps[i].Message += fmt.Sprintf(": %.*s", longest, code)
		}
	}
	return steps
}
