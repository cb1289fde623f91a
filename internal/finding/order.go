package finding

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/source"
)

// Sorted orders findings by place and keeps one for each rule and place: the
// most severe and, among equals, the first. It reuses the slice.
func Sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(b.Severity, a.Severity))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool {
		return a.Rule == b.Rule && source.Compare(a.Span, b.Span) == 0
	})
}
