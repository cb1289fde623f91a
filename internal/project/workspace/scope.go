package workspace

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/filetype"
)

// NewScope returns the projects that the paths belong to, with what the settings declare.
func (w *Workspace) NewScope(paths []string) *source.Scope {
	scope := &source.Scope{IsSource: func(path string) bool {
		return filetype.Of(path) != filetype.Other || slices.Contains([]string{".inc", ".def", ".clh"}, filepath.Ext(path))
	}}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		folder := CommonFolder([]string{path})
		if scope.Outside(folder) {
			scope.Declare(Top(folder, w.Config), folder)
		}
	}
	scope.Declare(slices.Concat(w.Config.IncludePaths, w.Config.KernelFolders, []string{w.Config.ProfileFile()})...)
	for _, option := range includeOption.FindAllStringSubmatch(w.Config.KernelOptions, -1) {
		dir := strings.Trim(option[1], `"`)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(w.Root, dir)
		}
		scope.Declare(filepath.Clean(dir))
	}
	return scope
}

var includeOption = regexp.MustCompile(`(?:^| )-I *("[^"]+"|\S+)`)
