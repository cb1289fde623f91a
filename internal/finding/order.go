package finding

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/source"
)

// Distinct orders findings by place and keeps one for each rule, place and launch: the
// most severe and, among equals, the first. It reuses the slice.
func Distinct(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(b.Severity, a.Severity))
	})
	return fold(findings, func(kept *Finding, f Finding) bool {
		return !f.Launch.IsValid() || kept.Launch == f.Launch && kept.Entry == f.Entry && kept.Created == f.Created
	})
}

// Sorted is Distinct, but the launches of one host share a finding, whose notes name them.
func Sorted(findings []Finding) []Finding {
	const maxNotes = 12
	return fold(Distinct(findings), func(kept *Finding, f Finding) bool {
		if kept.Launch.IsValid() && kept.Entry.File != f.Entry.File {
			return false
		}
		named := slices.ContainsFunc(kept.Notes, func(note Step) bool { return note.Span == f.Launch })
		if !named && f.Severity == kept.Severity && len(kept.Notes) < maxNotes {
			kept.Notes = append(slices.Clip(kept.Notes), Step{Span: f.Launch, Message: "in this launch too, " + f.Message})
		}
		return true
	})
}

// fold drops each of the ordered findings that an earlier one of its rule and place absorbs.
func fold(findings []Finding, absorbs func(kept *Finding, f Finding) bool) []Finding {
	kept := findings[:0]
	for _, f := range findings {
		first := len(kept)
		for first > 0 && kept[first-1].Rule == f.Rule && source.Compare(kept[first-1].Span, f.Span) == 0 {
			first--
		}
		for first < len(kept) && !absorbs(&kept[first], f) {
			first++
		}
		if first == len(kept) {
			kept = append(kept, f)
		}
	}
	return kept
}
