package lsp

import (
	"errors"
	"fmt"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/project/navigate"
)

func refusal(t navigate.Target, why error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), valid(fmt.Sprintf("'%s' is not renamed: %v", t.Name, why)))
}

func (r *request) prepareRename(params *protocol.TextDocumentPositionParams) (*protocol.PrepareRenamePlaceholder, error) {
	c, t, _, err := r.target(params)
	if t.Name == "" {
		return nil, err
	}
	if err := t.Renamable(); err != nil {
		return nil, refusal(t, err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: c.rangeOf(t.Word), Placeholder: t.Name}, nil
}

func (r *request) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	c, t, project, err := r.target(&params.TextDocumentPositionParams)
	if t.Name == "" {
		return nil, err
	}
	if err := t.Renamable(); err != nil {
		return nil, refusal(t, err)
	}
	asked := r.now
	if t.NeedsHosts() {
		if project, err = r.survey(project, ""); err != nil {
			return nil, refusal(t, err)
		}
		for path, text := range asked.overlay {
			if saved, _ := project.Checked.Files.Read(path); saved != text {
				return nil, refusal(t, fmt.Errorf("save %s first, since Go is read from the disk", filepath.Base(path)))
			}
		}
	}
	places, err := project.Rename(r, t, params.NewName)
	if r.Err() != nil {
		return nil, r.Err()
	} else if err != nil {
		return nil, refusal(t, err)
	}
	edits := map[uri.URI][]protocol.TextEdit{}
	v := asked.view(c.at.File, project.Checked, project)
	for _, at := range places {
		edits[v.uriOf(at.File)] = append(edits[v.uriOf(at.File)], protocol.TextEdit{Range: v.rangeOf(at), NewText: params.NewName})
	}
	// The search may have taken long, and an edit at a place that has moved would destroy text.
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clock != asked.clock {
		return nil, refusal(t, errors.New("a file has changed meanwhile; try again"))
	}
	return &protocol.WorkspaceEdit{Changes: edits}, nil
}
