package workspace

import (
	"os"
	"path/filepath"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
)

// Absolute returns a path from the root of the disk. It also takes the go command's "dir/...", which means what "dir" does here.
func Absolute(path string) string {
	if filepath.Base(path) == "..." {
		path = filepath.Dir(path)
	}
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// CommonFolder returns the deepest folder that holds all paths, or the working folder if there are none.
func CommonFolder(paths []string) string {
	if len(paths) == 0 {
		return Absolute(".")
	}
	folder := Absolute(paths[0])
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	for _, path := range paths[1:] {
		for !source.Within(Absolute(path), folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

// ProjectRoot returns the top of the project that a folder belongs to: that of its configuration
// or, within the workspace, that of its repository or the workspace itself.
func ProjectRoot(folder, workspace string, settings *config.Config) string {
	if dir := filepath.Dir(settings.Path); settings.Path != "" && source.Within(folder, dir) {
		return dir
	}
	if !source.Within(folder, workspace) {
		return folder
	}
	for dir := folder; dir != filepath.Dir(dir) && source.Within(dir, workspace); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	if home, _ := os.UserHomeDir(); workspace == home || workspace == filepath.Dir(workspace) {
		return folder // these hold other people's files
	}
	return workspace
}

// Top is ProjectRoot, but also looks above the working folder for a repository or else a Go module.
func Top(folder string, settings *config.Config) string {
	root := ProjectRoot(folder, Absolute("."), settings)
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
