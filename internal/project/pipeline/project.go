package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/loader"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/host/ir"
)

// A project is the C and C++ side of a check.
type project struct {
	*check
	hosts   []*hostFile
	byPath  map[string]*hostFile
	headers *pp.Cache
	code    ir.CodePool
	loaders []*loaderFile
	// pointers holds those that the loaders fill, and pointersKey tells such tables apart in the cache.
	pointers    loader.Table
	pointersKey string
	// leadsToOpenCL holds the names of the functions and macros through which other files may call OpenCL.
	leadsToOpenCL map[string]bool
	// definers gives the source files that define a function or variable for others to use.
	definers func() map[string][]string
	// helpers is the part of that which is worth lowering on demand.
	helpers func() map[string][]string
}

// A hostFile is a C or C++ source or header.
type hostFile struct {
	path  string
	kind  Kind
	named bool // by the user
	// outside is true for a file beyond the checked paths, which only serves those within.
	outside bool
	*prescan.File
	seesLoader bool // it fills pointers to OpenCL functions, or shares a header with a file that does
	inReach    bool // it calls OpenCL, itself or through other functions
}

// newProject surveys the C and C++ files.
func (c *check) newProject(in *inputs) (*project, error) {
	if len(in.hosts) > 0 {
		if err := c.loadDatabase(); err != nil {
			return nil, err
		}
		c.files.Scope.Declare(c.includeFolders(in.hosts...)...)
	}
	p := &project{check: c, byPath: map[string]*hostFile{}, headers: c.Cache.headerCache()}
	p.definers = sync.OnceValue(func() map[string][]string { return p.indexDefinitions(nil) })
	p.helpers = sync.OnceValue(func() map[string][]string { return p.indexDefinitions(p.helperTest()) })
	p.skim(in)
	p.addIncluded()
	c.addGaps(slices.DeleteFunc(in.unread, func(gap finding.Gap) bool { return p.byPath[gap.Span.File] != nil })...)
	return p, nil
}

// checkHosts analyses the C and C++ files and returns those that could be read.
func (p *project) checkHosts() []string {
	if len(p.hosts) == 0 {
		return nil
	}
	p.findPointers()
	p.markReach()
	p.reportWrapperLibraries()
	p.reportExtensions()
	seen, entries := newSeen(), p.entries()
	p.reportUnusedFlags(entries)
	p.analyse(entries, seen)
	p.analyse(p.filter(func(f *hostFile) bool {
		return f.kind == Header && p.inFocus(f.path) && f.hasCalls() && !seen.read(f.path)
	}), seen)
	if !p.Edited.IsValid() {
		p.countSites(seen)
		p.reportLostPointers()
	}

	return p.filter(func(*hostFile) bool { return true })
}

func (p *project) skim(in *inputs) {
	skimmed, errs := make([]*prescan.File, len(in.hosts)), make([]error, len(in.hosts))
	p.parallel("reading", len(in.hosts), func(i int) {
		path := in.hosts[i]
		text, err := p.readText(path)
		if errs[i] = err; err == nil && !pp.IsKhronos(path, text) {
			p.guard(path, func() { skimmed[i] = p.Cache.skim(path, text, p.Config.Wrappers) })
		}
	})
	for i, path := range in.hosts {
		if !p.refuse(path, errs[i], in.named[path]) && skimmed[i] != nil && (in.named[path] || !isMatlab(path, skimmed[i])) {
			f := &hostFile{path: path, kind: hostKind(path), named: in.named[path], inReach: in.named[path], File: skimmed[i]}
			p.hosts, p.byPath[path] = append(p.hosts, f), f
		}
	}
}

// isMatlab tells the other language whose files end in .m from Objective-C, which always includes something.
func isMatlab(path string, f *prescan.File) bool {
	return strings.EqualFold(filepath.Ext(path), ".m") && len(f.Includes)+len(f.Angled) == 0 && !f.Typed && !(&hostFile{File: f}).hasSites()
}

// filter returns the paths of some of the checked files.
func (p *project) filter(keep func(*hostFile) bool) []string {
	var paths []string
	for _, f := range p.hosts {
		if !f.outside && keep(f) {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// isFragment reports whether the file has the name of neither a source nor a header, such as gpu.inc.
func (f *hostFile) isFragment() bool { return f.kind == Header && KindOf(f.path) != Header }

// hasSites also counts those in macros, unlike hasCalls.
func (f *hostFile) hasSites() bool {
	return f.Bindings || slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return len(fn.Sites) > 0 || fn.Pastes })
}

func (f *hostFile) hasDirectCalls() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool {
		return slices.ContainsFunc(fn.Sites, func(site prescan.Site) bool { return site.Form == prescan.Direct })
	})
}

// uses reports whether any function or macro of the file uses a name that passes a test.
func (f *hostFile) uses(test func(name string) bool) bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return slices.ContainsFunc(fn.Uses, test) })
}

func (f *hostFile) hasCalls() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return !fn.Macro && (len(fn.Sites) > 0 || fn.Bindings) })
}
