package token

import (
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/source"
)

// A File is a text that tokens come from. It is safe for concurrent use.
type File struct {
	Path string // empty for text that is no file of its own
	Text source.Text

	once  sync.Once
	lines []int32 // the offset of each line
}

// NewFile returns the File for a text.
func NewFile(path string, text source.Text) *File { return &File{Path: path, Text: text} }

// Span returns where the bytes from off up to end were written.
func (f *File) Span(off, end int32) source.Span {
	if f == nil {
		return source.Span{}
	}
	runs := f.Text.Runs
	if len(runs) != 1 || runs[0] != (source.Run{File: runs[0].File, Line: 1, Col: 1}) || runs[0].File == "" {
		return f.Text.Span(int(off), int(end))
	}
	line, col := f.Position(off)
	span := source.Span{File: runs[0].File, Line: line, Col: col, EndLine: line, EndCol: col + max(end-off, 1)}
	if int(line) < len(f.lines) && end > f.lines[line] {
		span.EndLine, span.EndCol = f.Position(end - 1)
		span.EndCol++
	}
	return span
}

// Position returns the line and column of an offset within the text itself.
func (f *File) Position(off int32) (line, col int32) {
	f.once.Do(f.indexLines)
	i, atStart := slices.BinarySearch(f.lines, off)
	if !atStart {
		i--
	}
	return int32(i + 1), off - f.lines[i] + 1
}

func (f *File) indexLines() {
	text := f.Text.Bytes
	f.lines = make([]int32, 1, strings.Count(text, "\n")+1)
	for off := 0; ; {
		n := strings.IndexByte(text[off:], '\n')
		if n < 0 {
			return
		}
		off += n + 1
		f.lines = append(f.lines, int32(off))
	}
}
