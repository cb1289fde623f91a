package index

import (
	"sync"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

// A Cache keeps the outlines and the headers of unchanged files from one check to the next. A nil one keeps nothing.
type Cache struct {
	headers pp.Cache
	skimmed sync.Map // path to skimmed
}

type skimmed struct {
	text string
	file *prescan.File
}

func (c *Cache) headerCache() *pp.Cache {
	if c == nil {
		return new(pp.Cache)
	}
	return &c.headers
}

func (c *Cache) skim(path, text string, wrappers map[string]string) *prescan.File {
	if c == nil {
		return prescan.Skim(path, text, wrappers)
	}
	if kept, ok := c.skimmed.Load(path); ok && kept.(skimmed).text == text {
		return kept.(skimmed).file
	}
	file := prescan.Skim(path, text, wrappers)
	c.skimmed.Store(path, skimmed{text, file})
	return file
}
