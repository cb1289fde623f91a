package pp

import (
	"sync"

	"github.com/cllint/cllint/internal/base/source"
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
		entry = cached{content: content, lexed: sync.OnceValue(fresh)}
		c.headers[path] = entry
	}
	c.mu.Unlock()
	return entry.lexed()
}
