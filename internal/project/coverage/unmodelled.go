package coverage

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/variants"
)

// addUnmodelled records the calls of the C++ bindings in a unit that their model lacks.
func (c *Counter) addUnmodelled(u *variants.Unit) {
	known := map[*ir.Func]string{}
	for _, f := range u.IR.Funcs {
		if f.Library {
			continue
		}
		for _, call := range f.Unmodelled {
			c.unmodelled[start(call.Span)] = call.Name
		}
		for call := range f.Calls() {
			if name := unmodelledIn(u, call.Func, known); name != "" {
				c.unmodelled[start(call.NameSpan)] = name
			}
		}
	}
	delete(c.unmodelled, source.Span{})
}

// unmodelledIn returns such a call that a library function makes for its caller, or "".
func unmodelledIn(u *variants.Unit, name string, known map[*ir.Func]string) string {
	f := u.Funcs[name]
	if _, visited := known[f]; f == nil || !f.Library || visited {
		return known[f]
	}
	known[f] = ""
	if len(f.Unmodelled) > 0 {
		known[f] = f.Unmodelled[0].Name
	}
	for call := range f.Calls() {
		if known[f] == "" {
			known[f] = unmodelledIn(u, call.Func, known)
		}
	}
	return known[f]
}

// missUnmodelled counts those calls as not analysed, whether or not a path reached them.
func (c *Counter) missUnmodelled() {
	c.missed = slices.DeleteFunc(c.missed, func(gap finding.Gap) bool { return c.unmodelled[start(gap.Span)] != "" })
	for _, site := range slices.SortedFunc(maps.Keys(c.unmodelled), source.Compare) {
		delete(c.analysed, site)
		reason := c.unmodelled[site] + " was not analysed: the model of the C++ bindings lacks this call, or its object's type is not known"
		c.missed = append(c.missed, finding.Gap{Span: site, Cause: finding.Unmodelled, Reason: reason})
	}
}
