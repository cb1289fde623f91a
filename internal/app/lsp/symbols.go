package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/navigate"
)

var symbolKinds = [...]protocol.SymbolKind{
	xref.Variable: protocol.SymbolKindVariable, xref.Function: protocol.SymbolKindFunction, xref.Kernel: protocol.SymbolKindFunction,
	xref.Typedef: protocol.SymbolKindClass, xref.Record: protocol.SymbolKindStruct, xref.Enum: protocol.SymbolKindEnum,
	xref.Enumerator: protocol.SymbolKindEnumMember, xref.Member: protocol.SymbolKindField, xref.Macro: protocol.SymbolKindConstant,
}

type documentParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
}

// documentSymbols returns a tree or, for a client that cannot show one, a list.
func (r *request) documentSymbols(params *documentParams) (any, error) {
	at := &protocol.TextDocumentPositionParams{TextDocument: params.TextDocument}
	c := r.at(at)
	if c == nil {
		return nil, nil
	}
	// An editor does not ask again until the text changes, so the first answer waits to be right.
	if left := time.Until(c.opened.Add(firstCheck)); left > 0 && (filetype.Of(c.at.File) == filetype.Header || len(c.kernels().All()) > 0) {
		if err := r.await(c.uri, left, func(d *document) bool { return d.checked != nil || !d.stale }); err != nil {
			return nil, err
		}
		c = r.at(at)
	}
	entries := assist.Outline(c.at.File, c.kernels().All()...)
	if r.client.symbolTrees {
		return c.symbolTree(entries), nil
	}
	list := []protocol.SymbolInformation{}
	for _, s := range navigate.Flatten(entries) {
		list = append(list, c.information(s))
	}
	return list, nil
}

func (v *view) symbolTree(entries []assist.Entry) []protocol.DocumentSymbol {
	symbols := []protocol.DocumentSymbol{}
	for _, e := range entries {
		symbols = append(symbols, protocol.DocumentSymbol{
			Name: valid(e.Name), Detail: new(valid(e.Detail)), Kind: symbolKinds[e.Kind],
			Range: v.rangeOf(e.Extent), SelectionRange: v.rangeOf(e.At), Children: v.symbolTree(e.Members),
		})
	}
	return symbols
}

func (v *view) information(s navigate.Symbol) protocol.SymbolInformation {
	info := protocol.SymbolInformation{Location: v.location(s.At)}
	if info.Name, info.Kind = valid(s.Name), symbolKinds[s.Kind]; s.Container != "" {
		info.ContainerName = new(valid(s.Container))
	}
	return info
}

// maxSymbols bounds the answer to a search. Typing on narrows it.
const maxSymbols = 500

func (r *request) workspaceSymbols(params *struct {
	Query string `json:"query"`
}) ([]protocol.SymbolInformation, error) {
	projects := map[string]*navigate.Project{}
	for _, folder := range r.workspaceFolders() {
		p := r.openProject(folder, folder)
		p.Overlay, projects[p.Root] = r.now.overlay, p
	}
	for _, open := range r.now.pages {
		if p := open.project(); projects[p.Root] == nil {
			projects[p.Root] = p
		}
	}
	type match struct {
		navigate.Symbol
		in *view
	}
	var matches []match
	seen := map[xref.ID]bool{}
	for _, root := range slices.Sorted(maps.Keys(projects)) {
		v := r.now.view("", nil, projects[root])
		for _, s := range projects[root].Declared(r, &r.symbols, func(string) bool { return true }) {
			if id := (xref.ID{Name: s.Name, At: s.At}); !seen[id] && (assist.Fits(s.Name, params.Query) || containsFold(s.Name, params.Query)) {
				seen[id], matches = true, append(matches, match{s, v})
			}
		}
	}
	rank := func(m match) int {
		return slices.Index([]bool{strings.EqualFold(m.Name, params.Query), m.Kind == xref.Kernel, containsFold(m.Name, params.Query), true}, true)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(rank(a), rank(b)) })
	list := []protocol.SymbolInformation{}
	for _, m := range matches[:min(len(matches), maxSymbols)] {
		list = append(list, m.in.information(m.Symbol))
	}
	return list, r.Err()
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
