package discover

import (
	"context"
	"slices"

	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/workspace"
)

// List returns every file under a folder that may be a part of a program, in any language, whatever the settings exclude.
func List(ctx context.Context, root string) []string {
	in := &Inputs{ws: &workspace.Workspace{Context: ctx, Config: &config.Config{}}, ignored: ignoredByGit(ctx, root)}
	in.walk(root, root)
	return slices.Sorted(slices.Values(slices.Concat(in.Hosts, in.Kernels, in.goFiles, in.others)))
}
