package source

import (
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
