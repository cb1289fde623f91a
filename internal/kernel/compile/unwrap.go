package compile

import "strings"

// Unwrap blanks the delimiters of the C++ raw strings in which some projects wrap
// their kernel files, so that a host can #include them.
func Unwrap(content string) string {
	if !strings.Contains(content, `R"`) {
		return content
	}
	var out strings.Builder
	closer := ""
	for line := range strings.Lines(content) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), `R"`); ok && closer == "" {
			if delimiter, _, ok := strings.Cut(rest, "("); ok {
				line, closer = blank(line, `R"`+delimiter+"("), ")"+delimiter+`"`
			}
		}
		if closer != "" && strings.Contains(line, closer) {
			line, closer = blank(line, closer), ""
		}
		out.WriteString(line)
	}
	return out.String()
}

func blank(line, part string) string {
	return strings.Replace(line, part, strings.Repeat(" ", len(part)), 1)
}
