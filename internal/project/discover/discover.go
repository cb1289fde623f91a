// Package discover finds the files of a check, and sorts them into hosts, kernels and Go packages.
package discover

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/workspace"
)

// Inputs are the files of a check, by absolute path and in order.
type Inputs struct {
	Hosts, Kernels, GoDirs []string
	// Unread are the files that use OpenCL, and are analysed only if they are included.
	Unread []finding.Gap
	// Named holds the files that the user named one by one.
	Named map[string]bool

	ws      *workspace.Workspace
	others  []string // files whose names do not say what they hold
	goFiles []string
	folders []string        // that the user named
	ignored map[string]bool // by Git, in the folder that is being walked
}

// Find returns the files at some paths, or in the working folder if there are none.
func Find(ws *workspace.Workspace, paths []string) (*Inputs, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	in := &Inputs{ws: ws, Named: map[string]bool{}}
	for _, path := range paths {
		full := workspace.Absolute(path)
		_, unsaved := in.ws.Overlay[full]
		switch info, err := os.Stat(full); {
		case err != nil && !unsaved:
			return nil, fmt.Errorf("%s: %w", path, source.Cause(err))
		case err == nil && info.IsDir():
			in.folders = append(in.folders, full)
			if in.ws.Focus == "" { // an editor shows only the file that it has open
				in.ignored = ignoredByGit(in.ws.Context, full)
			}
			in.walk(full, full)
		case filetype.Of(full) == filetype.Other && filetype.IsInert(full):
			return nil, notASource(full)
		case !in.ws.Config.Excludes(full):
			in.Named[full] = true
			in.add(full)
		}
	}
	if in.ws.Focus != "" {
		in.narrow()
	}
	in.sort()
	if unknown := in.sniffAll(); unknown != "" {
		return nil, notASource(unknown)
	}
	in.sortKernels()
	in.sort()
	if in.ws.Focus == "" {
		in.reportEmptyFolders()
	}
	return in, nil
}

func notASource(path string) error {
	return fmt.Errorf("%s: not a C, C++, OpenCL C or Go file, going by its name and content", source.Relative(path, workspace.Absolute(".")))
}

func (in *Inputs) sort() {
	for _, list := range []*[]string{&in.Hosts, &in.Kernels, &in.GoDirs, &in.others} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
}

func (in *Inputs) add(path string) {
	switch filetype.Of(path) {
	case filetype.C, filetype.CPP, filetype.Header:
		in.Hosts = append(in.Hosts, path)
	case filetype.Kernel:
		in.Kernels = append(in.Kernels, path)
	case filetype.Go:
		in.GoDirs, in.goFiles = append(in.GoDirs, filepath.Dir(path)), append(in.goFiles, path)
	case filetype.Other:
		in.others = append(in.others, path)
	}
}

// narrow leaves only the inputs that can bear on the file in focus. It is checked even
// if it is unsaved or in a hidden folder.
func (in *Inputs) narrow() {
	in.others = nil // what of them is included is found that way
	switch filetype.Of(in.ws.Focus) {
	case filetype.Go:
		in.Hosts, in.GoDirs = nil, nil
	case filetype.Kernel:
		// Loading Go is slow, so only the packages around the kernel are asked.
		in.GoDirs = slices.DeleteFunc(in.GoDirs, func(dir string) bool { return !source.Within(in.ws.Focus, dir) })
	default:
		in.GoDirs = nil
	}
	if !in.ws.Config.Excludes(in.ws.Focus) {
		in.add(in.ws.Focus)
	}
}

// reportEmptyFolders adds a gap for each of the folders in which nothing was found.
func (in *Inputs) reportEmptyFolders() {
	found := slices.Concat(in.Hosts, in.Kernels, in.GoDirs)
	for _, gap := range slices.Concat(in.ws.Gaps(), in.Unread) {
		found = append(found, gap.Span.File)
	}
	for _, folder := range in.folders {
		if !slices.ContainsFunc(found, func(path string) bool { return source.Within(path, folder) }) {
			in.ws.AddInputGap(workspace.FileGap(folder, finding.NoSources, "nothing was checked: this folder holds no C, C++, OpenCL C or Go source file"))
		}
	}
}
