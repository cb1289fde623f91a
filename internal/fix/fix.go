// Package fix applies the fixes that findings carry to the files they concern.
package fix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
)

// An edit replaces the bytes of a file from start up to end.
type edit struct {
	path       string
	start, end int
	text       string
}

func (e edit) collides(other edit) bool {
	return e.path == other.path && e != other && (e.start == other.start || e.start < other.end && other.start < e.end)
}

// Apply returns the new content of each file that the certain fixes change, and how many
// findings they fix. A fix that collides with an earlier one is left for another round.
func Apply(findings []finding.Finding, files source.Reader) (changed map[string]string, fixed int) {
	var accepted []edit
	for _, f := range findings {
		i := slices.IndexFunc(f.Fixes, func(fix finding.Fix) bool { return fix.Certain })
		if i < 0 {
			continue
		}
		if joined, ok := join(accepted, f.Fixes[i], files); ok {
			accepted = joined
			fixed++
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

// join adds all the edits of a fix, or fails.
func join(accepted []edit, fix finding.Fix, files source.Reader) ([]edit, bool) {
	for _, proposed := range fix.Edits {
		span := proposed.Span.Closed()
		content, err := files.Read(span.File)
		e := edit{span.File, offset(content, span.Line, span.Col), offset(content, span.EndLine, span.EndCol), LineEnds(proposed.Text, content)}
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

// Diff returns the changes as a unified diff with paths relative to dir.
func Diff(changed map[string]string, originals source.Reader, dir string) string {
	var diff strings.Builder
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		before, _ := originals.Read(path) // Apply has read it
		name := source.Relative(path, dir)
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, before, changed[path]))
	}
	return diff.String()
}

// Write stores the changes, each file in the encoding it has.
func Write(changed map[string]string, originals source.Reader) error {
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		before, _ := originals.Read(path) // Apply has read it
		if err := rewrite(path, before, changed[path]); err != nil {
			return fmt.Errorf("cannot fix %s: %w", path, err)
		}
	}
	return nil
}

func rewrite(path, before, after string) error {
	stored, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// Whichever encoding gives back the stored bytes is the file's, and will lose nothing.
	for _, encode := range []func(string) (string, error){
		encoding.Nop.NewEncoder().String,
		func(text string) (string, error) { return "\uFEFF" + text, nil },
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		if again, err := encode(before); err == nil && again == string(stored) {
			data, err := encode(after)
			if err != nil {
				return err
			}
			return source.WriteFile(path, []byte(data))
		}
	}
	return errors.New("it changed while it was checked, or its encoding is damaged")
}
