package source

import (
	"slices"
	"strings"
)

// Offset is the inverse of Span: it returns the byte of t that is written at the start of a span.
// The place just after a run counts as its end, unless another run starts there.
func (t Text) Offset(at Span) (offset int, ok bool) {
	for i, run := range t.Runs {
		if run.File != at.File || run.Line > at.Line {
			continue
		}
		bytes, start, col := t.bytesOf(i), 0, run.Col
		line := run.Line
		for ; line < at.Line; line++ {
			n := strings.IndexByte(bytes[start:], '\n')
			if n < 0 {
				break
			}
			start, col = start+n+1, 1
		}
		rest, _, _ := strings.Cut(bytes[start:], "\n")
		n := int(at.Col - col)
		// In a literal, a last line end is an escape, and the next line of the file is not a part of the run.
		afterEscape := line > run.Line && start == len(bytes) && run.Col > 1
		if line < at.Line || n < 0 || n > len(rest) || afterEscape {
			continue
		}
		if start+n < len(bytes) {
			return run.Offset + start + n, true
		}
		if !ok {
			offset, ok = run.Offset+len(bytes), true
		}
	}
	return offset, ok
}

func (t Text) bytesOf(run int) string {
	end := len(t.Bytes)
	if run+1 < len(t.Runs) {
		end = min(end, t.Runs[run+1].Offset)
	}
	return t.Bytes[min(t.Runs[run].Offset, end):end]
}

// Differ returns how many bytes two texts have in common at their starts, and then at their ends.
func Differ(before, after string) (head, tail int) {
	const chunk = 64
	most := min(len(before), len(after))
	for head+chunk <= most && before[head:head+chunk] == after[head:head+chunk] {
		head += chunk
	}
	for head < most && before[head] == after[head] {
		head++
	}
	most -= head
	for tail+chunk <= most && before[len(before)-tail-chunk:len(before)-tail] == after[len(after)-tail-chunk:len(after)-tail] {
		tail += chunk
	}
	for tail < most && before[len(before)-tail-1] == after[len(after)-tail-1] {
		tail++
	}
	return head, tail
}

// Edited returns t as it would be made from a file that has since changed. It fails if the change reaches over the edge of a
// run, or if it lies within one and isCopied says that the bytes which go or come would not be taken over as they are.
func (t Text) Edited(path, before, after string, isCopied func(string) bool) (Text, bool) {
	if before == after || !slices.ContainsFunc(t.Runs, func(run Run) bool { return run.File == path }) {
		return t, true
	}
	head, tail := Differ(before, after)
	end, added := len(before)-tail, after[head:len(after)-tail]
	oldLines, newLines := LineStarts(before), LineStarts(after)
	var bytes strings.Builder
	edited, takenBy := Text{Runs: slices.Clone(t.Runs)}, -1
	bytes.WriteString(t.Bytes[:t.Runs[0].Offset])
	for i := range edited.Runs {
		run, own := &edited.Runs[i], t.bytesOf(i)
		if run.Offset = bytes.Len(); run.File != path || int(run.Line) > len(oldLines) {
			bytes.WriteString(own)
			continue
		}
		start := int(oldLines[run.Line-1] + run.Col - 1)
		switch meetsTaker := takenBy >= 0 && takenBy == i-1 && start == end; {
		case start <= head && end <= start+len(own) && !meetsTaker:
			if !isCopied(added) || !isCopied(before[head:end]) {
				return t, false
			}
			own, takenBy = own[:head-start]+added+own[end-start:], i
		case start >= end:
			start += len(after) - len(before)
			line, _ := slices.BinarySearch(newLines, int32(start+1))
			run.Line, run.Col = int32(line), int32(start)-newLines[line-1]+1
		case start+len(own) > head:
			return t, false
		}
		bytes.WriteString(own)
	}
	edited.Bytes = bytes.String()
	return edited, true
}
