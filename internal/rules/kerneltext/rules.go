// Package kerneltext holds the rules that read a kernel's typed text, and need not run it.
package kerneltext

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/model"
)

// The rules whose faults a twin can show.
const (
	VectorTruth     = "vector-truth"
	FastMathNaN     = "fast-math-nan"
	SamplerMismatch = "sampler-mismatch"
)

// Rules returns the rules that also need what a host does.
func Rules() []*model.Rule { return []*model.Rule{samplerMismatch, fastMathNaN} }

// Docs returns the rules that have no hooks.
func Docs() []rule.Doc { return []rule.Doc{vectorTruth} }

// Check applies the rules to a program's text.
func Check(m *search.Module) []finding.Finding {
	funcs := m.Unit.Used()
	found := slices.Concat(findVectorTruths(funcs), findSamplerMisfits(funcs))
	for i := range found {
		found[i].Assumptions = found[i].Assumptions.With(m.Program().Assumed)
	}
	return found
}

// in completes a finding of a rule in a function.
func in(function *tree.Func, doc rule.Doc, f finding.Finding) finding.Finding {
	f.Rule, f.Severity, f.Function = doc.ID, cmp.Or(f.Severity, doc.Level), function.Name
	f.Assumptions = f.Assumptions.With(search.TextGuesses(function))
	return f
}

// noteElsewhere returns a note, unless it would be on the line of its finding.
func noteElsewhere(own, at source.Span, format string, args ...any) []finding.Step {
	if !at.IsValid() || at.File == own.File && at.Line == own.Line {
		return nil
	}
	return []finding.Step{{Span: at, Message: fmt.Sprintf(format, args...)}}
}

// maxRelated bounds the notes at further faults that have the same cause as a finding.
const maxRelated = 6

// addRelated makes a fault a note of the finding that has its cause.
func addRelated(f *finding.Finding, at source.Span, format string, args ...any) {
	named := slices.ContainsFunc(f.Notes, func(n finding.Step) bool { return n.Span.File == at.File && n.Span.Line == at.Line })
	if !named && len(f.Notes) < maxRelated {
		f.Notes = append(f.Notes, noteElsewhere(f.Span, at, format, args...)...)
	}
}
