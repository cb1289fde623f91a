// Package mutation changes small OpenCL programs for tests: it puts faults into them,
// or rewrites them without changing what they do. It edits text and does not use the
// analyser's parser, so that kernels inside string literals are changed too.
package mutation

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Program is the text of its files, by name.
type Program map[string]string

func (p Program) names() []string { return slices.Sorted(maps.Keys(p)) }

func (p Program) with(name, text string) Program {
	changed := maps.Clone(p)
	changed[name] = text
	return changed
}

// editHosts returns the program with each file but the kernel files edited.
func (p Program) editHosts(edit func(text string) string) Program {
	changed := maps.Clone(p)
	for name, text := range p {
		if path.Ext(name) != ".cl" {
			changed[name] = edit(text)
		}
	}
	return changed
}

// An edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

// apply makes edits that are in order and do not overlap.
func apply(text string, edits ...edit) string {
	for _, e := range slices.Backward(edits) {
		text = text[:e.start] + e.text + text[e.end:]
	}
	return text
}

// A call is a use of a function in a text.
type call struct {
	start, end int // with the object of a method
	name       string
	args       []string
}

// calls returns the calls of the functions and methods whose names match a pattern.
func calls(text, names string) []call {
	var found []call
	pattern := regexp.MustCompile(`(?:\w+(?:\.|->))*\b(` + names + `)\s*\(`)
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if args, end := arguments(text, at[1]); end > 0 {
			found = append(found, call{at[0], end, text[at[2]:at[3]], args})
		}
	}
	return found
}

// arguments splits the list that starts at an offset, and returns the offset after its parenthesis, or 0.
func arguments(text string, start int) (args []string, end int) {
	depth := 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c == '(' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ')'):
			args, start = append(args, strings.TrimSpace(text[start:i])), i+1
			if c == ')' {
				return args, i + 1
			}
		}
	}
	return nil, 0
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	line, _, _ := strings.Cut(text[offset:], "\n")
	return offset + len(line)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// word returns a pattern for a name, or for an expression such as "job->data", that is no part of a longer one.
func word(name string) *regexp.Regexp {
	return regexp.MustCompile(`(^|[^\w.>])` + regexp.QuoteMeta(name) + `(\W|$)`)
}
