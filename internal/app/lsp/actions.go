package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/app/fix"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/rules"
)

// rangeParams leaves out the diagnostics that a client sends back for a code action, which may be other servers'.
type rangeParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
}

// codeActions offers the fixes of the findings on the selected lines, and then to suppress them.
func (r *request) codeActions(params *rangeParams) ([]protocol.CodeAction, error) {
	v, err := r.fresh(params.TextDocument.URI)
	if v == nil {
		return nil, err
	}
	var fixes, suppressions []protocol.CodeAction
	for _, m := range v.marks() {
		if shown := v.rangeOf(m.at); shown.End.Line < params.Range.Start.Line || shown.Start.Line > params.Range.End.Line {
			continue
		}
		for _, change := range m.Fixes {
			fixes = append(fixes, v.action(m, change))
		}
		if m.Rule != rules.UnusedSuppression {
			suppressions = append(suppressions, v.action(m, v.suppression(m)))
		}
	}
	return slices.Concat(fixes, suppressions), nil
}

func (v *view) action(m mark, change finding.Fix) protocol.CodeAction {
	edits := map[uri.URI][]protocol.TextEdit{}
	for _, e := range change.Edits {
		content, _ := v.Files.Read(e.Span.File) // the check has read it
		file := v.uriOf(e.Span.File)
		edits[file] = append(edits[file], protocol.TextEdit{Range: v.rangeOf(e.Span), NewText: valid(fix.LineEnds(e.Text, content))})
	}
	return protocol.CodeAction{
		Title: valid(change.Title), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(change.Certain),
		Diagnostics: []protocol.Diagnostic{v.diagnostic(m)}, Edit: &protocol.WorkspaceEdit{Changes: edits},
	}
}

func (v *view) suppression(m mark) finding.Fix {
	line := v.lines.Line(v.file, m.at.Line)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	comment := fmt.Sprintf("%s// %s %s\n", indent, policy.Marker, m.Rule)
	if strings.HasSuffix(v.lines.Line(v.file, m.at.Line-1), `\`) {
		// A line comment would swallow the rest of the macro or string.
		comment = fmt.Sprintf("%s/* %s %s */ \\\n", indent, policy.Marker, m.Rule)
	}
	return finding.Fix{
		Title: fmt.Sprintf("Suppress %s here", m.Rule),
		Edits: []finding.Edit{{Span: source.Span{File: v.file, Line: m.at.Line, Col: 1}, Text: comment}},
	}
}
