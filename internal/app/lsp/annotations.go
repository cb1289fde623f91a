package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/navigate"
)

// inlayHints shows the parameter after each call that sets one.
func (r *request) inlayHints(params *rangeParams) ([]protocol.InlayHint, error) {
	c, edits, err := r.annotated(params.TextDocument)
	if c == nil {
		return nil, err
	}
	hints := []protocol.InlayHint{}
	for _, h := range navigate.Hints(c.Navigation.Links, c.at.File) {
		after, unchanged := edits.move(h.After)
		position := c.rangeOf(after).End
		if !unchanged || position.Line < params.Range.Start.Line || position.Line > params.Range.End.Line {
			continue
		}
		hints = append(hints, protocol.InlayHint{
			Position: position, Label: protocol.String(valid(h.Kernel.Params[h.Param].Spelling)), Kind: protocol.InlayHintKindParameter,
			PaddingLeft: new(true), Tooltip: protocol.String(valid(fmt.Sprintf("Argument %d of kernel %s", h.Param, h.Kernel.Name))),
		})
	}
	return hints, nil
}

// annotated waits for a document's check. Go is checked as it was saved, so it also returns what has changed since.
func (r *request) annotated(document protocol.TextDocumentIdentifier) (*cursor, change, error) {
	if err := r.awaitCheck(document.URI); err != nil {
		return nil, change{}, err
	}
	c := r.at(&protocol.TextDocumentPositionParams{TextDocument: document})
	if c == nil {
		return nil, change{}, nil
	}
	checked, _ := c.Files.Read(c.at.File) // or there is nothing to show
	return c, compare(c.at.File, checked, c.text), nil
}

// codeLenses shows above each kernel how hosts use it, and why it is not checked against one.
func (r *request) codeLenses(params *documentParams) ([]protocol.CodeLens, error) {
	c, edits, err := r.annotated(params.TextDocument)
	if c == nil {
		return nil, err
	}
	lenses, lines := []protocol.CodeLens{}, navigate.HostLines(c.Navigation.Links)
	for _, k := range c.Navigation.Kernels {
		if at, unchanged := edits.move(k.Span); at.File == c.at.File && unchanged {
			for _, command := range c.commandsFor(k, lines) {
				lenses = append(lenses, protocol.CodeLens{Range: c.rangeOf(source.Span{File: at.File, Line: at.Line, Col: at.Col}), Command: command})
			}
		}
	}
	return lenses, nil
}

// maxLenses bounds the creations, the launches and the sizes of one launch that are shown. References lists all lines.
const maxLenses = 3

func (v *view) commandsFor(k finding.KernelCoverage, lines []navigate.HostLine) (commands []protocol.Command) {
	for _, role := range []model.Role{model.Launches, model.Creates} {
		var calls []source.Span
		sizes, isShared := map[source.Span][]string{}, map[source.Span]bool{}
		for _, line := range lines {
			if line.Role == role && navigate.Is(line.Kernel, k.Name, k.Span) {
				calls, isShared[line.At] = appendNew(calls, line.At), line.Rivals
				if line.Sizes != "" {
					sizes[line.At] = appendNew(sizes[line.At], line.Sizes)
				}
			}
		}
		slices.SortStableFunc(calls, func(a, b source.Span) int {
			return strings.Compare(verbFor(role, isShared[a]), verbFor(role, isShared[b]))
		})
		for _, call := range calls[:min(len(calls), maxLenses)] {
			title := fmt.Sprintf("%s at %s:%d", verbFor(role, isShared[call]), filepath.Base(call.File), call.Line)
			if known := sizes[call]; known != nil {
				title += " with " + someOf(known)
			} else if role == model.Launches {
				title += " with sizes that are not known"
			}
			commands = append(commands, v.showing(title, call))
		}
		if more := len(calls) - maxLenses; more > 0 {
			commands = append(commands, v.showing(fmt.Sprintf("and at %d more", more), calls[maxLenses]))
		}
	}
	if !k.AgainstHost() {
		commands = slices.Insert(commands, 0, protocol.Command{Title: valid("Not checked against a host: " + k.Reason)})
	}
	return commands
}

func someOf(sizes []string) string {
	if len(sizes) > maxLenses {
		sizes = append(sizes[:maxLenses:maxLenses], "and others")
	}
	return strings.Join(sizes, "; ")
}

func verbFor(role model.Role, perhaps bool) string {
	switch {
	case role == model.Creates && perhaps:
		return "Perhaps created"
	case role == model.Creates:
		return "Created"
	case perhaps:
		return "Perhaps launched"
	}
	return "Launched"
}

// showCommand has the editor go to a location.
const showCommand = "cllint.show"

func (v *view) showing(title string, at source.Span) protocol.Command {
	location, _ := protocol.Marshal(v.location(at)) // which is valid text
	return protocol.Command{Title: valid(title), Command: showCommand, Arguments: []protocol.LSPAny{location}}
}

type commandParams struct {
	Command   string              `json:"command"`
	Arguments []protocol.Location `json:"arguments"`
}

func (r *request) executeCommand(params *commandParams) (any, error) {
	if params.Command != showCommand || len(params.Arguments) != 1 || pathOf(params.Arguments[0].URI) == "" {
		return nil, jsonrpc2.ErrInvalidParams
	}
	if to := params.Arguments[0]; r.client.showsDocuments {
		r.ask(protocol.MethodWindowShowDocument, &protocol.ShowDocumentParams{URI: to.URI, Selection: &to.Range, TakeFocus: new(true)})
	}
	return nil, nil
}

// refreshAnnotations has the editor ask again, since one document's hints and lenses change with the others.
func (s *server) refreshAnnotations() {
	if s.client.refreshesHints {
		s.ask(protocol.MethodWorkspaceInlayHintRefresh, nil)
	}
	if s.client.refreshesLenses {
		s.ask(protocol.MethodWorkspaceCodeLensRefresh, nil)
	}
}
