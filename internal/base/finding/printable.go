package finding

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable returns text that a terminal or a CI log shows and does not obey: tabs
// become spaces, and control characters are spelled out.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteString("    ")
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return EscapeLogCommands(out.String())
}

// GitHub Actions and Azure Pipelines obey these anywhere in a line of a log.
var logCommands = strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`)

// EscapeLogCommands spells out the bracket that opens a command to a CI runner. JSON stays valid.
func EscapeLogCommands(text string) string { return logCommands.Replace(text) }

// PrintablePath is Printable for a relative path that starts a line, where "::" would open a workflow command.
func PrintablePath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Printable(path)
}
