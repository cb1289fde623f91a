package source

import (
	"strings"
	"unicode/utf16"
)

// Lines gives the lines of files by number. It is not safe for concurrent use.
type Lines struct {
	reader Reader
	byFile map[string][]string
}

// NewLines returns the lines of the files that reader gives.
func NewLines(reader Reader) *Lines {
	return &Lines{reader: reader, byFile: map[string][]string{}}
}

// Line returns a line without its ending, or "" if there is no such file or line.
func (l *Lines) Line(path string, number int32) string {
	lines, ok := l.byFile[path]
	if !ok {
		content, _ := l.reader.Read(path)
		lines = strings.Split(content, "\n")
		l.byFile[path] = lines
	}
	if number < 1 || int(number) > len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[number-1], "\r")
}

// UTF16 returns the number of UTF-16 code units before a byte column, which is how editors and SARIF count.
func (l *Lines) UTF16(path string, line, col int32) int {
	text := l.Line(path, line)
	units := 0
	for _, r := range text[:min(max(int(col)-1, 0), len(text))] {
		units += utf16.RuneLen(r)
	}
	return units
}

// Column is the inverse of UTF16.
func (l *Lines) Column(path string, line int32, units int) int32 {
	text := l.Line(path, line)
	for offset, r := range text {
		if units <= 0 {
			return int32(offset + 1)
		}
		units -= utf16.RuneLen(r)
	}
	return int32(len(text) + 1)
}

// LineStarts returns the offset of each line of a text.
func LineStarts(text string) []int32 {
	starts := make([]int32, 1, strings.Count(text, "\n")+1)
	for off := 0; ; {
		n := strings.IndexByte(text[off:], '\n')
		if n < 0 {
			return starts
		}
		off += n + 1
		starts = append(starts, int32(off))
	}
}
