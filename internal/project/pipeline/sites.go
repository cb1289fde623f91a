package pipeline

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// countSites accounts for every call site in the text of the C and C++ files.
func (p *project) countSites(seen *seen) {
	isCall := p.siteFilter()
	for _, f := range p.hosts {
		for _, fn := range f.Funcs {
			for _, site := range fn.Sites {
				if !f.outside && p.inFocus(f.path) && isCall(fn, site) {
					p.coverage.count(site.Span, site.IsLaunch(), func() string { return whyMissed(fn, site, seen) })
				}
			}
		}
	}
}

// siteFilter returns a test for the sites that only the whole project can show to be OpenCL calls.
func (p *project) siteFilter() func(in *prescan.Func, site prescan.Site) bool {
	bindings := slices.ContainsFunc(p.hosts, func(f *hostFile) bool { return f.Bindings })
	defined, used, calling := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, f := range p.hosts {
		if !f.inReach {
			continue
		}
		for _, fn := range f.Funcs {
			defined[fn.Name] = defined[fn.Name] || !fn.Macro || len(fn.Sites) > 0
			for _, name := range fn.Uses {
				used[name] = true
			}
			for _, site := range fn.Sites {
				calling[site.Macro] = calling[site.Macro] || p.coverage.reached[start(site.Span)]
			}
		}
	}
	return func(in *prescan.Func, site prescan.Site) bool {
		switch {
		case in.Macro && (!used[in.Name] || clapi.Lookup(in.Name) != nil): // the uses of the latter are counted
			return false
		case site.Form == prescan.Pointer && clapi.Lookup(in.Name) != nil: // as are the calls of this
			return false
		case site.Form == prescan.Argument:
			return calling[site.Macro]
		case site.Form == prescan.Method && !bindings:
			return false
		}
		return site.Form == prescan.Direct || !defined[site.Name]
	}
}

func whyMissed(in *prescan.Func, site prescan.Site, seen *seen) string {
	readers := seen.readers[site.Span.File]
	why := "it is in code that was not understood, or that no path reaches"
	switch {
	case len(readers) > 0 && !slices.ContainsFunc(readers, func(u *unit) bool { return u.ir != nil }):
		why = "its file was not checked"
	case len(readers) > 0 && !seen.active(site.Span):
		why = "it is in an #if branch that could not be switched on"
	case in.Macro:
		why = fmt.Sprintf("no analysed code uses this definition of %s", in.Name)
	}
	return fmt.Sprintf("%s was not analysed: %s", site.Name, why)
}
