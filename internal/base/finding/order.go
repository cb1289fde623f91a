package finding

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// Distinct orders findings by place and keeps one for each rule, place and Via: the
// most severe and, among equals, the first. It reuses the slice.
func Distinct(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Rule, b.Rule), compareWeight(b, a))
	})
	return fold(findings, func(kept *Finding, f Finding) bool {
		return !f.Via.IsValid() || kept.Via == f.Via && kept.Entry == f.Entry && kept.Created == f.Created
	})
}

// Sorted is Distinct, but a cause and its consequences share a finding, as do the launches or calls of one host. Its notes name them.
func Sorted(findings []Finding) []Finding {
	const maxNotes = 12
	return fold(foldConsequences(Distinct(findings)), func(kept *Finding, f Finding) bool {
		if kept.Via.IsValid() && kept.Entry.File != f.Entry.File && (kept.Message != f.Message || kept.Created != f.Created) {
			return false
		}
		kept.Consequences = slices.Concat(kept.Consequences, f.Consequences)
		named := slices.ContainsFunc(kept.Notes, func(note Step) bool { return note.Span == f.Via })
		if !named && f.Severity == kept.Severity && len(kept.Notes) < maxNotes {
			kept.Notes = append(slices.Clip(kept.Notes), Step{Span: f.Via, Message: "from here too, " + f.Message})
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
		for first < len(kept) && (kept[first].Kernel != f.Kernel || !absorbs(&kept[first], f)) {
			first++
		}
		if first == len(kept) {
			kept = append(kept, f)
		}
	}
	return kept
}
