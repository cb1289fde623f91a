package token

import (
	"slices"
	"sort"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
)

// A File is a text that tokens come from. It is safe for concurrent use.
type File struct {
	Path string // empty for text that is no file of its own
	Text source.Text

	whole bool // the text is all of the file at Path
	once  sync.Once
	lines []int32 // the offset of each line
}

// NewFile returns the File for a text.
func NewFile(path string, text source.Text) *File {
	whole := path != "" && len(text.Runs) == 1 && text.Runs[0] == source.Run{File: path, Line: 1, Col: 1}
	return &File{Path: path, Text: text, whole: whole}
}

// Span returns where the bytes from off up to end were written.
func (f *File) Span(off, end int32) source.Span {
	if f == nil {
		return source.Span{}
	}
	last := max(off, end-1)
	if !f.whole {
		return f.origin(off).To(f.origin(last))
	}
	line, col := f.Position(off)
	endLine, endCol := line, col+last-off
	if int(line) < len(f.lines) && last >= f.lines[line] {
		endLine, endCol = f.Position(last)
	}
	return source.Span{File: f.Path, Line: line, Col: col, EndLine: endLine, EndCol: endCol + 1}
}

// origin returns where one byte was written. Unlike Text.Span it does not count lines anew.
func (f *File) origin(off int32) source.Span {
	runs := f.Text.Runs
	i := sort.Search(len(runs), func(i int) bool { return runs[i].Offset > int(off) }) - 1
	if i < 0 || runs[i].File == "" {
		return source.Span{}
	}
	run := &runs[i]
	line, col := f.Position(off)
	startLine, startCol := f.Position(int32(run.Offset))
	if line == startLine {
		col += run.Col - startCol
	}
	line += run.Line - startLine
	return source.Span{File: run.File, Line: line, Col: col, EndLine: line, EndCol: col + 1}
}

// Position returns the line and column of an offset within the text itself.
func (f *File) Position(off int32) (line, col int32) {
	f.once.Do(func() { f.lines = source.LineStarts(f.Text.Bytes) })
	i, atStart := slices.BinarySearch(f.lines, off)
	if !atStart {
		i--
	}
	return int32(i + 1), off - f.lines[i] + 1
}
