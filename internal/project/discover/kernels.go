package discover

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/filetype"
)

// NearbyKernels returns the kernel files beside the named files, in the configured folders and in the
// listed programs. Launches may be matched to them, although they are not checked alone.
func NearbyKernels(settings *config.Config, named map[string]bool) []string {
	dirs := slices.Clone(settings.KernelFolders)
	for path := range named {
		dirs = append(dirs, filepath.Dir(path))
	}
	slices.Sort(dirs)
	var kernels []string
	for _, dir := range slices.Compact(dirs) {
		entries, _ := os.ReadDir(dir) // a kernel that cannot be found shows as a launch that is not matched
		for _, entry := range entries {
			if filetype.Of(entry.Name()) == filetype.Kernel {
				kernels = append(kernels, filepath.Join(dir, entry.Name()))
			}
		}
	}
	for _, program := range settings.Programs {
		kernels = append(kernels, slices.DeleteFunc(slices.Clone(program.Files), func(path string) bool { return filetype.Of(path) != filetype.Kernel })...)
	}
	return kernels
}

// PackageKernels returns the kernel files in dir and in the folders under it that are no packages.
func PackageKernels(dir string) []string { return packageKernels(dir, true) }

func packageKernels(dir string, top bool) []string {
	entries, _ := os.ReadDir(dir) // a kernel that cannot be found shows as a launch that is not matched
	if !top && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filetype.Of(e.Name()) == filetype.Go }) {
		return nil
	}
	var kernels []string
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case source.Hidden(entry.Name()) || ignoredByGo(entry.Name()):
		case entry.IsDir():
			kernels = append(kernels, packageKernels(path, false)...)
		case filetype.Of(path) == filetype.Kernel:
			kernels = append(kernels, path)
		}
	}
	return kernels
}
