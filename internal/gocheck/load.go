package gocheck

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/gofront"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/source"
)

// Loader returns the front end for driver.Options. The overlay stands in for the files that it holds.
func Loader(overlay map[string]string) func(ctx context.Context, dirs, tags []string) *driver.Lowered {
	return func(ctx context.Context, dirs, tags []string) *driver.Lowered {
		l := &loader{config: packages.Config{Context: ctx, Overlay: map[string][]byte{}}}
		// Under -trimpath, the cached output of cgo may name the files of another checkout.
		l.config.BuildFlags = []string{"-trimpath=false"}
		if len(tags) > 0 {
			l.config.BuildFlags = append(l.config.BuildFlags, "-tags="+strings.Join(tags, ","))
		}
		for path, text := range overlay {
			if filepath.Ext(path) == ".go" {
				l.config.Overlay[path] = []byte(text)
			}
		}
		for _, m := range modulesOf(dirs) {
			l.load(m)
		}
		l.Linker = ir.NewIndex(slices.Concat(l.Units, l.imported))
		return &l.Lowered
	}
}

type loader struct {
	driver.Lowered
	config   packages.Config
	imported []*ir.Unit // of the packages that were not asked for
}

// A module is the folders that one go command can load.
type module struct {
	root string // empty for a folder that is in no module
	dirs []string
}

// dir returns the folder in which the go command runs.
func (m *module) dir() string { return cmp.Or(m.root, m.dirs[0]) }

func modulesOf(dirs []string) []*module {
	var modules []*module
	for _, dir := range dirs {
		root := findUp(dir, "go.mod")
		i := slices.IndexFunc(modules, func(m *module) bool { return m.root == root && root != "" })
		if i < 0 {
			i, modules = len(modules), append(modules, &module{root: root})
		}
		modules[i].dirs = append(modules[i].dirs, dir)
	}
	return modules
}

func (l *loader) load(m *module) {
	var files []string
	for _, dir := range m.dirs {
		files = append(files, goFiles(dir)...)
	}
	l.Files = append(l.Files, files...)
	patterns := m.dirs
	if m.root == "" {
		patterns = files
	}
	if !slices.ContainsFunc(files, mentionsOpenCL) && (m.root == "" || !treeUsesOpenCL(m.root)) {
		return
	}
	if _, err := exec.LookPath("go"); err != nil {
		l.skip(files, "there is no go command to load it with")
		return
	}
	l.config.Dir = m.dir()
	if err := l.loadPackages(m, patterns); err != nil {
		l.fail(m, loadError(err))
		l.skip(files, "its package could not be loaded")
	}
}

// fail records what the go command said, once. Its paths are relative to the module, so that is named.
func (l *loader) fail(m *module, cause string) {
	err := fmt.Errorf("in %s, %s", m.dir(), cause)
	if !slices.ContainsFunc(l.Errors, func(earlier error) bool { return earlier.Error() == err.Error() }) {
		l.Errors = append(l.Errors, err)
	}
}

// skip lists as gaps those of the files that mention OpenCL.
func (l *loader) skip(files []string, reason string) {
	for _, path := range files {
		if filepath.Ext(path) == ".go" && mentionsOpenCL(path) {
			l.Gaps = append(l.Gaps, finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Reason: "this file was not analysed: " + reason})
		}
	}
}

// loadPackages first asks which imports lead to OpenCL, so that only those need their syntax.
func (l *loader) loadPackages(m *module, patterns []string) error {
	l.config.Tests = true
	l.config.Mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	listed, err := packages.Load(&l.config, patterns...)
	if err != nil {
		return err
	}
	relevant := relevantPackages(listed)
	patterns = slices.Clone(patterns)
	for _, path := range slices.Sorted(maps.Keys(relevant)) {
		if m.root != "" && !slices.Contains(m.dirs, relevant[path].Dir) {
			patterns = append(patterns, path)
		}
	}
	l.config.Mode = packages.LoadSyntax | packages.NeedForTest
	loaded, err := packages.Load(&l.config, patterns...)
	if err != nil {
		return err
	}
	var sound []*packages.Package
	for _, p := range chooseVariants(loaded, m) {
		if l.builds(p, m) && relevant[p.PkgPath] != nil {
			sound = append(sound, p)
		}
	}
	return l.lower(sound, m)
}

// relevantPackages returns, by path, the packages outside the standard library that mention OpenCL or import one that does.
func relevantPackages(roots []*packages.Package) map[string]*packages.Package {
	relevant := map[string]*packages.Package{}
	for p := range packages.Postorder(roots) {
		if p.Module == nil && !slices.Contains(roots, p) || isTestMain(p) || relevant[p.PkgPath] != nil {
			continue
		}
		leads := slices.ContainsFunc(p.GoFiles, mentionsOpenCL)
		for _, imported := range p.Imports {
			leads = leads || relevant[imported.PkgPath] != nil
		}
		if leads {
			relevant[p.PkgPath] = p
		}
	}
	return relevant
}

func isTestMain(p *packages.Package) bool { return strings.HasSuffix(p.ID, ".test") }

// chooseVariants keeps one form of each package: with its tests if it was asked for, else without.
func chooseVariants(loaded []*packages.Package, m *module) []*packages.Package {
	tested := map[string]bool{}
	for _, p := range loaded {
		tested[p.PkgPath] = tested[p.PkgPath] || p.ForTest != ""
	}
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool {
		wantsTests := tested[p.PkgPath] && slices.Contains(m.dirs, p.Dir)
		return isTestMain(p) || (p.ForTest != "") != wantsTests
	})
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.ID, b.ID) })
	return loaded
}

// builds reports whether a package is free of errors, and records what of it is left out.
func (l *loader) builds(p *packages.Package, m *module) bool {
	asked := slices.Contains(m.dirs, p.Dir)
	if asked {
		l.skip(p.IgnoredFiles, "build constraints exclude it; see --tags, and whether cgo is enabled")
	}
	if len(p.GoFiles) == 0 && len(p.IgnoredFiles) > 0 {
		return false
	}
	if !isBroken(p) {
		return true
	}
	for _, cause := range buildErrors(p) {
		l.fail(m, cause)
	}
	if asked {
		l.skip(p.GoFiles, "its package does not build")
	}
	return false
}

func (l *loader) lower(sound []*packages.Package, m *module) error {
	if len(sound) == 0 {
		return nil
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{gofront.Analyzer}, sound, nil)
	if err != nil {
		return err
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return action.Err
		}
		code := action.Result.(*driver.Lowered)
		if !slices.Contains(m.dirs, action.Package.Dir) {
			l.imported = append(l.imported, code.Units...)
			continue
		}
		l.Units, l.Gaps = append(l.Units, code.Units...), append(l.Gaps, code.Gaps...)
		l.Calls, l.Launches = append(l.Calls, code.Calls...), append(l.Launches, code.Launches...)
	}
	return nil
}
