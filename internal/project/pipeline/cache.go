package pipeline

import (
	"os"
	"sync"
	"time"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/project/compiledb"
)

// A Cache keeps the work on unchanged files from one check of a project to the next.
// The zero Cache is empty, and a nil one keeps nothing. It serves one check at a time.
type Cache struct {
	files    *source.Files
	headers  pp.Cache
	commands keptDatabase
	skimmed  sync.Map // path to skimmed
	units    sync.Map // unitKey to *unit
}

type skimmed struct {
	text string
	file *prescan.File
}

type keptDatabase struct {
	*compiledb.Database
	modified time.Time
}

type unitKey struct{ path, variant string }

func (c *Cache) open(root string, overlay map[string]string) *source.Files {
	switch {
	case c == nil:
		return source.NewFiles(root, overlay)
	case c.files == nil:
		c.files = source.NewFiles(root, overlay)
	default:
		c.files = c.files.Next(overlay)
	}
	return c.files
}

func (c *Cache) headerCache() *pp.Cache {
	if c == nil {
		return new(pp.Cache)
	}
	return &c.headers
}

func (c *Cache) database(path, root string) (*compiledb.Database, error) {
	info, err := os.Stat(path)
	if c == nil || err != nil {
		return compiledb.Load(path, root)
	}
	if c.commands.Database == nil || c.commands.Path != path || !c.commands.modified.Equal(info.ModTime()) {
		database, err := compiledb.Load(path, root)
		if err != nil {
			return nil, err
		}
		c.commands = keptDatabase{database, info.ModTime()}
		c.units.Clear()
	}
	return c.commands.Database, nil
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

func (c *Cache) unit(path, variant string, files *source.Files, lower func() *unit) *unit {
	if c == nil {
		return lower()
	}
	key := unitKey{path, variant}
	if kept, ok := c.units.Load(key); ok && kept.(*unit).inputs.Holds(files) {
		return kept.(*unit)
	}
	u := lower()
	c.units.Store(key, u)
	return u
}
