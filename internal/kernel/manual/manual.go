// Package manual describes the built-in functions of OpenCL C to people. Package compile knows their types.
package manual

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

// A Function is a built-in function.
type Function struct {
	Name    string
	Forms   []Form
	Summary string
	// Types says what the generic types of the forms stand for. It may be empty.
	Types string
}

// A Form is one declaration of a function, with generic types.
type Form struct {
	Text   string
	Params []string
}

//go:embed functions.txt
var table string

// Functions returns all, the most used families first.
func Functions() []*Function {
	all, _ := read()
	return all
}

// Find returns the function of a name, or nil.
func Find(name string) *Function {
	_, byName := read()
	return byName[name]
}

var read = sync.OnceValues(func() (all []*Function, byName map[string]*Function) {
	byName = map[string]*Function{}
	types := ""
	for pattern := range strings.Lines(table) {
		pattern = strings.TrimSpace(pattern)
		if note, ok := strings.CutPrefix(pattern, "="); ok {
			types = strings.TrimSpace(note)
		} else if pattern != "" && pattern[0] != '#' {
			for _, line := range expand(pattern, 1) {
				declaration, summary, _ := strings.Cut(line, " | ")
				name, form := parseForm(declaration)
				if byName[name] == nil {
					byName[name] = &Function{Name: name, Summary: summary, Types: types}
					all = append(all, byName[name])
				}
				byName[name].Forms = append(byName[name].Forms, form)
			}
		}
	}
	return all, byName
})

// expand returns a line for each choice of words. The first braces of the pattern are those of that number.
func expand(pattern string, number int) (lines []string) {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	words, after, _ := strings.Cut(rest, "}")
	for word := range strings.SplitSeq(words, ",") {
		lines = append(lines, expand(before+word+strings.ReplaceAll(after, "$"+strconv.Itoa(number), word), number+1)...)
	}
	return lines
}

func parseForm(declaration string) (name string, form Form) {
	head, params, _ := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
	if form.Text = declaration; params != "" {
		form.Params = strings.Split(params, ", ")
	}
	return head[strings.LastIndexAny(head, " *")+1:], form
}
