// Package publish converts between the internal types and those of package clccheck, for it and for package harness.
//
// Those two cannot share a function of their own, since it would show an internal type, and this package
// cannot import them. So it names their types by their shapes, which the compiler holds them to.
package publish

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

type (
	options[Severity any] = struct {
		Defines, IncludePaths []string
		Target, CLVersion     string
		Level                 Severity
		Overlay               map[string]string
	}
	report[Finding, Coverage any] interface {
		~struct {
			Findings []Finding
			Coverage Coverage
		}
	}
	publicFinding[Severity, Position, Remark, Assumption, Confirmation any] interface {
		~struct {
			Rule         string
			Severity     Severity
			Message      string
			Start, End   Position
			Function     string
			Notes        []Remark
			Help         string
			Assumptions  []Assumption
			Confirmation *Confirmation
		}
	}
	position interface {
		~struct {
			File         string
			Line, Column int
		}
	}
	remark[Position any] interface {
		~struct {
			Position Position
			Message  string
		}
	}
	assumption[Position any] interface {
		~struct {
			Kind     string
			Position Position
			Message  string
		}
	}
	confirmation[Verdict any] interface {
		~struct {
			Verdict          Verdict
			Device, Evidence string
		}
	}
	coverage[Remark any] interface {
		~struct {
			Files, Calls, CallsAnalysed, Launches, LaunchesLinked int
			Gaps                                                  []Remark
		}
	}
)

// Settings returns the configuration for a folder under a clccheck.Options.
func Settings[O ~options[S], S ~string](given O, folder string) (*config.Config, error) {
	o := options[S](given)
	overrides := config.Overrides{Defines: o.Defines, IncludePaths: o.IncludePaths, Target: o.Target, CLVersion: o.CLVersion, Level: string(o.Level)}
	return overrides.Settings(folder, rules.IDs())
}

// Report returns a report as an R, which is clccheck.Report. The other types follow from it.
func Report[R report[F, C], F publicFinding[S, P, M, A, K], C coverage[M], P position, M remark[P], A assumption[P], K confirmation[V], S, V ~string](r finding.Report) R {
	var findings []F
	for _, f := range r.Findings {
		findings = append(findings, newFinding[F](f))
	}
	var gaps []M
	c := r.Coverage
	for _, gap := range c.Gaps {
		gaps = append(gaps, M{Position: startOf[P](gap.Span), Message: gap.Reason})
	}
	return R{
		Findings: findings,
		Coverage: C{Files: c.Files, Calls: c.Calls, CallsAnalysed: c.CallsAnalysed, Launches: c.Launches, LaunchesLinked: c.LaunchesLinked, Gaps: gaps},
	}
}

func newFinding[F publicFinding[S, P, M, A, K], P position, M remark[P], A assumption[P], K confirmation[V], S, V ~string](f finding.Finding) F {
	var notes []M
	for _, note := range f.Notes {
		notes = append(notes, M{Position: startOf[P](note.Span), Message: note.Message})
	}
	var assumptions []A
	for _, a := range f.Assumptions.All() {
		assumptions = append(assumptions, A{Kind: string(a.Kind), Position: startOf[P](a.Span), Message: a.Message})
	}
	var confirmed *K
	if c := f.Confirmation; c != nil {
		confirmed = &K{Verdict: V(c.Verdict), Device: c.Device, Evidence: c.Evidence}
	}
	span := f.Span.Closed()
	return F{
		Rule: f.Rule, Severity: S(f.Severity.String()), Message: f.Message,
		Start: startOf[P](span), End: P{File: span.File, Line: int(span.EndLine), Column: int(span.EndCol)},
		Function: f.Function, Notes: notes, Help: f.Help, Confirmation: confirmed, Assumptions: assumptions,
	}
}

func startOf[P position](span source.Span) P {
	return P{File: span.File, Line: int(span.Line), Column: int(span.Col)}
}
