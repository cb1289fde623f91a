package pipeline

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/project/workspace"
)

// Extent returns what a check of the paths can find.
func Extent(paths []string, settings *config.Config) policy.Extent {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var asked source.Scope
	for _, path := range paths {
		asked.Declare(workspace.Absolute(path))
	}
	within := func(path string) bool {
		return !asked.Outside(path) || slices.ContainsFunc(paths, func(top string) bool { return source.Within(path, workspace.Absolute(top)) })
	}
	leftOut := func(path string) bool {
		kind := filetype.Of(path)
		return kind != filetype.Other && kind != filetype.Header && kind != filetype.Kernel && !within(path) && !settings.Excludes(path)
	}
	top := workspace.Top(workspace.CommonFolder(paths), settings)
	return policy.Extent{
		Rule:  settings.Enabled,
		File:  within,
		Whole: within(top) || !slices.ContainsFunc(source.NewFiles(top, nil).All(), leftOut),
	}
}
