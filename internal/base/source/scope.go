package source

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Scope is the part of the disk whose text a report may show: a project and the folders that it
// declares. A link counts as what it leads to. The nil Scope holds everything. It is safe for concurrent use.
type Scope struct {
	// IsSource tells the files that may be analysed even beyond the scope.
	IsSource func(path string) bool

	real sync.Map // path to the path without links

	mu       sync.RWMutex
	declared []string
	read     map[string]string // content by path
}

// Declare adds files and folders.
func (s *Scope) Declare(paths ...string) {
	for _, path := range paths {
		if path != "" && s.Outside(path) {
			s.mu.Lock()
			s.declared = append(s.declared, s.resolve(path))
			s.mu.Unlock()
		}
	}
}

// Outside reports whether a file lies beyond the scope.
func (s *Scope) Outside(path string) bool {
	if s == nil || !filepath.IsAbs(path) {
		return false
	}
	path = s.resolve(path)
	s.mu.RLock()
	defer s.mu.RUnlock()
	return !slices.ContainsFunc(s.declared, func(top string) bool {
		rest, ok := strings.CutPrefix(path, top)
		return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(top[len(top)-1]))
	})
}

// resolve remembers each folder, so that a file costs one system call.
func (s *Scope) resolve(path string) string {
	if known, ok := s.real.Load(path); ok {
		return known.(string)
	}
	real := path
	if dir := filepath.Dir(path); dir != path {
		real = filepath.Join(s.resolve(dir), filepath.Base(path))
	}
	if info, err := os.Lstat(real); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(real); err == nil {
			real = target
		}
	}
	s.real.Store(path, real)
	return real
}

// admits reports whether the analysis may have a file, and records that it does.
func (s *Scope) admits(path, content string) bool {
	if s == nil {
		return true
	}
	if s.Outside(path) && !s.IsSource(s.resolve(path)) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.read == nil {
		s.read = map[string]string{}
	}
	s.read[path] = content
	return true
}

// Read returns the files that the analysis has read.
func (s *Scope) Read() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Collect(maps.Keys(s.read))
}

// Texts returns the content of the files that were read, within the scope and beyond it.
func (s *Scope) Texts() (inside, outside []string) {
	s.mu.RLock()
	read := maps.Clone(s.read)
	s.mu.RUnlock()
	for path, content := range read {
		if s.Outside(path) {
			outside = append(outside, content)
		} else {
			inside = append(inside, content)
		}
	}
	return inside, outside
}
