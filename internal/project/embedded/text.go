package embedded

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

var (
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]`)
	// placeholder matches what no compiler takes, and so a generator must fill in.
	placeholder = regexp.MustCompile(`@\w+@|\$[{(]?\w|%\w+%`)
	comment     = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/`)
)

// text joins some files. It ends in a hole if the generator may add to them, so that a name which they lack is no fault.
func (u *Unit) text(inputs []string, c certainty) source.Text {
	var parts []source.Text
	for _, path := range inputs {
		content, err := u.files.Read(path)
		if err != nil || c == whole && strings.ContainsAny(content, "@$%") && placeholder.MatchString(comment.ReplaceAllString(content, "")) {
			c = partial
		}
		if c != exact {
			content = withoutIncludes(content, path, inputs)
		}
		// A literal loses its carriage returns, and lengths must agree with it.
		part := source.FileText(path, strings.ReplaceAll(content, "\r\n", "\n"))
		part.Runs[0].Guessed = c != exact
		if (len(inputs) > 1 || c == partial) && !strings.HasSuffix(part.Bytes, "\n") {
			part.Bytes += "\n"
		}
		parts = append(parts, part)
	}
	if c == partial {
		parts = append(parts, source.Text{Bytes: "/*" + source.Hole + "*/\n"}) // as code, it would be a gap
	}
	return source.Concat(parts...)
}

// withoutIncludes blanks the #includes of files that are joined anyway. A generator must drop them, or the build would fail.
func withoutIncludes(content, own string, joined []string) string {
	if len(joined) == 1 {
		return content
	}
	return includeLine.ReplaceAllStringFunc(content, func(line string) string {
		name := path.Base(includeLine.FindStringSubmatch(line)[1])
		if slices.ContainsFunc(joined, func(path string) bool { return path != own && filepath.Base(path) == name }) {
			return strings.Repeat(" ", len(line))
		}
		return line
	})
}

// outermost leaves out the files that another of them includes.
func (u *Unit) outermost(paths []string) []string {
	included := map[string]bool{}
	for _, file := range paths {
		content, _ := u.files.Read(file) // it then includes nothing
		for _, m := range includeLine.FindAllStringSubmatch(content, -1) {
			included[path.Base(m[1])] = true
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return included[filepath.Base(path)] })
	if len(paths) == 0 {
		return nil
	}
	return paths
}
