package lsp

import (
	"cmp"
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
	word := t.Word
	if name, ok := c.project().NameStringAt(c.at); ok && !navigate.Touches(word, c.at) {
		word = name.Content
	}
	return &protocol.PrepareRenamePlaceholder{Range: c.rangeOf(word), Placeholder: t.Name}, nil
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
	if project, t, err = r.surveyFor(t, project); err != nil {
		return nil, cmp.Or(r.Err(), refusal(t, err))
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

// surveyFor reads anew all that a rename may concern, since the last check may be older than the files.
func (r *request) surveyFor(t navigate.Target, last *navigate.Project) (*navigate.Project, navigate.Target, error) {
	focus := t.Word.File
	if t.NeedsHosts() {
		focus = ""
	}
	project, err := r.survey(last, focus)
	if err != nil {
		return nil, t, err
	}
	for path, text := range r.now.overlay {
		if saved, _ := project.Checked.Files.Read(path); saved != text && (focus == "" || focus == path) {
			return nil, t, fmt.Errorf("save %s first, since Go is read from the disk", filepath.Base(path))
		}
	}
	// A header that no host builds is only known through the kernel files that include it.
	if again := navigate.TargetAt(project.Kernels(t.Word.File, nil).At(t.Word)); again.Name == t.Name && len(again.Symbols) > 0 {
		t = again
	}
	return project, t, nil
}
