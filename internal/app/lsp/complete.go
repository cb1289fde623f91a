package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/project/navigate"
)

// triggers are the characters after which an editor asks by itself: for a member, and for the name of a kernel.
var triggers = []string{".", ">", `"`}

func (r *request) completion(params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	c, cursors, err := r.inKernels(&params.TextDocumentPositionParams, (*navigate.Kernels).NearInOne)
	if c == nil {
		return nil, err
	}
	if len(cursors) == 0 {
		return r.completeKernelName(c, params)
	}
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	if params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter && !cursors[0].IsMember() {
		return list, nil
	}
	proposals, partial := cursors[0].Complete()
	list.Items, list.IsIncomplete = make([]protocol.CompletionItem, len(proposals)), partial
	for i, p := range proposals {
		item := protocol.CompletionItem{Label: valid(p.Name), Kind: completionKinds[p.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%03d", i))}
		if p.Keyword {
			item.Kind = protocol.CompletionItemKindKeyword
		}
		if p.Detail != "" {
			item.Detail = protocol.NewOptional(valid(p.Detail))
		}
		if p.Summary != "" {
			item.Documentation = protocol.String(p.Summary)
		}
		list.Items[i] = item
	}
	return list, nil
}

var completionKinds = [...]protocol.CompletionItemKind{
	xref.Variable: protocol.CompletionItemKindVariable, xref.Parameter: protocol.CompletionItemKindVariable,
	xref.Function: protocol.CompletionItemKindFunction, xref.Kernel: protocol.CompletionItemKindFunction,
	xref.Typedef: protocol.CompletionItemKindClass, xref.Record: protocol.CompletionItemKindStruct,
	xref.Enum: protocol.CompletionItemKindEnum, xref.Enumerator: protocol.CompletionItemKindConstant,
	xref.Member: protocol.CompletionItemKindField, xref.Label: protocol.CompletionItemKindReference,
	xref.Macro: protocol.CompletionItemKindConstant,
}

// namePatience is how long a kernel's name may wait for the check that tells which program the call is given.
const namePatience = time.Second

func (r *request) completeKernelName(c *cursor, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	name, ok := c.project().NameStringAt(c.at)
	if !ok || name.Call == 0 && !c.project().Asks(name) {
		return nil, nil
	}
	limit := namePatience
	if c.checked == nil {
		limit = 0 // there would be nothing to offer
	}
	if err := r.await(c.uri, limit, func(d *document) bool { return !d.stale }); err != nil {
		return nil, err
	}
	c = r.at(&params.TextDocumentPositionParams)
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	for _, k := range c.project().KernelsFor(name) {
		detail := "a kernel of " + filepath.Base(k.Span.File)
		if !k.Uncertain {
			detail = navigate.Head(k, " ")
		}
		list.Items = append(list.Items, protocol.CompletionItem{
			Label: valid(k.Name), Kind: protocol.CompletionItemKindFunction, Detail: protocol.NewOptional(valid(detail)),
			TextEdit: &protocol.TextEdit{Range: c.rangeOf(name.Content), NewText: valid(k.Name)},
		})
	}
	return list, nil
}

func (r *request) signatureHelp(params *protocol.TextDocumentPositionParams) (*protocol.SignatureHelp, error) {
	_, cursors, err := r.inKernels(params, (*navigate.Kernels).NearInOne)
	if len(cursors) == 0 {
		return nil, err
	}
	call := cursors[0].Call()
	if call == nil {
		return nil, nil
	}
	help := &protocol.SignatureHelp{ActiveSignature: new(uint32(call.Chosen)), ActiveParameter: protocol.NewNullable(uint32(call.Argument))}
	for _, s := range call.Signatures {
		help.Signatures = append(help.Signatures, r.signature(s))
	}
	return help, nil
}

func (r *request) signature(s assist.Signature) protocol.SignatureInformation {
	info := protocol.SignatureInformation{Label: valid(s.Text), Parameters: []protocol.ParameterInformation{}}
	if s.Summary != "" {
		info.Documentation = protocol.String(valid(s.Summary))
	}
	units := func(off int) uint32 { return uint32(len(utf16.Encode([]rune(info.Label[:off])))) }
	end := strings.IndexByte(info.Label, '(') + 1
	for _, param := range s.Params {
		param = valid(param)
		var label protocol.ParameterInformationLabel = protocol.String(param)
		if i := strings.Index(info.Label[end:], param); i >= 0 && r.client.labelOffsets {
			end += i + len(param)
			label = protocol.ParameterInformationLabelTuple{units(end - len(param)), units(end)}
		}
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: label})
	}
	return info
}
