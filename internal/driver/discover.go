package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/source"
)

// Kind is what a file holds, going by its name.
type Kind uint8

// The kinds of file.
const (
	Other Kind = iota
	C
	CPP
	Header
	Kernel
	Go
)

// KindOf returns the kind of the file at path.
func KindOf(path string) Kind {
	extension := filepath.Ext(path)
	switch strings.ToLower(extension) {
	case ".c":
		return C
	case ".cpp", ".cc", ".cxx", ".c++", ".cp":
		return CPP
	case ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp":
		return Header
	case ".cl", ".ocl", ".opencl":
		return Kernel
	}
	if extension == ".go" {
		return Go
	}
	return Other
}

// inputs are the files of a check, by absolute path and in order.
type inputs struct {
	hosts, kernels, goDirs []string
	named                  map[string]bool // the user named the file itself
}

// absolute also takes the go command's "dir/...", which means what "dir" does here.
func absolute(path string) string {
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
		return absolute(".")
	}
	folder := absolute(paths[0])
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	for _, path := range paths[1:] {
		for !source.Within(absolute(path), folder) && folder != filepath.Dir(folder) {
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
			return nil, fmt.Errorf("%s: %w", path, cause(err))
		case err == nil && info.IsDir():
			c.walk(in, full, full)
		case KindOf(full) == Other:
			return nil, fmt.Errorf("%s: not a C, C++, OpenCL C or Go file, going by its extension", path)
		case !c.Config.Excludes(full):
			in.named[full] = true
			in.add(full)
		}
	}
	if c.Focus != "" {
		c.narrow(in)
	}
	for _, list := range []*[]string{&in.hosts, &in.kernels, &in.goDirs} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	in.kernels = slices.DeleteFunc(in.kernels, func(path string) bool {
		_, err := c.readText(path)
		return c.refuse(path, err, in.named[path])
	})
	return in, nil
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
		case source.Hidden(entry.Name()), !entry.IsDir() && KindOf(path) == Other, c.Config.Excludes(path):
		case entry.IsDir():
			c.walk(in, top, path)
		case entry.Type()&fs.ModeSymlink != 0 && linksWithin(path, top):
		case KindOf(path) == Go && ignoredByGo(source.Relative(path, top)):
		default:
			in.add(path)
		}
	}
}

// isBuildTree recognises CMake's output, which holds copies of kernels and fetched dependencies.
func isBuildTree(entries []fs.DirEntry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	return has("CMakeCache.txt") && !has("CMakeLists.txt")
}

// linksWithin reports whether a link leads to a source that the walk finds anyway.
func linksWithin(link, top string) bool {
	path, err := filepath.EvalSymlinks(link)
	realTop, _ := filepath.EvalSymlinks(top)
	return err == nil && KindOf(path) != Other && source.Within(path, realTop)
}

func ignoredByGo(relative string) bool {
	return slices.ContainsFunc(strings.Split(relative, "/"), func(name string) bool {
		return name == "testdata" || name == "vendor" || strings.HasPrefix(name, "_")
	})
}

var (
	errBinary   = errors.New("it holds zero bytes, so it is binary, or UTF-16 without a byte order mark")
	errLineEnds = errors.New("its lines end in CR alone; save it with LF or CRLF")
)

func (c *check) readText(path string) (string, error) {
	const sniffed = 8000 // as git does
	text, err := c.files.Read(path)
	switch head := text[:min(len(text), sniffed)]; {
	case strings.Contains(strings.TrimRight(head, "\x00"), "\x00"):
		return "", errBinary
	case strings.Count(head, "\r") > 2*strings.Count(head, "\n")+1:
		return "", errLineEnds
	}
	return text, err
}

// refuse records that a file is not checked, if err says so. One odd file in a tree is
// a gap; it fails the check if the user asked for that very file, or can mend it.
func (c *check) refuse(path string, err error, named bool) bool {
	if err == nil {
		return false
	}
	gap := fileGap(path, "not checked: "+cause(err).Error())
	if limit, ok := errors.AsType[*token.LimitError](err); ok && limit.Span.File == path {
		gap.Span = limit.Span
	}
	c.addGaps(gap)
	if named || errors.Is(err, fs.ErrPermission) {
		c.failures = append(c.failures, fmt.Errorf("%s: %w", source.Relative(path, absolute(".")), cause(err)))
	}
	return true
}

// cause drops the absolute path and the system call from an error.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
