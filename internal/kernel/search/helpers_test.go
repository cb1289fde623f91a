package search

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

// project returns a compiler for kernel files that exist only in memory, and their folder.
func project(t testing.TB, files map[string]string) (*Compiler, string) {
	root, overlay := t.TempDir(), map[string]string{}
	config := Config{Dir: root}
	for name, content := range files {
		path := filepath.Join(root, name)
		overlay[path], config.Files = content, append(config.Files, path)
	}
	slices.Sort(config.Files)
	config.Reader = source.NewFiles(root, overlay)
	return NewCompiler(config), root
}

// analysed returns the analysis of the one launch that a comment in the text describes.
func analysed(t testing.TB, text string) *Analysis {
	t.Helper()
	c, root := project(t, map[string]string{"k.cl": text})
	m := c.File(filepath.Join(root, "k.cl"))
	launches, gaps := c.Described(m)
	if len(launches) != 1 || len(gaps)+len(m.Findings) > 0 {
		t.Fatalf("got %d launches, gaps %v and findings %v", len(launches), gaps, m.Findings)
	}
	return m.Analyse(launches[0])
}
