package hostkernel

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

// lineBound matches what only a newline ends, and the block comments and strings in which that means nothing.
var lineBound = regexp.MustCompile(`(?m)/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|//.*|^[ \t]*#.*`)

// checkJoinedLines reports a file that loses newlines which it needs. The model of
// getline splits a file only once, so what happens there stands for every line.
func checkJoinedLines(c *model.Context, o *model.Object, text source.Text) bool {
	file := joinedFile(text)
	if file == "" || c.Files() == nil {
		return false
	}
	content, err := c.Files().Read(file)
	if err != nil || strings.Contains(content, "\r") { // a carriage return stays, and ends the line
		return false
	}
	start, end, found := firstNeedingNewline(content)
	if !found || !strings.Contains(text.Bytes, content[start:end]) { // the host may strip comments
		return false
	}
	what := "directive"
	if content[start] == '/' {
		what = "// comment"
	}
	c.Reject(o.Made, finding.Finding{
		Message: fmt.Sprintf("the lines of the kernel file are joined without their newlines, so its first %s runs on into the code", what),
		Notes:   []finding.Step{model.Note(source.FileText(file, content).Span(start, end), "this %s needs its newline", what)},
		Help:    `getline drops the newline: append "\n" after each line, or read the file whole`,
	})
	return true
}

// joinedFile returns the file of which one line follows another in a text with no newline between them, or "".
func joinedFile(text source.Text) string {
	var last source.Span // the end of the latest run that starts a file
	lastEnd := 0
	for i, run := range text.Runs {
		if run.File == last.File && run.File != "" && run.Col == 1 && run.Line == last.Line+1 && !strings.Contains(text.Bytes[lastEnd-1:run.Offset], "\n") {
			return run.File
		}
		end := len(text.Bytes)
		if i+1 < len(text.Runs) {
			end = text.Runs[i+1].Offset
		}
		if run.Line == 1 && run.Col == 1 && end > run.Offset {
			last, lastEnd = text.Span(end-1, end), end
		}
	}
	return ""
}

// firstNeedingNewline finds the first // comment or directive of a program, if any code comes after it.
func firstNeedingNewline(program string) (start, end int, found bool) {
	for _, match := range lineBound.FindAllStringIndex(program, -1) {
		start, end = match[0], match[1]
		if part := program[start:end]; !strings.HasPrefix(part, "/*") && part[0] != '"' {
			return start, end, strings.TrimSpace(lineBound.ReplaceAllString(program[end:], "")) != ""
		}
	}
	return 0, 0, false
}
