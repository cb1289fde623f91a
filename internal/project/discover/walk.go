package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/filetype"
)

// walk does not follow links to folders, so it cannot loop.
func (in *Inputs) walk(top, dir string) {
	entries, err := os.ReadDir(dir)
	if in.ws.Refuse(dir, err, dir == top); dir != top && isBuildTree(entries) {
		return
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case in.ignored[path]:
		case source.Hidden(entry.Name()), !entry.IsDir() && filetype.Of(path) == filetype.Other && filetype.IsInert(path), in.ws.Config.Excludes(path):
		case entry.IsDir():
			in.walk(top, path)
		case entry.Type()&fs.ModeSymlink != 0 && linksWithin(path, top):
		case filetype.Of(path) == filetype.Go && ignoredByGo(source.Relative(path, top)):
		default:
			in.add(path)
		}
	}
}

// isBuildTree recognises the output of CMake and Cargo, and Python's environments. They hold copies of kernels and fetched dependencies.
func isBuildTree(entries []fs.DirEntry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	return has("CMakeCache.txt") && !has("CMakeLists.txt") || has("CACHEDIR.TAG") || has("pyvenv.cfg")
}

// linksWithin reports whether a link leads to a source that the walk finds anyway.
func linksWithin(link, top string) bool {
	path, err := filepath.EvalSymlinks(link)
	realTop, _ := filepath.EvalSymlinks(top)
	return err == nil && (filetype.Of(path) != filetype.Other || filetype.Of(link) == filetype.Other) && source.Within(path, realTop)
}

func ignoredByGo(relative string) bool {
	return slices.ContainsFunc(strings.Split(relative, "/"), func(name string) bool {
		return name == "testdata" || name == "vendor" || strings.HasPrefix(name, "_")
	})
}
