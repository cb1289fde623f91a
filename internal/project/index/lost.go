package index

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/loader"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

// ReportLostPointers adds a gap for each file that looks up OpenCL functions whose calls were not found.
// The analysis has seen calls of some functions through pointers.
func (x *Index) ReportLostPointers(throughPointers map[string]bool) {
	if len(x.loaders) == 0 {
		return
	}
	called := x.calledFunctions(throughPointers)
	isCalled := func(m loader.Mention) bool { return called[m.API.Name] }
	for _, l := range x.loaders {
		lost := slices.DeleteFunc(slices.Clone(l.mentions), func(m loader.Mention) bool {
			return m.Evidence != loader.Loaded || !l.looksUp && !m.LookedUp || !m.LookedUp && l.HasDirectCalls()
		})
		// Loaders fetch more than they need, so a pointer that is not called is in doubt only if none is.
		someCalled := slices.ContainsFunc(lost, isCalled)
		lost = slices.DeleteFunc(lost, func(m loader.Mention) bool { return isCalled(m) || someCalled && x.pointers.Keeps(m) })
		if len(lost) > 0 && !l.Outside && x.ws.InFocus(l.Path) && (l.looksUp || x.opensLibrary()) {
			x.ws.AddGaps(lostGap(lost))
		}
	}
}

// opensLibrary tells a table of functions to look up from one of names to print.
func (x *Index) opensLibrary() bool {
	return slices.ContainsFunc(x.Files, func(f *File) bool { return f.Uses(loader.IsLookup) })
}

func lostGap(lost []loader.Mention) finding.Gap {
	names := map[string]bool{}
	for _, m := range lost {
		names[m.API.Name] = true
	}
	what := lost[0].API.Name + " is"
	if len(names) > 1 {
		what = fmt.Sprintf("%s and %d more are", lost[0].API.Name, len(names)-1)
	}
	return finding.Gap{Span: lost[0].Span, Cause: finding.Unmodelled, Reason: what + " looked up by name, and no call through the pointer was found; 'cllint run' sees such calls"}
}

// calledFunctions returns the OpenCL functions that the project has a call or a definition of.
func (x *Index) calledFunctions(throughPointers map[string]bool) map[string]bool {
	called := maps.Clone(throughPointers)
	for _, f := range x.Files {
		for _, fn := range f.Funcs {
			called[fn.Name] = called[fn.Name] || !fn.Macro
			for _, site := range fn.Sites {
				called[site.API] = true
				if api := loader.TypeOf(site.Name); api != nil && site.Form != prescan.Argument {
					called[api.Name] = true
				}
			}
		}
	}
	return called
}
