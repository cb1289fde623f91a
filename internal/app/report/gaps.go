package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
)

// shownGaps is how many gaps of one cause are listed.
const shownGaps = 10

// gaps writes the gaps in groups, each with the remedy for its cause.
func (t textWriter) gaps(gaps []finding.Gap) {
	byCause := map[finding.Cause][]finding.Gap{}
	for _, gap := range gaps {
		byCause[gap.Cause] = append(byCause[gap.Cause], gap)
	}
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		group := byCause[cause]
		t.line(t.paint(bold, fmt.Sprintf("%s (%s)", cause.Title(), Count(len(group), "gap", "gaps"))))
		for _, gap := range group[:min(len(group), shownGaps)] {
			gap.Span.Col = 0
			t.line(t.place(gap.Span)+":", t.paint(faint, "gap:"), indented(gap.Reason))
		}
		if len(group) > shownGaps {
			t.line(fmt.Sprintf("and %d more; --format json lists every gap", len(group)-shownGaps))
		}
		t.notes(nil, cause.Remedy())
		t.line()
	}
}

// gapStory returns a gap's reason with its remedy, for formats that have one text field.
func gapStory(gap finding.Gap) string { return gap.Reason + "\nhelp: " + gap.Cause.Remedy() }
