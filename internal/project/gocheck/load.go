package gocheck

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang"
	"github.com/cllint/cllint/internal/front/golang/cgo"
	"github.com/cllint/cllint/internal/front/golang/lower"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// Loader returns the front end for pipeline.Options. The overlay stands in for the files that it holds.
func Loader(overlay map[string]string) func(ctx context.Context, dirs, tags []string) *pipeline.GoCode {
	return func(ctx context.Context, dirs, tags []string) *pipeline.GoCode {
		result := new(pipeline.GoCode)
		env, removeScratch := scratchEnv()
		defer removeScratch()
		for _, m := range modulesOf(dirs) {
			l := &loader{
				GoCode: result, module: m, files: source.NewFiles(m.root, overlay), cuts: map[string]*cut{},
				config: packages.Config{Context: ctx, Dir: m.root, Env: slices.Clip(env), Overlay: map[string][]byte{}},
			}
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
			l.load()
		}
		return result
	}
}

const excluded = "build constraints exclude it; see --tags, and whether cgo is enabled"

// A loader loads one module, and adds it to the result.
type loader struct {
	*pipeline.GoCode
	*module
	files      source.Reader
	config     packages.Config
	cuts       map[string]*cut // by file
	standIns   []string        // the missing OpenCL headers
	onStandIns []string        // the packages that need them
}

func (l *loader) load() {
	var files []string
	for _, dir := range l.dirs {
		files = append(files, goFiles(dir)...)
	}
	l.Files = append(l.Files, files...)
	named := golang.MentionsOpenCL(files...) || treeUsesOpenCL(l.root)
	if !named && !hasDependencies(l.root) {
		return
	}
	l.addDynamicGaps(files)
	if _, err := exec.LookPath("go"); err != nil {
		l.skip(files, "there is no go command to load it with")
		return
	}
	// A module that says nothing of OpenCL is only asked what it imports, and need not have an answer.
	if err := l.loadPackages(); err != nil {
		if l.skip(files, "its package could not be loaded"); named {
			l.fail(loadError(err))
		}
	}
}

// fail records what the go command said, once. Its paths are relative to the module, so that is named.
func (l *loader) fail(cause string) {
	err := fmt.Errorf("in %s, %s", l.root, cause)
	if !slices.ContainsFunc(l.Errors, func(earlier error) bool { return earlier.Error() == err.Error() }) {
		l.Errors = append(l.Errors, err)
	}
}

// skip takes Go files out of those that were checked. Those that mention OpenCL are gaps.
func (l *loader) skip(files []string, reason string) {
	for _, path := range files {
		if filepath.Ext(path) == ".go" && golang.MentionsOpenCL(path) {
			l.lose(path, reason)
		} else {
			l.Partial = append(l.Partial, path)
		}
	}
}

// lose makes a gap of a whole file.
func (l *loader) lose(path, reason string) {
	l.Files = slices.DeleteFunc(l.Files, func(file string) bool { return file == path })
	l.Gaps = append(l.Gaps, finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Cause: finding.GoBuild, Reason: "this file was not analysed: " + reason})
}

// goEnv returns a setting of the go command.
func (l *loader) goEnv(name string) (string, error) {
	cmd := exec.CommandContext(l.config.Context, "go", "env", name)
	cmd.Dir = l.root
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// loadPackages first asks which packages lead to OpenCL, so that only those need to build.
func (l *loader) loadPackages() error {
	if l.madeUp != "" {
		toolchain, err := l.goEnv("GOVERSION")
		if err != nil {
			return err
		}
		text, flag := l.goMod(toolchain)
		l.config.Overlay[filepath.Join(l.root, "go.mod")], l.config.BuildFlags = []byte(text), append(l.config.BuildFlags, flag)
	}
	l.config.Tests, l.config.Mode = true, listing
	listed, err := packages.Load(&l.config, l.dirs...)
	if err != nil {
		return err
	}
	for _, p := range listed {
		if p.ForTest == "" {
			l.skip(p.IgnoredFiles, excluded)
		}
	}
	relevant := relevantPackages(listed)
	l.addDynamicImports(relevant)
	l.addSwitchedOffImports(listed)
	var patterns []string
	for _, path := range slices.Sorted(maps.Keys(relevant)) {
		switch p := relevant[path]; {
		case len(p.GoFiles) == 0 && len(p.IgnoredFiles) > 0:
		case !l.asked(p):
			patterns = append(patterns, path)
		case !slices.Contains(patterns, p.Dir):
			patterns = append(patterns, p.Dir)
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	loaded, err := l.loadWhatBuilds(patterns)
	if err == nil {
		l.lower(l.chooseVariants(loaded), relevant)
	}
	return err
}

// addSwitchedOffImports gives a gap at each import of a dependency that builds as a stub, with its OpenCL code excluded.
func (l *loader) addSwitchedOffImports(listed []*packages.Package) {
	for _, p := range listed {
		for path, imported := range p.Imports {
			if !isTestMain(p) && !l.asked(imported) && !isStandard(imported) && len(imported.GoFiles) > 0 &&
				!slices.ContainsFunc(imported.GoFiles, l.isCgoForOpenCL) && slices.ContainsFunc(imported.IgnoredFiles, l.isCgoForOpenCL) {
				l.addImportGaps(p, path, "the OpenCL code of "+path+" was not analysed: "+excluded)
			}
		}
	}
}

func (l *loader) isCgoForOpenCL(path string) bool {
	text, _ := l.files.Read(path) // the go command says why
	return cgo.Parse(path, text) != nil && golang.MentionsOpenCL(path)
}

// asked reports whether a package is one of those to be checked.
func (l *loader) asked(p *packages.Package) bool { return slices.Contains(l.dirs, p.Dir) }

// chooseVariants keeps one form of each package: with its tests if it was asked for and they build, else without.
func (l *loader) chooseVariants(loaded []*packages.Package) []*packages.Package {
	chosen := map[string]*packages.Package{}
	for _, p := range loaded {
		switch {
		case isTestMain(p), p.ForTest != "" && !l.asked(p):
		case p.ForTest != "" && isBroken(p):
			for _, path := range p.GoFiles {
				if isTest(path) {
					l.lose(path, "the tests of its package do not build")
				}
			}
		case p.ForTest != "" || chosen[p.PkgPath] == nil:
			chosen[p.PkgPath] = p
		}
	}
	return slices.SortedFunc(maps.Values(chosen), func(a, b *packages.Package) int { return strings.Compare(a.ID, b.ID) })
}

func (l *loader) lower(loaded []*packages.Package, relevant map[string]*packages.Package) {
	var checked, imported []*golang.Package
	for _, p := range loaded {
		if relevant[p.PkgPath] == nil {
			continue
		}
		if isBroken(p) {
			l.refuse(p)
			continue
		}
		partial := l.applyCuts(p)
		switch code := golang.Lower(passOf(p), l.files, partial); {
		case code == nil:
			l.leaveToTable(p)
		case l.asked(p):
			checked = append(checked, code)
		default:
			imported = append(imported, code)
		}
	}
	if len(checked) > 0 {
		l.Programs = append(l.Programs, golang.Link(checked, imported))
	}
}

// leaveToTable says that a known binding's own code is not read, if it was asked for and has any.
func (l *loader) leaveToTable(p *packages.Package) {
	l.Partial = append(l.Partial, p.GoFiles...)
	if l.asked(p) && lower.IsCgo(p.Types) {
		l.Files = slices.DeleteFunc(l.Files, func(path string) bool { return slices.Contains(p.GoFiles, path) })
		l.Gaps = append(l.Gaps, finding.Gap{
			Span:  source.Span{File: p.GoFiles[0], Line: 1, Col: 1},
			Cause: finding.Unmodelled, Reason: "this package was not analysed: it is a copy of a known binding, for which a table stands; its callers are checked",
		})
	}
}

// refuse records that a package does not build, and why.
func (l *loader) refuse(p *packages.Package) {
	for _, cause := range buildErrors(p) {
		l.fail(cause)
	}
	if !l.asked(p) {
		return
	}
	for _, path := range p.GoFiles {
		l.lose(path, "its package does not build")
	}
}

// passOf presents a package as go vet does.
func passOf(p *packages.Package) *analysis.Pass {
	pass := &analysis.Pass{Fset: p.Fset, Files: p.Syntax, IgnoredFiles: p.IgnoredFiles, Pkg: p.Types, TypesInfo: p.TypesInfo, TypesSizes: p.TypesSizes}
	if p.Module != nil {
		pass.Module = &analysis.Module{Path: p.Module.Path, Version: p.Module.Version}
	}
	return pass
}
