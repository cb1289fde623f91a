package kernel

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
)

// maxRelated bounds the notes at further faults that have the same cause as a finding.
const maxRelated = 6

// describe makes the findings for the faults of some kinds. Faults for which sameCause holds become notes of the first of them.
func describe(a *search.Analysis, word func(f search.Fault) finding.Finding, sameCause func(f, g search.Fault) bool, kinds ...interp.Kind) []finding.Finding {
	var found []finding.Finding
	var firsts []search.Fault
	faults := slices.DeleteFunc(slices.Clone(a.Faults), func(f search.Fault) bool { return !slices.Contains(kinds, f.Kind) })
	slices.SortStableFunc(faults, surestFirst)
	for _, f := range faults {
		worded := word(f)
		if i := slices.IndexFunc(firsts, func(first search.Fault) bool { return sameCause(first, f) }); i >= 0 {
			if level(f) > finding.Note || level(firsts[i]) == finding.Note {
				found[i].Notes = addRelated(found[i], worded)
			}
			continue
		}
		worded.Assumptions, worded.Function, worded.Witness = f.Assumed, function(a, f.At), a.Witness(f)
		worded.Notes = append(worded.Notes, callers(f.At)...)
		if f.Memory.Var != nil && f.Memory.Param >= 0 {
			worded.Created = a.Launch.Args[f.Memory.Param].Created
		}
		found, firsts = append(found, worded), append(firsts, f)
	}
	for i, f := range firsts {
		found[i].Notes = append(found[i].Notes, launchNote(a, f.Instance))
		found[i].Notes = slices.DeleteFunc(found[i].Notes, func(n finding.Step) bool { return !n.Span.IsValid() || n.Span == found[i].Span })
	}
	return found
}

// addRelated returns the notes of a finding, with those of another that has the same cause and names a new line.
func addRelated(first, other finding.Finding) []finding.Step {
	notes := first.Notes
	for _, step := range append([]finding.Step{{Span: other.Span, Message: "also, " + other.Message}}, other.Notes...) {
		named := sameLine(first.Span, step.Span) || slices.ContainsFunc(notes, func(n finding.Step) bool { return sameLine(n.Span, step.Span) })
		if !named && len(notes) < maxRelated {
			notes = append(notes, step)
		}
	}
	return notes
}

func sameLine(a, b source.Span) bool { return a.File == b.File && a.Line == b.Line }

func sameMemory(f, g search.Fault) bool { return f.Memory.Var == g.Memory.Var }

// level returns that of a fault of the highest severity, once its assumptions are weighed.
func level(f search.Fault) finding.Severity {
	return finding.Judge(finding.Finding{Severity: finding.Error, Assumptions: f.Assumed})
}

// surestFirst orders faults so that the surest of those with one cause leads.
func surestFirst(f, g search.Fault) int {
	staysInside := func(f search.Fault) int {
		if f.Kind == interp.OutOfRow {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(level(g), level(f)), staysInside(f)-staysInside(g), len(f.Assumed.All())-len(g.Assumed.All()))
}

func function(a *search.Analysis, e interp.Event) string {
	if e.Caller != nil {
		return e.Caller.Call.Func.Name
	}
	return a.Func.Name
}
