package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Within reports whether path is dir or lies under it.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Relative returns path as seen from dir, with forward slashes.
func Relative(path, dir string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Nearest returns those of paths that share the most folders with from and,
// among them, lie the least deep.
func Nearest(paths []string, from string) []string {
	var nearest []string
	var bestShared, bestDepth int
	for _, candidate := range paths {
		shared, depth := sharedFolders(candidate, from), strings.Count(candidate, string(filepath.Separator))
		switch {
		case nearest == nil || shared > bestShared || shared == bestShared && depth < bestDepth:
			nearest, bestShared, bestDepth = []string{candidate}, shared, depth
		case shared == bestShared && depth == bestDepth:
			nearest = append(nearest, candidate)
		}
	}
	return nearest
}

func sharedFolders(a, b string) int {
	folders := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == filepath.Separator {
			folders++
		}
	}
	return folders
}

// Hidden reports whether a file or folder of this name is passed over in a search.
func Hidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// FindUp returns the nearest folder at or above dir that has a file of the name, or "".
func FindUp(dir, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Cause drops the absolute path and the system call from an error.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
