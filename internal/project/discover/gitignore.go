package discover

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// ignoredByGit returns the untracked files and folders in a folder that Git ignores, such as build output.
// There are none outside a repository, without Git, or if the folder itself is ignored.
func ignoredByGit(ctx context.Context, folder string) map[string]bool {
	if source.FindUp(folder, ".git") == "" {
		return nil
	}
	// A repository may name any program as its file system monitor.
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	git.Dir = folder
	// Git gives a hook these paths, which hold only at the top of the repository that runs it.
	git.Env = slices.DeleteFunc(git.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	list, err := git.Output()
	if err != nil {
		return nil
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(list), "\x00") {
		ignored[filepath.Join(folder, name)] = true
	}
	return ignored
}
