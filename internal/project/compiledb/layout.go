package compiledb

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
)

// A layout turns the paths of a database into those by which the project is known here.
type layout struct {
	root, realRoot string
	move           move
	real           sync.Map // path to the same without links
}

// A move says that the files which the database has under one folder are now under another.
type move struct{ from, to string }

func newLayout(folder, root string, entries []*entry) *layout {
	l := &layout{root: root}
	l.realRoot = l.withoutLinks(root)
	realFolder := l.withoutLinks(folder)
	atHome := slices.ContainsFunc(entries, func(e *entry) bool {
		file := l.withoutLinks(filepath.FromSlash(e.File))
		return (source.Within(file, l.realRoot) || source.Within(file, realFolder)) && exists(file)
	})
	if !atHome {
		l.move = findMove(entries, []string{root, folder, filepath.Dir(folder)})
	}
	return l
}

// findMove returns the move to one of the folders that finds the most files, if it finds at least half.
func findMove(entries []*entry, folders []string) (best move) {
	const sampled = 100
	var sample []string
	for i := 0; i < len(entries); i += len(entries)/sampled + 1 {
		sample = append(sample, entries[i].File)
	}
	votes := map[move]int{}
	for _, file := range sample {
		if m, ok := longestMatch(file, folders); ok {
			if votes[m]++; votes[m] > votes[best] {
				best = m
			}
		}
	}
	// Dependencies that lie elsewhere do not count against it.
	sample = slices.DeleteFunc(sample, func(file string) bool { _, ok := best.apply(file); return !ok })
	if 2*votes[best] < len(sample) {
		return move{}
	}
	return best
}

// longestMatch finds the longest end of a file's path that exists under one of the folders.
func longestMatch(file string, folders []string) (move, bool) {
	for _, end, more := strings.Cut(file, "/"); more; _, end, more = strings.Cut(end, "/") {
		for _, folder := range folders {
			if exists(filepath.Join(folder, end)) {
				return move{from: strings.TrimSuffix(file, end), to: folder}, true
			}
		}
	}
	return move{}, false
}

// apply ignores case, as the tools of Windows spell one folder in several ways.
func (m move) apply(name string) (string, bool) {
	name += "/"
	if m.from == "" || len(name) < len(m.from) || !strings.EqualFold(name[:len(m.from)], m.from) {
		return "", false
	}
	return filepath.Join(m.to, name[len(m.from):]), true
}

func (l *layout) moved(name string) string {
	if here, ok := l.move.apply(name); ok {
		return here
	}
	return filepath.FromSlash(name)
}

// locate returns where a path of the database is. One in the project is spelled as the root is.
func (l *layout) locate(name string) string {
	here := l.moved(name)
	if real := l.withoutLinks(here); !source.Within(here, l.root) && source.Within(real, l.realRoot) {
		return filepath.Join(l.root, source.Relative(real, l.realRoot))
	}
	return here
}

// withoutLinks also takes a path that does not exist, such as that of an unsaved file.
func (l *layout) withoutLinks(name string) string {
	if real, ok := l.real.Load(name); ok {
		return real.(string)
	}
	real, err := filepath.EvalSymlinks(name)
	if err != nil {
		if real = name; filepath.Dir(name) != name {
			real = filepath.Join(l.withoutLinks(filepath.Dir(name)), filepath.Base(name))
		}
	}
	l.real.Store(name, real)
	return real
}

// join resolves a path of any system against a folder that has forward slashes.
func join(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case strings.HasPrefix(name, "//"):
		return "/" + path.Clean(name)
	case path.IsAbs(name) || isWindowsPath(name):
		return path.Clean(name)
	}
	return join("", strings.TrimSuffix(dir, "/")+"/"+name)
}

// isWindowsPath reports whether a path with forward slashes starts with a drive or a server.
func isWindowsPath(name string) bool {
	return strings.HasPrefix(name, "//") || len(name) > 1 && name[1] == ':'
}

func exists(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}
