package pipeline

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// inputs are the files of a check, by absolute path and in order.
type inputs struct {
	hosts, kernels, goDirs []string
	others                 []string        // files whose names do not say what they hold
	folders                []string        // that the user named
	unread                 []finding.Gap   // those of them that use OpenCL, and are analysed only if they are included
	named                  map[string]bool // the user named the file itself
	ignored                map[string]bool // by Git, in the folder that is being walked
}

func (c *check) discover(paths []string) (*inputs, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	in := &inputs{named: map[string]bool{}}
	for _, path := range paths {
		full := absolute(path)
		_, unsaved := c.Overlay[full]
		switch info, err := os.Stat(full); {
		case err != nil && !unsaved:
			return nil, fmt.Errorf("%s: %w", path, source.Cause(err))
		case err == nil && info.IsDir():
			in.folders = append(in.folders, full)
			if c.Focus == "" { // an editor shows only the file that it has open
				in.ignored = ignoredByGit(c.ctx, full)
			}
			c.walk(in, full, full)
		case KindOf(full) == Other && isInert(full):
			return nil, notASource(full)
		case !c.Config.Excludes(full):
			in.named[full] = true
			in.add(full)
		}
	}
	if c.Focus != "" {
		c.narrow(in)
	}
	in.sort()
	if stranger := c.sniffAll(in); stranger != "" {
		return nil, notASource(stranger)
	}
	c.sortKernels(in)
	in.sort()
	if c.Focus == "" {
		c.reportEmptyFolders(in)
	}
	return in, nil
}

func notASource(path string) error {
	return fmt.Errorf("%s: not a C, C++, OpenCL C or Go file, going by its name and content", source.Relative(path, absolute(".")))
}

func (in *inputs) sort() {
	for _, list := range []*[]string{&in.hosts, &in.kernels, &in.goDirs, &in.others} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
}

// nearbyKernels returns the kernel files beside the named files and in the configured
// folders. Launches may be matched to them, although they are not checked alone.
func (c *check) nearbyKernels(in *inputs) []string {
	dirs := slices.Clone(c.Config.KernelFolders)
	for path := range in.named {
		dirs = append(dirs, filepath.Dir(path))
	}
	slices.Sort(dirs)
	var kernels []string
	for _, dir := range slices.Compact(dirs) {
		entries, _ := os.ReadDir(dir) // a kernel that cannot be found shows as a launch that is not matched
		for _, entry := range entries {
			if KindOf(entry.Name()) == Kernel {
				kernels = append(kernels, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return kernels
}

func (in *inputs) add(path string) {
	switch KindOf(path) {
	case C, CPP, Header:
		in.hosts = append(in.hosts, path)
	case Kernel:
		in.kernels = append(in.kernels, path)
	case Go:
		in.goDirs = append(in.goDirs, filepath.Dir(path))
	case Other:
		in.others = append(in.others, path)
	}
}

// walk does not follow links to folders, so it cannot loop.
func (c *check) walk(in *inputs, top, dir string) {
	entries, err := os.ReadDir(dir)
	if c.refuse(dir, err, dir == top); dir != top && isBuildTree(entries) {
		return
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case in.ignored[path]:
		case source.Hidden(entry.Name()), !entry.IsDir() && KindOf(path) == Other && isInert(path), c.Config.Excludes(path):
		case entry.IsDir():
			c.walk(in, top, path)
		case entry.Type()&fs.ModeSymlink != 0 && linksWithin(path, top):
		case KindOf(path) == Go && ignoredByGo(source.Relative(path, top)):
		default:
			in.add(path)
		}
	}
}

// isBuildTree recognises the output of CMake and Cargo, and Python's environments. They hold copies of kernels and fetched dependencies.
func isBuildTree(entries []fs.DirEntry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	return has("CMakeCache.txt") && !has("CMakeLists.txt") || has("CACHEDIR.TAG") || has("pyvenv.cfg")
}

// linksWithin reports whether a link leads to a source that the walk finds anyway.
func linksWithin(link, top string) bool {
	path, err := filepath.EvalSymlinks(link)
	realTop, _ := filepath.EvalSymlinks(top)
	return err == nil && (KindOf(path) != Other || KindOf(link) == Other) && source.Within(path, realTop)
}

func ignoredByGo(relative string) bool {
	return slices.ContainsFunc(strings.Split(relative, "/"), func(name string) bool {
		return name == "testdata" || name == "vendor" || strings.HasPrefix(name, "_")
	})
}
