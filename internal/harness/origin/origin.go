// Package origin finds where the kernel text that a program handed to OpenCL was
// written: in a kernel file, or in the string literals of its host.
package origin

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// keyLength is how many bytes must agree before a literal is taken for the origin of some text.
const keyLength = 8

// mostFiles bounds the search.
const mostFiles = 4000

var kernelExtensions = []string{".cl", ".ocl", ".clh", ".opencl"}

// An Index holds the texts that some source files can give a program.
type Index struct {
	files    source.Reader
	seen     map[string]bool
	starting map[string][]*literal
}

// A literal is a string literal or a whole file.
type literal struct {
	source.Text
	next *literal // in its file
}

// New returns an empty index.
func New(files source.Reader) *Index {
	return &Index{files: files, seen: map[string]bool{}, starting: map[string][]*literal{}}
}

// Add reads those of the files that it has not read yet. Earlier files are preferred as origins.
func (x *Index) Add(paths ...string) {
	for _, path := range paths {
		extension := strings.ToLower(filepath.Ext(path))
		host := syntaxOf(extension)
		if x.seen[path] || len(x.seen) >= mostFiles || host == nil && !slices.Contains(kernelExtensions, extension) {
			continue
		}
		x.seen[path] = true
		content, err := x.files.Read(path)
		if err != nil {
			continue
		}
		x.add(&literal{Text: source.FileText(path, content)})
		if host != nil {
			x.addLiterals(source.FileText(path, content), host)
		}
	}
}

func (x *Index) add(l *literal) {
	if len(l.Bytes) >= keyLength {
		x.starting[l.Bytes[:keyLength]] = append(x.starting[l.Bytes[:keyLength]], l)
	}
}

func (x *Index) addLiterals(file source.Text, host *syntax) {
	last := &literal{}
	at := file.Runs[0]
	for _, match := range host.lexemes.FindAllStringSubmatchIndex(file.Bytes, -1) {
		for group := 1; group <= host.lexemes.NumSubexp(); group++ {
			start, end := match[2*group], match[2*group+1]
			if start == end {
				continue
			}
			// Going on from the last literal keeps the counting of lines linear.
			passed := source.Text{Bytes: file.Bytes[at.Offset:end], Runs: []source.Run{{File: at.File, Line: at.Line, Col: at.Col}}}
			span := passed.Span(start-at.Offset, start-at.Offset)
			at.Offset, at.Line, at.Col = start, span.Line, span.Col
			text := source.Text{Bytes: file.Bytes[start:end], Runs: []source.Run{{File: at.File, Line: at.Line, Col: at.Col}}}
			if group > host.rawGroups {
				text = unescape(text)
			}
			if text.Bytes != "" {
				text.Runs[0].Boundary = true
				last.next = &literal{Text: text}
				last = last.next
				x.add(last)
			}
		}
	}
}

// Locate returns a text with its origins. What is found in no file is placed as if the text were the file unknown.
func (x *Index) Locate(text, unknown string) source.Text {
	whole := source.FileText(unknown, text)
	var parts []source.Text
	done := 0
	for at := 0; at+keyLength <= len(text); {
		var best []source.Text
		longest := 0
		for _, first := range x.starting[text[at:at+keyLength]] {
			if chain, length := first.chain(text[at:]); length > longest {
				best, longest = chain, length
			}
		}
		if longest == 0 {
			at++
			continue
		}
		parts = append(append(parts, whole.Slice(done, at)), best...)
		at += longest
		done = at
	}
	return source.Concat(append(parts, whole.Slice(done, len(text)))...)
}

// chain returns the literals from l on that follow one another in a text.
func (l *literal) chain(text string) (parts []source.Text, length int) {
	for ; l != nil && strings.HasPrefix(text[length:], l.Bytes); l = l.next {
		parts, length = append(parts, l.Text), length+len(l.Bytes)
	}
	return parts, length
}
