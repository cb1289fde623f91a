package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/rules"
)

// preview bridges the wait for a slow check. It analyses only the edited functions, and
// keeps the last check's other findings. It returns nil if that is of no use.
func (c *checker) preview(ctx context.Context, d *page, overlay map[string]string) *pipeline.Result {
	if kind := filetype.Of(d.path); d.checked == nil || d.took < c.Patience || kind != filetype.C && kind != filetype.CPP {
		return nil
	}
	last := d.checked.Checked
	before, _ := last.Files.Read(d.path)
	if before == overlay[d.path] {
		return nil
	}
	change := compare(d.path, before, overlay[d.path])
	checked, err := c.check(ctx, pipeline.Options{Focus: d.path, Edited: change.edited, Overlay: overlay})
	if err != nil || len(checked.Checked.Edited) == 0 {
		return nil
	}
	result := checked.Checked
	// What a comment suppresses, and what is left unanalysed, only the whole check can tell.
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Rule == rules.UnusedSuppression })
	result.Coverage.Gaps = nil
	for _, old := range last.Findings {
		if f, ok := change.carry(old); ok && !decidedWithin(f, result.Edited) {
			result.Findings = append(result.Findings, f)
		}
	}
	for _, gap := range last.Coverage.Gaps {
		if span, ok := change.move(gap.Span); ok {
			result.Coverage.Gaps = append(result.Coverage.Gaps, finding.Gap{Span: span, Cause: gap.Cause, Reason: gap.Reason})
		}
	}
	result.Findings = finding.Sorted(result.Findings)
	return result
}

// decidedWithin reports whether the functions alone tell a finding's whole story,
// so that their analysis would have found it again.
func decidedWithin(f finding.Finding, functions []source.Span) bool {
	outside := func(step finding.Step) bool {
		return !slices.ContainsFunc(functions, func(fn source.Span) bool {
			return fn.File == step.Span.File && fn.Line <= step.Span.Line && step.Span.Line <= fn.EndLine
		})
	}
	return !outside(finding.Step{Span: f.Span}) && !slices.ContainsFunc(f.Notes, outside)
}

// A change is the stretch of lines in which two texts differ.
type change struct {
	edited      source.Span // in the new text, with a line on either side
	first, last int32       // in the old text; last is first-1 if lines were only added
	added       int32
}

func compare(path, before, after string) change {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] {
		head++
	}
	for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	return change{
		edited: source.Span{File: path, Line: int32(max(head, 1)), EndLine: int32(len(now) - tail + 1)},
		first:  int32(head + 1), last: int32(len(old) - tail), added: int32(len(now) - len(old)),
	}
}

// move returns where a span of the old text is now. It fails if the span starts on a changed line.
func (c change) move(span source.Span) (source.Span, bool) {
	if span.File != c.edited.File || span.Line < c.first {
		return span, true
	}
	unchanged := span.Line > c.last
	span.Line, span.EndLine = span.Line+c.added, span.EndLine+c.added
	return span, unchanged
}

func (c change) carry(f finding.Finding) (moved finding.Finding, ok bool) {
	f.Notes = slices.Clone(f.Notes)
	f.Span, ok = c.move(f.Span)
	for i := 0; ok && i < len(f.Notes); i++ {
		f.Notes[i].Span, ok = c.move(f.Notes[i].Span)
	}
	f.Assumptions = f.Assumptions.Map(func(a evidence.Assumption) evidence.Assumption {
		var unchanged bool
		a.Span, unchanged = c.move(a.Span)
		ok = ok && unchanged
		return a
	})
	return f, ok
}
