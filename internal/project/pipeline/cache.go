package pipeline

import (
	"os"
	"time"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/compiledb"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/variants"
)

// A Cache keeps the work on unchanged files from one check of a project to the next.
// The zero Cache is empty, and a nil one keeps nothing. It serves one check at a time.
type Cache struct {
	files    *source.Files
	commands keptDatabase
	index    index.Cache
	units    variants.Cache
}

type keptDatabase struct {
	*compiledb.Database
	modified time.Time
}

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

func (c *Cache) forIndex() *index.Cache {
	if c == nil {
		return nil
	}
	return &c.index
}

func (c *Cache) forUnits() *variants.Cache {
	if c == nil {
		return nil
	}
	return &c.units
}
