package source

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	// maxIndexed bounds the search for misplaced files when the root is, say, a home folder.
	maxIndexed = 200_000
	// levelsAboveRoot is how far above the root a program may have been started.
	levelsAboveRoot = 2
)

// Locate implements Reader.
func (f *Files) Locate(name, from string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "" || strings.Contains(name, Hole) {
		return "", false
	}
	if filepath.IsAbs(name) && f.exists(filepath.Clean(name)) {
		return filepath.Clean(name), true
	}
	for _, dir := range append(f.upward(filepath.Dir(from)), f.Folders...) {
		if candidate := filepath.Join(dir, name); f.exists(candidate) {
			return candidate, true
		}
	}
	// A path of the author's machine still ends in the project's own folders.
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if found, ok := f.Near(name, from); ok {
			return found, true
		}
	}
	return "", false
}

// upward lists dir and its parents, to a little above the root but never past a repository's top.
func (f *Files) upward(dir string) []string {
	dirs := []string{dir}
	for above := 0; dir != filepath.Dir(dir); {
		if dir == f.root || !Within(dir, f.root) {
			if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || above == levelsAboveRoot {
				break
			}
			above++
		}
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// Near returns the project file nearest to from whose path ends in name,
// whatever the case and the slashes. It fails if several are equally near.
func (f *Files) Near(name, from string) (string, bool) {
	name = path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
	var matches []string
	for _, candidate := range f.index().byName[path.Base(name)] {
		if strings.HasSuffix(strings.ToLower(filepath.ToSlash(candidate)), name) {
			matches = append(matches, candidate)
		}
	}
	nearest := Nearest(matches, from)
	if len(nearest) == 0 {
		return "", false
	}
	first, _ := f.Read(nearest[0])
	for _, other := range nearest[1:] {
		// Projects often hold several copies of one file, and any of them will do.
		if content, _ := f.Read(other); content != first {
			return "", false
		}
	}
	return nearest[0], true
}

// All returns the files under the root, outside hidden folders, in a stable order.
func (f *Files) All() []string { return f.index().paths }

// An index lists the files of a project.
type index struct {
	paths  []string
	byName map[string][]string // by base name in lower case
}

// newIndex walks breadth first, so that the limit cuts off the deepest folders.
func newIndex(root string) *index {
	x := &index{byName: map[string][]string{}}
	for dirs := []string{root}; len(dirs) > 0 && len(x.paths) < maxIndexed; dirs = dirs[1:] {
		entries, _ := os.ReadDir(dirs[0]) // a folder that cannot be read offers no candidates
		for _, entry := range entries {
			full := filepath.Join(dirs[0], entry.Name())
			switch {
			case !entry.IsDir():
				name := strings.ToLower(entry.Name())
				x.paths, x.byName[name] = append(x.paths, full), append(x.byName[name], full)
			case !Hidden(entry.Name()):
				dirs = append(dirs, full)
			}
		}
	}
	return x
}
