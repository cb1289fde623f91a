// Package compiledb reads compile_commands.json, and says what the compiler was told about each file.
package compiledb

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// FileName is what build tools call a database.
const FileName = "compile_commands.json"

// MaxSize is the size in bytes of the largest database that is read.
const MaxSize = 128 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)

// A Database holds the commands of one build. It is safe for concurrent use.
type Database struct {
	Path string

	byFile map[string]*entry // by path without links
	layout *layout
}

// An entry is one run of a compiler. Once loaded, Directory and File are absolute and have forward slashes.
type entry struct {
	Directory, File, Command string
	Arguments                []string
}

// Find looks where clangd does: in each folder upward, and in its "build". It returns "" if there is no database.
func Find(dir string) string {
	for _, sub := range []string{"", "build"} {
		path := filepath.Join(dir, sub, FileName)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return Find(parent)
	}
	return ""
}

// Load reads the database at path for the project at root. Both are absolute.
func Load(path, root string) (*Database, error) {
	entries, err := read(path)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		e.Directory = join(filepath.ToSlash(filepath.Dir(path)), e.Directory)
		e.File = join(e.Directory, e.File)
	}
	db := &Database{Path: path, byFile: make(map[string]*entry, len(entries)), layout: newLayout(filepath.Dir(path), root, entries)}
	for _, e := range slices.Backward(entries) {
		db.byFile[db.layout.withoutLinks(db.layout.moved(e.File))] = e
	}
	return db, nil
}

func read(path string) ([]*entry, error) {
	// Opening a pipe would block, so the file's kind is asked first.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: source.ErrNotRegular}
	case info.Size() > MaxSize:
		return nil, &fs.PathError{Op: "read", Path: path, Err: errTooLarge}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var entries []*entry
	text, err := source.Decode(data)
	if err == nil {
		err = json.Unmarshal([]byte(text), &entries)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return slices.DeleteFunc(entries, func(e *entry) bool { return e == nil }), nil
}

// Has reports whether a command compiles a file. A nil Database has no commands.
func (db *Database) Has(path string) bool {
	return db != nil && db.byFile[db.layout.withoutLinks(path)] != nil
}

// Flags returns those of the first command that compiles a file, or nil if there is none.
// Response files are read with read. A nil Database has no commands.
func (db *Database) Flags(path string, read func(path string) (string, error)) *Flags {
	if db == nil {
		return nil
	}
	e := db.byFile[db.layout.withoutLinks(path)]
	if e == nil {
		return nil
	}
	c := &command{entry: e, layout: db.layout, read: read}
	return c.parse()
}
