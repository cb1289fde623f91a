package source

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// literals returns the text between each pair of quotes in a file.
func literals(content string) Text {
	file, start := FileText("/f", content), 0
	parts := []Text{{Bytes: "computed"}}
	for i, piece := range strings.Split(content, `"`) {
		if i%2 == 1 {
			parts = append(parts, file.Slice(start, start+len(piece)))
		}
		start += len(piece) + 1
	}
	return Concat(parts...)
}

func TestOffsetInvertsSpan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := literals(rapid.StringMatching(`([a \n]{0,4}"[b\n]{1,5}"){1,4}`).Draw(t, "file"))
		for want := len("computed"); want < len(text.Bytes); want++ {
			if got, ok := text.Offset(text.Span(want, want+1)); !ok || got != want {
				t.Fatalf("byte %d is found at %d, %t", want, got, ok)
			}
		}
	})
}

func TestAnEditedTextIsThatOfTheEditedFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.StringMatching(`([a \n]{1,4}"[b\n]{2,5}"){1,4}`).Draw(t, "file")
		at := rapid.IntRange(0, len(before)).Draw(t, "place")
		after := before[:at] + rapid.StringMatching(`x[x\n]{0,2}x`).Draw(t, "typed") + before[at:]
		got, ok := literals(before).Edited("/f", before, after, func(string) bool { return true })
		want := literals(after)
		if !ok || got.Bytes != want.Bytes {
			t.Fatalf("got %q, %t; want %q", got.Bytes, ok, want.Bytes)
		}
		for i := range len(want.Bytes) {
			if got.Span(i, i+1) != want.Span(i, i+1) {
				t.Fatalf("byte %d is at %v, want %v", i, got.Span(i, i+1), want.Span(i, i+1))
			}
		}
	})
}

func TestAnEditOverTheEdgeOfARunFails(t *testing.T) {
	const before = `a "bc" d`
	if _, ok := literals(before).Edited("/f", before, `a "bxd`, func(string) bool { return true }); ok {
		t.Error("a quote was taken for text")
	}
}
