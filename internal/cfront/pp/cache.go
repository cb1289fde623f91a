package pp

import (
	"fmt"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/source"
)

// A Cache holds lexed headers. Its zero value is ready, and it is safe for
// concurrent use. A header whose content has changed is lexed again.
type Cache struct {
	mu      sync.Mutex
	headers map[string]cached
}

type cached struct {
	content string
	lexed   func() *lexed
}

// lexed is a file with its tokens. It is immutable.
type lexed struct {
	*token.File
	tokens []token.Token
	guard  string // the macro that, once defined, leaves nothing of the file
}

func (c *Cache) lex(path, content string) *lexed {
	fresh := func() *lexed {
		header := lex(path, source.FileText(path, content))
		header.guard = includeGuard(header.tokens)
		return header
	}
	if c == nil {
		return fresh()
	}
	c.mu.Lock()
	entry, ok := c.headers[path]
	if !ok || entry.content != content {
		if c.headers == nil {
			c.headers = map[string]cached{}
		}
		entry = cached{content, sync.OnceValue(fresh)}
		c.headers[path] = entry
	}
	c.mu.Unlock()
	return entry.lexed()
}

func lex(path string, text source.Text) *lexed {
	file := token.NewFile(path, text)
	return &lexed{File: file, tokens: token.Lex(file)}
}

// lexLine returns the tokens of text that is written nowhere.
func lexLine(text string) []token.Token {
	tokens := lex("", source.Text{Bytes: text}).tokens
	return tokens[:len(tokens)-1]
}

// refusal says why a file is not read, or is empty.
func refusal(content string) string {
	const sniffed = 8000
	if len(content) > MaxFileSize {
		return fmt.Sprintf("the file is larger than %d MiB", MaxFileSize>>20)
	}
	// A program's text may come with its terminator.
	if content = strings.TrimRight(content, "\x00"); strings.Contains(content[:min(len(content), sniffed)], "\x00") {
		return "the file is binary"
	}
	return ""
}

// includeGuard returns X if all tokens are within #ifndef X.
func includeGuard(tokens []token.Token) string {
	if !startsDirective(&tokens[0]) {
		return ""
	}
	line, rest := splitLine(tokens)
	if len(line) != 3 || !line[1].Is("ifndef") {
		return ""
	}
	rest = rest[branchLen(rest):]
	if rest[0].Kind == token.EOF || !rest[1].Is("endif") {
		return ""
	}
	if _, rest = splitLine(rest); len(rest) > 1 {
		return ""
	}
	return line[2].Text
}
