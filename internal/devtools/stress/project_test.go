package stress

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/pipeline"
	"golang.org/x/tools/txtar"
)

// A sample is a small project from the top-level testdata.
type sample struct {
	name  string
	files []txtar.File
}

// samples returns the C, C++ and kernel projects that match some patterns: a folder or one file each.
func samples(t testing.TB, patterns ...string) []sample {
	t.Helper()
	const top = "../../../testdata"
	var all []sample
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(top, pattern))
		for _, path := range paths {
			members, _ := filepath.Glob(filepath.Join(path, "*"))
			s := sample{name: filepath.ToSlash(path[len(top)+1:])}
			for _, member := range append(members, path) {
				if info, err := os.Stat(member); err == nil && !info.IsDir() && isSource(member) {
					s.files = append(s.files, txtar.File{Name: filepath.Base(member), Data: []byte(testtree.Read(t, member))})
				}
			}
			if len(s.files) > 0 && !slices.ContainsFunc(members, func(path string) bool { return filetype.Of(path) == filetype.Go }) {
				all = append(all, s)
			}
		}
	}
	if len(all) == 0 {
		t.Fatalf("nothing matches %v", patterns)
	}
	return all
}

func isSource(path string) bool {
	kind := filetype.Of(path)
	return kind != filetype.Other && kind != filetype.Go
}

// checkUnsaved checks files as if they were open in an editor, in an empty folder. An internal fault fails the test.
func checkUnsaved(t *testing.T, dir string, files []txtar.File) finding.Report {
	t.Helper()
	overlay, paths := map[string]string{}, []string{dir}
	for _, file := range files {
		if path := filepath.Join(dir, filepath.Base(file.Name)); isSource(path) && overlay[path] == "" {
			overlay[path], paths = string(file.Data), append(paths, path)
		}
	}
	result, err := pipeline.Check(t.Context(), paths, pipeline.Options{Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	for _, gap := range result.Coverage.Gaps {
		if strings.Contains(gap.Reason, "internal fault") {
			t.Fatalf("%v: %s, in:\n%s", gap.Span, gap.Reason, txtar.Format(&txtar.Archive{Files: files}))
		}
	}
	return result.Report
}
