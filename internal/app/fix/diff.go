package fix

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// Diff returns the changes as a unified diff with paths relative to dir. What a terminal or a
// CI runner would obey is spelled out, and exact is false then, as the diff no longer applies.
func Diff(changed map[string]string, originals source.Reader, dir string) (diff string, exact bool) {
	var out strings.Builder
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		before, _ := originals.Read(path) // Apply has read it
		name := source.Relative(path, dir)
		out.WriteString(udiff.Unified(label("a/"+name), label("b/"+name), before, changed[path]))
	}
	diff = controls.ReplaceAllStringFunc(out.String(), func(control string) string {
		if control == "\r\n" {
			return control
		}
		return finding.Printable(control)
	})
	// Other bytes that are no UTF-8 must stay, for Latin-1 and its kin. These two open a sequence on an 8-bit terminal.
	characters := strings.Split(diff, "")
	for i, character := range characters {
		if character == "\x9b" || character == "\x9d" {
			characters[i] = fmt.Sprintf(`\x%x`, character)
		}
	}
	diff = strings.Join(characters, "")
	diff = finding.EscapeLogCommands(workflowCommand.ReplaceAllString(diff, `${1}\u003a$2`))
	return diff, diff == out.String()
}

var (
	// controls leaves out the tab, the newline and the form feed, which sources hold.
	controls = regexp.MustCompile(`\r\n|[\x00-\x08\x0b\x0d-\x1f\x{7f}-\x{9f}]`)
	// workflowCommand has the names that GitHub's runner knows, so that C++'s "::std::size" stays as it is.
	workflowCommand = regexp.MustCompile(`(?im)^([\pZ\t\f]*):(:(?:\w+-[\w-]+|debug|notice|warning|error|group|endgroup|echo)(?: .*)?::)`)
)

// label spells a file's name as patch and git apply read it: one with a space, a quote,
// a control character or a runner's command is quoted, with octal escapes.
func label(name string) string {
	commands := finding.EscapeLogCommands(name) != name
	var escaped strings.Builder
	for _, character := range strings.Split(name, "") {
		if strings.ContainsFunc(character, unicode.IsControl) || strings.ContainsAny(character, `"\`) || commands && character == "[" {
			for _, b := range []byte(character) {
				fmt.Fprintf(&escaped, `\%03o`, b)
			}
		} else {
			escaped.WriteString(character)
		}
	}
	if strings.ContainsAny(escaped.String(), ` \`) {
		return `"` + escaped.String() + `"`
	}
	return name
}
