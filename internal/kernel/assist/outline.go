package assist

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// An Entry is a symbol at program scope, or a member of one.
type Entry struct {
	Name    string
	Kind    xref.Kind
	Detail  string
	Defined bool
	// At is its name, and Extent holds that and its whole declaration.
	At, Extent source.Span
	Members    []Entry
}

// Outline lists what the sources declare in one file, in order, with the code that their options switch off.
func Outline(path string, sources ...*Source) (entries []Entry) {
	seen := map[xref.ID]bool{}
	for _, s := range sources {
		builds, _ := s.Builds(func(b pp.Branch) bool { return b.Span.File == path && !b.Never })
		for _, index := range builds {
			for _, symbol := range index.Symbols {
				if symbol.IsLocal() || symbol.Kind == xref.Member || symbol.Name == "" {
					continue
				}
				if e, ok := entryOf(index, symbol, path); ok && !seen[xref.ID{Name: e.Name, At: e.At}] {
					seen[xref.ID{Name: e.Name, At: e.At}], entries = true, append(entries, e)
				}
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return source.Compare(a.At, b.At) })
	return entries
}

func entryOf(index *xref.Index, s *xref.Symbol, path string) (Entry, bool) {
	e := Entry{Name: s.Name, Kind: s.Kind, Defined: s.Defined, At: s.Token.Span()}
	if e.At.File != path || s.IsLocal() {
		return e, false
	}
	e.Detail, e.Extent = Declaration(s), s.Declaration.Span()
	if end := (source.Span{File: path, Line: e.At.EndLine, Col: e.At.EndCol - 1}); !e.Extent.Contains(e.At) || !e.Extent.Contains(end) {
		e.Extent = e.At
	}
	// A struct without a tag goes by the name of its typedef.
	if s.Kind == xref.Record || s.Kind == xref.Typedef && s.Type.IsRecord() && s.Type.Name == s.Name {
		e.Kind = xref.Record
		for member := range index.Members(s.Type) {
			if inner, ok := entryOf(index, member, path); ok && e.Extent.Contains(inner.At) {
				e.Members = append(e.Members, inner)
			}
		}
	}
	return e, true
}
