package source

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"sync"
	"time"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 16 << 20

// The reasons for which a file that exists is refused.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrOutside    = errors.New("it is no source file, and lies outside the project; to have it read, name its folder with -I")
	ErrTooLarge   = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
)

// Files is a Reader over one state of a project: the disk, under an editor's
// unsaved text. Each file is read once, so all readers see the same content.
type Files struct {
	// Folders are searched by Locate before anything else is guessed.
	Folders []string

	// Scope, if set, keeps files beyond it from being read, unless they are sources.
	Scope *Scope

	root    string
	overlay map[string]string
	index   func() *index

	mu      sync.Mutex
	entries map[string]func() entry
	earlier map[string]func() entry
}

// An entry is the outcome of reading one file.
type entry struct {
	content  string
	err      error
	size     int64
	modified time.Time
}

// NewFiles returns a Reader that looks for misplaced files under root. The
// overlay, which may be nil, holds text by absolute path and must not change.
func NewFiles(root string, overlay map[string]string) *Files {
	return &Files{
		root:    root,
		overlay: overlay,
		index:   sync.OnceValue(func() *index { return newIndex(root) }),
		entries: map[string]func() entry{},
	}
}

// Next returns the project's next state, in which files that have not changed are not read again.
func (f *Files) Next(overlay map[string]string) *Files {
	f.mu.Lock()
	defer f.mu.Unlock()
	next := NewFiles(f.root, overlay)
	next.Folders, next.earlier = f.Folders, maps.Clone(f.entries)
	return next
}

// Read implements Reader.
func (f *Files) Read(path string) (string, error) {
	if content, ok := f.overlay[path]; ok {
		return content, nil
	}
	f.mu.Lock()
	get := f.entries[path]
	if get == nil {
		get = sync.OnceValue(func() entry { return load(path, f.earlier[path]) })
		f.entries[path] = get
	}
	f.mu.Unlock()
	e := get()
	if e.err == nil && !f.Scope.admits(path, e.content) {
		return "", &fs.PathError{Op: "read", Path: path, Err: ErrOutside}
	}
	return e.content, e.err
}

func load(path string, earlier func() entry) entry {
	// Opening a pipe would block, so the file's kind is asked first.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return entry{err: err}
	case !info.Mode().IsRegular():
		return entry{err: &fs.PathError{Op: "read", Path: path, Err: ErrNotRegular}}
	case info.Size() > MaxFileSize:
		return entry{err: &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}}
	case info.Size() == 0:
		return entry{} // files under /proc claim to be empty, and reading some never ends
	}
	if earlier != nil {
		if e := earlier(); e.err == nil && e.size == info.Size() && e.modified.Equal(info.ModTime()) {
			return e
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return entry{err: err}
	}
	content, err := Decode(data)
	return entry{content: content, err: err, size: info.Size(), modified: info.ModTime()}
}

// Decode returns a file's text. A byte order mark selects UTF-8 or UTF-16 and
// is dropped; without one the bytes are kept as they are. The text may share
// the memory of data, which must not change afterwards.
func Decode(data []byte) (string, error) {
	if len(data) > 0 && data[0] < utf8.RuneSelf {
		return unsafe.String(&data[0], len(data)), nil
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text, err
}

func (f *Files) exists(path string) bool {
	if _, ok := f.overlay[path]; ok {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
