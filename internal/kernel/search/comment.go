package search

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// LaunchMarker starts a launch comment.
const LaunchMarker = "cllint:launch"

// A launchComment is a comment that describes a launch of the kernel below it.
type launchComment struct {
	span     source.Span
	text     string // what follows the marker
	codeLine int32  // the next line that is neither blank, a comment nor a directive
}

// Described returns the launches that comments describe in the files of a module, and a gap for each comment that is wrong.
func (c *Compiler) Described(m *Module) (launches []*launch.Launch, gaps []finding.Gap) {
	for _, path := range m.Files {
		content, err := c.config.Reader.Read(path)
		if err != nil || !strings.Contains(content, LaunchMarker) {
			continue
		}
		for _, comment := range findLaunchComments(path, content) {
			l, err := c.described(m, comment)
			if err != nil {
				gaps = append(gaps, finding.Gap{Span: comment.span, Cause: finding.BadComment, Reason: LaunchMarker + " is ignored: " + err.Error()})
			} else if l != nil {
				launches = append(launches, l)
			}
		}
	}
	return launches, gaps
}

func (c *Compiler) described(m *Module, comment launchComment) (*launch.Launch, error) {
	clauses, options, err := parseClauses(comment.text)
	if err != nil {
		return nil, err
	}
	switch {
	case options == "":
	case m.rebuild != nil:
		m = m.rebuild(options)
	case m.path != "":
		m = c.file(m.path, options)
	default:
		program := m.program
		program.Options += " " + options
		m = c.build(program)
	}
	for _, k := range m.Kernels() {
		f := m.Unit.Kernel(k.Name)
		if f != nil && f.At.File == comment.span.File && min(f.Start.Line, f.At.Line) <= comment.codeLine && comment.codeLine <= f.At.Line {
			l := m.Alone(k)
			l.Span = comment.span
			return l, applyClauses(l, f, clauses)
		}
	}
	code := source.Span{File: comment.span.File, Line: comment.codeLine, Col: 1}
	if slices.ContainsFunc(m.Off, func(b *compile.Branch) bool { return b.Holds(comment.span) || b.Holds(code) }) {
		return nil, nil // a variant has the kernel
	}
	if !slices.Contains(c.config.Files, comment.span.File) {
		return nil, nil // a host file may hold other programs
	}
	return nil, errNoKernel
}

func findLaunchComments(path, content string) (comments []launchComment) {
	waiting, number := 0, int32(0)
	for line := range strings.Lines(content) {
		number++
		code := strings.TrimSpace(line)
		isComment := strings.HasPrefix(code, "//") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "*")
		text, marked := strings.CutPrefix(strings.TrimLeft(code, "/* \t"), LaunchMarker)
		switch {
		case isComment && marked:
			span := source.Span{File: path, Line: number, EndLine: number, Col: int32(strings.Index(line, LaunchMarker) + 1)}
			span.EndCol = span.Col + int32(len(LaunchMarker))
			text, _, _ = strings.Cut(text, "*/")
			text, _, _ = strings.Cut(text, "//")
			comments = append(comments, launchComment{span: span, text: text})
		case !isComment && code != "" && code[0] != '#':
			for ; waiting < len(comments); waiting++ {
				comments[waiting].codeLine = number
			}
		}
	}
	return comments
}
