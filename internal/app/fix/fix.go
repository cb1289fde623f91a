// Package fix applies the fixes that findings carry to the files they concern.
package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// An edit replaces the bytes of a file from start up to end.
type edit struct {
	path       string
	start, end int
	text       string
}

func (e edit) collides(other edit) bool {
	overlaps := e.start == other.start || e.start < other.end && other.start < e.end
	return e.path == other.path && overlaps && e != other
}

// Apply returns the new content of each file that the certain fixes change, and the
// findings that they fix. A fix that collides with an earlier one is left for another round.
func Apply(findings []finding.Finding, files source.Reader) (changed map[string]string, fixed []finding.Finding) {
	var accepted []edit
	for _, f := range findings {
		i := certainFix(f)
		if i < 0 {
			continue
		}
		if joined, ok := join(accepted, f.Fixes[i], files); ok {
			accepted, fixed = joined, append(fixed, f)
		}
	}
	// From the end backward, so that the offsets of the remaining edits hold.
	slices.SortFunc(accepted, func(a, b edit) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(b.start, a.start)) })
	changed = map[string]string{}
	for _, e := range slices.Compact(accepted) {
		content, ok := changed[e.path]
		if !ok {
			content, _ = files.Read(e.path) // join has read it
		}
		changed[e.path] = content[:e.start] + e.text + content[e.end:]
	}
	return changed, fixed
}

// certainFix returns the index of a finding's certain fix, or -1.
func certainFix(f finding.Finding) int {
	return slices.IndexFunc(f.Fixes, func(fix finding.Fix) bool { return fix.Certain })
}

// join adds all the edits of a fix, or fails.
func join(accepted []edit, fix finding.Fix, files source.Reader) ([]edit, bool) {
	for _, proposed := range fix.Edits {
		span := proposed.Span.Closed()
		content, err := files.Read(span.File)
		e := edit{
			path:  span.File,
			start: offset(content, span.Line, span.Col),
			end:   offset(content, span.EndLine, span.EndCol),
			text:  LineEnds(proposed.Text, content),
		}
		if err != nil || e.start < 0 || e.end < 0 || slices.ContainsFunc(accepted, e.collides) {
			return nil, false
		}
		accepted = append(accepted, e)
	}
	return accepted, len(fix.Edits) > 0
}

// offset returns -1 for a position that content does not have.
func offset(content string, line, col int32) int {
	start := 0
	for range line - 1 {
		length := strings.IndexByte(content[start:], '\n')
		if length < 0 {
			return -1
		}
		start += length + 1
	}
	if text, _, _ := strings.Cut(content[start:], "\n"); line < 1 || col < 1 || int(col) > len(text)+1 {
		return -1
	}
	return start + int(col) - 1
}

// LineEnds returns text with the line ends that content uses.
func LineEnds(text, content string) string {
	if first, _, _ := strings.Cut(content, "\n"); strings.HasSuffix(first, "\r") {
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return text
}
