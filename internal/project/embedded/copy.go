package embedded

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

var (
	saysGenerated = regexp.MustCompile(`(?i)generated|do not (edit|modify)`)
	codeWord      = regexp.MustCompile(`\w+`)
)

// Replaced reports whether a file was found to be generated from kernel files, which were read in its place.
func (t *Tracer) Replaced(path string) bool {
	_, ok := t.replaced.Load(path)
	return ok
}

// An edit replaces the bytes of a file from start up to end.
type edit struct {
	start, end int
	text       source.Text
}

// Original implements pp.Generated.
func (u *Unit) Original(path, content string) (source.Text, bool) {
	if isKernel(path) || u.hosts.HasFunctions(path) || !mayHoldKernel(content) {
		return source.Text{}, false
	}
	known, ok := u.literals.Load(path)
	if !ok {
		known, _ = u.literals.LoadOrStore(path, readData(path, content))
	}
	data, file := known.(*dataFile), source.FileText(path, content)
	var edits []edit
	lengths := map[uint64]int{} // the new length for each old one
	for _, l := range data.literals {
		if text, ok := u.originalOf(l, path, content); ok {
			edits = append(edits, edit{l.start, l.end, token.Quote(text, file.Span(l.start, l.start+1))})
			for _, terminator := range []int{1, 0} {
				lengths[uint64(len(l.value)+terminator)] = len(text.Bytes) + terminator
			}
		}
	}
	if len(edits) == 0 {
		return source.Text{}, false
	}
	for _, t := range data.numbers {
		if n, _ := token.ParseNumber(t.Text); lengths[n.Int] > 0 {
			edits = append(edits, edit{int(t.Off), int(t.End), source.Text{Bytes: strconv.Itoa(lengths[n.Int])}})
		}
	}
	u.replaced.Store(path, true)
	return apply(file, edits), true
}

func apply(file source.Text, edits []edit) source.Text {
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var parts []source.Text
	done := 0
	for _, e := range edits {
		parts, done = append(parts, file.Slice(done, e.start), e.text), e.end
	}
	return source.Concat(append(parts, file.Slice(done, len(file.Bytes)))...)
}

// originalOf returns the text of the kernel files that a literal was generated from.
func (u *Unit) originalOf(l literal, path, content string) (source.Text, bool) {
	o := u.trace(filepath.Base(path), path)
	// Nobody writes bytes by hand, but a string may be the very text that the user edits.
	const head = 1000
	if !l.ofBytes && (o == nil || o.reader == nil) && !saysGenerated.MatchString(content[:min(l.start, head)]) && !saysKernel(path) {
		return source.Text{}, false
	}
	var candidates []claim
	if kernel := u.kernelOfVariable(l.name, path); kernel != "" {
		candidates = append(candidates, claim{inputs: []string{kernel}})
	}
	if o != nil {
		candidates = append(candidates, claim{inputs: o.inputs, certainty: o.certainty})
	}
	for _, c := range slices.Backward(candidates) {
		if found, ok := u.compare(l.value, c.inputs); ok {
			if found == whole {
				found = max(found, c.certainty)
			}
			return u.text(c.inputs, found), true
		}
	}
	return source.Text{}, false
}

// compare reports whether a text is a copy of some files. It may be minified, or older than their last edits.
func (u *Unit) compare(text string, inputs []string) (certainty, bool) {
	surplus, size := map[string]int{}, 0
	u.eachWord(text, inputs[0], func(word string) { surplus[word]++; size++ })
	own := 0
	for _, path := range inputs {
		content, _ := u.files.Read(path) // it then matches nothing
		u.eachWord(withoutIncludes(content, path, inputs), path, func(word string) { surplus[word]--; own++ })
	}
	extra := 0
	for _, n := range surplus {
		extra += max(n, 0)
	}
	// The files must have three quarters of the copy's words, and not be much longer.
	if 4*extra > size || own > 2*size {
		return partial, false
	}
	// These are signs of a definition that the generator adds.
	if slices.ContainsFunc([]string{"kernel", "__kernel", "define", "typedef", "constant", "__constant", "void", "return"}, func(word string) bool { return surplus[word] > 0 }) {
		return partial, true
	}
	return whole, true
}

// eachWord visits the words of a text outside comments, and those of the files that it includes.
func (u *Unit) eachWord(text, from string, visit func(string)) {
	const mostIncludes = 64
	type file struct{ text, path string }
	queue := []file{{text, from}}
	for i := 0; i < len(queue); i++ {
		code := includeLine.ReplaceAllStringFunc(comment.ReplaceAllString(queue[i].text, " "), func(line string) string {
			if path, ok := u.files.Locate(includeLine.FindStringSubmatch(line)[1], queue[i].path); ok && len(queue) < mostIncludes {
				content, _ := u.files.Read(path) // it then has no words
				queue = append(queue, file{content, path})
			}
			return ""
		})
		for _, word := range codeWord.FindAllString(code, -1) {
			visit(word)
		}
	}
}

// mayHoldKernel is a quick test for the word "kernel", in a string or as bytes.
func mayHoldKernel(content string) bool {
	if strings.Contains(content, "0x6b,") || strings.Contains(content, "0x6B,") || strings.Contains(content, "107,") {
		return true
	}
	return strings.Contains(content, "kernel void") || strings.Contains(content, "__kernel") || strings.Contains(content, `\x6b`)
}
