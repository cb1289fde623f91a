package loader

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Table says which OpenCL function each pointer of a project holds.
type Table map[string][]binding

type binding struct {
	scope    source.Span
	evidence Evidence
	api      string // empty if the pointer holds several
	members  []source.Span
}

// Add enters what some mentions say.
func (t Table) Add(mentions []Mention) {
	for _, m := range mentions {
		for _, p := range m.Pointers {
			bindings, added := t[p.Name], binding{p.Scope, m.Evidence, m.API.Name, p.members}
			if len(p.members) > 1 && !p.Scope.IsValid() { // which of the structs is meant, only types could tell
				added.api = ""
			}
			switch i := slices.IndexFunc(bindings, func(b binding) bool { return b.scope == p.Scope }); {
			case i < 0:
				t[p.Name] = append(bindings, added)
			case bindings[i].evidence == Declared && m.Evidence != Declared:
				bindings[i] = added
			case bindings[i].api != added.api && (m.Evidence != Declared || bindings[i].evidence == Declared):
				bindings[i].api = ""
			default:
				bindings[i].members = slices.Concat(bindings[i].members, p.members)
			}
		}
	}
}

// Lookup returns the function that a name stands for at a place, or nil, and how that is known.
func (t Table) Lookup(name string, at source.Span) (*clapi.Function, Evidence) {
	var found binding
	for _, b := range t[name] {
		if b.scope.File == at.File && b.scope.Line <= at.Line && at.Line <= b.scope.EndLine {
			found = b
			break
		}
		if !b.scope.IsValid() {
			found = b
		}
	}
	return clapi.Lookup(found.api), found.evidence
}

// Holds reports whether a name stands for a function anywhere.
func (t Table) Holds(name string) bool {
	return slices.ContainsFunc(t[name], func(b binding) bool { return b.api != "" })
}

// Keeps reports whether some pointer is known to hold what a mention names, and nothing else.
func (t Table) Keeps(m Mention) bool {
	return slices.ContainsFunc(m.Pointers, func(p Pointer) bool {
		api, _ := t.Lookup(p.Name, m.Span)
		return api == m.API
	})
}
