package finding

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable returns text that a terminal shows and does not obey: tabs become
// spaces, and control characters are spelled out.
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
	return out.String()
}
