package session

import (
	"path/filepath"

	"github.com/cllint/cllint/internal/base/finding"
)

// spellings holds the user's names of folders by their real paths. A compiler may have reached
// a file through other links than the user does, and a run's places must equal those of the check.
type spellings map[string]string

func (s spellings) add(folder string) {
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		s[target] = folder
	}
}

func (s spellings) addFindings(findings []finding.Finding) {
	seen := map[string]bool{"": true}
	for i := range findings {
		for _, line := range linesOf(&findings[i]) {
			if !seen[line.File] {
				seen[line.File] = true
				s.add(filepath.Dir(line.File))
			}
		}
	}
}

// of returns a file's path by way of the nearest folder above it that the user has named.
func (s spellings) of(path string) string {
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	for rest := filepath.Base(path); err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if named, ok := s[folder]; ok {
			return filepath.Join(named, rest)
		}
		rest = filepath.Join(filepath.Base(folder), rest)
	}
	return path
}
