// Package embedded traces the files and variables that a build generates to the kernel files that they hold.
// It goes by the build's rules and by names, and gives each byte its origin in the file that the user edits.
package embedded

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/project/buildfile"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/workspace"
)

// A Tracer serves one check. It reads nothing until it is asked, and is safe for concurrent use.
type Tracer struct {
	ws    *workspace.Workspace
	build *buildfile.Set
	hosts Hosts
	// kernels gives the project's kernel files by the key of their stem.
	kernels  func() map[string][]string
	literals sync.Map // path to *dataFile
	replaced sync.Map // path to bool
}

// Hosts knows the C and C++ files of the project.
type Hosts interface {
	// Defines reports whether a source defines a name for others to use.
	Defines(name string) bool
	// HasFunctions reports whether a file is known to define any.
	HasFunctions(path string) bool
}

// NewTracer returns the Tracer of a check.
func NewTracer(ws *workspace.Workspace, build *buildfile.Set, hosts Hosts) *Tracer {
	return &Tracer{ws: ws, build: build, hosts: hosts, kernels: sync.OnceValue(func() map[string][]string {
		kernels := map[string][]string{}
		for _, path := range ws.Files.All() {
			if filetype.Of(path) == filetype.Kernel {
				kernels[key(stem(path))] = append(kernels[key(stem(path))], path)
			}
		}
		return kernels
	})}
}

// A Unit traces for one source file. It implements pp.Generated.
type Unit struct {
	*Tracer
	path  string
	files *source.Recorder
}

// In returns the tracer for a source file, whose inputs are being recorded.
func (t *Tracer) In(path string, files *source.Recorder) *Unit {
	return &Unit{Tracer: t, path: path, files: files}
}

// Missing implements pp.Generated.
func (u *Unit) Missing(header pp.Include) (source.Text, bool) {
	if o := u.trace(header.Name, header.Span.File); o != nil {
		return u.text(o.inputs, o.certainty), true
	}
	return source.Text{}, false
}

// DefinesText implements pp.Generated.
func (u *Unit) DefinesText(header pp.Include) bool {
	o := u.trace(header.Name, header.Span.File)
	return o != nil && (o.reader != nil || saysKernel(header.Name))
}

// saysKernel reports whether a file's name has a trace of a kernel file's extension.
func saysKernel(name string) bool {
	return slices.ContainsFunc(words(filepath.Base(name)), func(word string) bool { return word == "cl" || word == "clh" || word == "clstr" })
}

// trace returns the origin of a generated file that a source names, or nil.
func (u *Unit) trace(name, from string) *origin {
	if len(u.kernels()) == 0 {
		return nil
	}
	if o := u.byRule(name, from); o != nil {
		return o
	}
	// "add.cl.h", "add.clstr" and "add_cl.h" all come from add.cl.
	parts := words(stem(name))
	for ; len(parts) > 0; parts = parts[:len(parts)-1] {
		if kernel := u.kernelNamed(strings.Join(parts, ""), path.Dir(name), from); kernel != "" {
			return &origin{output: path.Base(name), inputs: []string{kernel}, certainty: partial}
		}
		if !isTextWord(parts[len(parts)-1]) {
			break
		}
	}
	return nil
}

// kernelNamed returns the one nearest kernel file whose stem has a key, or "". One in a folder of the given name comes first.
func (u *Unit) kernelNamed(key, folder, from string) string {
	all := u.kernels()[key]
	var inFolder []string
	for _, kernel := range all {
		if filepath.Base(filepath.Dir(kernel)) == path.Base(folder) {
			inFolder = append(inFolder, kernel)
		}
	}
	if len(inFolder) > 0 {
		all = inFolder
	}
	if nearest := source.Nearest(all, from); len(nearest) == 1 {
		return nearest[0]
	}
	return ""
}

func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }
