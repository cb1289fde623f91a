// Package golang is the front end for Go: it translates packages to the IR, and links them.
package golang

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/front/golang/cgo"
	"github.com/cllint/cllint/internal/front/golang/lower"
	"github.com/cllint/cllint/internal/host/ir"
)

// A Package is a lowered package. It is plain data, so a fact can carry it.
type Package struct {
	Path, Dir string
	// Dependency is true for somebody else's package: one of a required module, or a vendored one.
	Dependency   bool
	front.Result // its Go, then its C
}

// Lower translates a package. It returns nil for a known binding, since a table stands for that.
// In a partial package, some code was cut out so that the rest builds.
func Lower(pass *analysis.Pass, reader source.Reader, partial bool) *Package {
	paths := lower.UsersFiles(pass)
	if lower.IsBinding(pass.Pkg) || len(paths) == 0 {
		return nil
	}
	p := &Package{Path: pass.Pkg.Path(), Dir: filepath.Dir(paths[0])}
	p.Dependency = pass.Module != nil && pass.Module.Version != "" || isVendored(p)
	var files []*cgo.File
	for _, path := range paths {
		text, _ := reader.Read(path) // it has just been compiled
		if file := cgo.Parse(path, text); file != nil {
			files = append(files, file)
		}
	}
	code := lower.Package(pass, lower.Options{Cgo: files, Partial: partial, Dependency: p.Dependency})
	p.Units, p.Calls, p.Launches, p.Gaps = []*ir.Unit{code.Unit}, code.Calls, code.Launches, code.Gaps
	if len(files) > 0 && MentionsOpenCL(paths...) {
		p.addC(cgo.Lower(files, pass.IgnoredFiles, reader), code.ChangedC)
	}
	return p
}

// isVendored knows the copies that no module lists.
func isVendored(p *Package) bool {
	return strings.Contains("/"+p.Path, "/vendor/") || strings.HasSuffix(filepath.ToSlash(p.Dir), "/vendor/"+p.Path)
}

// addC adds the package's C. Its Go code may change some of the variables.
func (p *Package) addC(c front.Result, changed []string) {
	p.Units[0].Package = p.Path
	for _, unit := range c.Units {
		unit.Package, unit.C = p.Path, true
		for _, g := range unit.Globals {
			g.Assigned = g.Assigned || !g.Const && slices.Contains(changed, g.Name)
		}
	}
	p.Add(c)
}

// CallsOpenCL reports whether the package's Go or C makes an OpenCL call.
func (p *Package) CallsOpenCL() bool {
	return len(p.Calls) > 0 || slices.ContainsFunc(p.Units, func(unit *ir.Unit) bool {
		return slices.ContainsFunc(unit.Funcs, func(f *ir.Func) bool { return ownEffect(f) > nothing })
	})
}
