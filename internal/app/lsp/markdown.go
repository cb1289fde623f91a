package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/source"
)

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: valid(text)}
}

// codeBlock has a fence that nothing in the code can close.
func codeBlock(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "c\n" + code + "\n" + fence
}

// plain keeps the user's text from being read as Markdown or HTML.
func plain(text string) string {
	var out strings.Builder
	for i := range len(text) {
		b, startsLine := text[i], i == 0 || text[i-1] == '\n'
		withinWord := i > 0 && i+1 < len(text) && isLetterOrDigit(text[i-1]) && isLetterOrDigit(text[i+1])
		switch {
		case b == '\n':
			out.WriteString("  ") // which keeps the line break
		case strings.IndexByte("\\`*[]<>&~|$", b) >= 0, b == '_' && !withinWord, startsLine && strings.IndexByte("#+-=", b) >= 0:
			out.WriteByte('\\')
		}
		out.WriteByte(b)
	}
	return out.String()
}

func isLetterOrDigit(b byte) bool { return b != '_' && source.InWord(b) }

// valid makes text from a Latin-1 source fit for JSON.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
