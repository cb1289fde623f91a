package pipeline

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
)

// newScope returns the projects that the paths belong to, with what the settings declare.
func (c *check) newScope(paths []string) *source.Scope {
	scope := &source.Scope{IsSource: func(path string) bool {
		return KindOf(path) != Other || slices.Contains([]string{".inc", ".def", ".clh"}, filepath.Ext(path))
	}}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		folder := CommonFolder([]string{path})
		if scope.Outside(folder) {
			scope.Declare(projectTop(folder, c.Config), folder)
		}
	}
	scope.Declare(slices.Concat(c.Config.IncludePaths, c.Config.KernelFolders, []string{c.Config.DeviceProfile})...)
	for _, option := range includeOption.FindAllStringSubmatch(c.Config.KernelOptions, -1) {
		dir := strings.Trim(option[1], `"`)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(c.root, dir)
		}
		scope.Declare(filepath.Clean(dir))
	}
	return scope
}

var includeOption = regexp.MustCompile(`(?:^| )-I *("[^"]+"|\S+)`)

// projectTop is ProjectRoot, but also looks above the working folder for a repository or else a Go module.
func projectTop(folder string, settings *config.Config) string {
	root := ProjectRoot(folder, absolute("."), settings)
	if settings.Path != "" && root == filepath.Dir(settings.Path) {
		return root
	}
	home, _ := os.UserHomeDir()
	for _, marker := range []string{".git", "go.work", "go.mod"} {
		for dir := root; dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
	}
	return root
}
