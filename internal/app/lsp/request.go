package lsp

import (
	"context"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/navigate"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A snapshot is the open documents at one moment. It does not change.
type snapshot struct {
	pages   map[string]*page // by path
	overlay map[string]string
	clock   int
}

// A page is a document in a snapshot.
type page struct {
	document
	project func() *navigate.Project
	kernels func() *navigate.Kernels
}

// snapshot is called with the mutex held.
func (s *server) snapshot() *snapshot {
	if s.latest != nil {
		return s.latest
	}
	now := &snapshot{pages: map[string]*page{}, overlay: map[string]string{}, clock: s.clock}
	for path, d := range s.documents {
		p := &page{document: *d}
		p.project = sync.OnceValue(func() *navigate.Project {
			project := p.checked
			if project == nil {
				project = p.unchecked()
			}
			return &navigate.Project{Root: project.Root, Config: project.Config, Checked: project.Checked, Overlay: now.overlay}
		})
		p.kernels = sync.OnceValue(func() *navigate.Kernels {
			kernels := p.project().Kernels(path, p.lastKernels.Load())
			p.lastKernels.Store(kernels)
			return kernels
		})
		now.pages[path], now.overlay[path] = p, d.text
	}
	s.latest = now
	return now
}

// A request is a query, with the documents as they were when it came.
type request struct {
	*server
	context.Context
	now *snapshot
}

// A cursor is the place that a request is about.
type cursor struct {
	*page
	*view
	at source.Span
}

// at returns nil if the document is not open.
func (r *request) at(params *protocol.TextDocumentPositionParams) *cursor {
	p := r.now.pages[pathOf(params.TextDocument.URI)]
	if p == nil {
		return nil
	}
	v := r.now.view(p.path, p.project().Checked, p.project())
	return &cursor{p, v, v.spanOf(params.Position)}
}

// await waits until a test holds for a document, and moves the request on to that moment. A limit
// of 0 is none. It fails if the document changes, since the request's positions then mean nothing.
func (r *request) await(u uri.URI, limit time.Duration, holds func(*document) bool) error {
	var late <-chan time.Time
	if limit != 0 {
		late = time.After(limit)
	}
	path := pathOf(u)
	for asked := r.now.pages[path]; asked != nil; {
		r.mu.Lock()
		now, changed := r.snapshot(), r.changed
		r.mu.Unlock()
		p := now.pages[path]
		if p == nil || p.text != asked.text {
			return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the document has changed")
		}
		if r.now = now; holds(&p.document) {
			break
		}
		select {
		case <-changed:
		case <-late:
			return nil
		case <-r.Done():
			return r.Err()
		}
	}
	return nil
}

// awaitCheck waits until a document is checked as it stands.
func (r *request) awaitCheck(u uri.URI) error {
	return r.await(u, 0, func(d *document) bool { return !d.stale })
}

// fresh waits for a document's check. It returns nil if there is no result for the text as it stands.
func (r *request) fresh(u uri.URI) (*view, error) {
	if err := r.awaitCheck(u); err != nil {
		return nil, err
	}
	if p := r.now.pages[pathOf(u)]; p != nil && p.isChecked() {
		return r.now.view(p.path, p.checked.Checked, p.checked.Checked.Files), nil
	}
	return nil, nil
}

// firstCheck is how long after a document is opened an answer may wait to learn the host's options.
const firstCheck = 2 * time.Second

// inKernels finds a place in each program that holds it. It does not wait for a check, but for a document's first.
func (r *request) inKernels(params *protocol.TextDocumentPositionParams, locate func(*navigate.Kernels, source.Span) []assist.Cursor) (*cursor, []assist.Cursor, error) {
	c := r.at(params)
	if c == nil {
		return nil, nil, nil
	}
	cursors := locate(c.kernels(), c.at)
	needsHost := len(cursors) == 0 && filetype.Of(c.at.File) == filetype.Header || len(cursors) > 0 && !cursors[0].Settled
	if left := time.Until(c.opened.Add(firstCheck)); c.checked == nil && needsHost && left > 0 {
		if err := r.await(c.uri, left, func(d *document) bool { return d.checked != nil || !d.stale }); err != nil {
			return nil, nil, err
		}
		c = r.at(params)
		cursors = locate(c.kernels(), c.at)
	}
	return c, cursors, nil
}

// survey learns how hosts and kernels belong together, for one file or, if the focus is empty, for a whole project.
func (r *request) survey(of *navigate.Project, focus string) (*navigate.Project, error) {
	result, err := pipeline.Check(r, []string{of.Root}, pipeline.Options{
		Purpose: pipeline.ForNavigating, Config: of.Config, Workspace: of.Root, Focus: focus,
		Overlay: r.now.checkedText(), LoadGo: r.LoadGo, Workers: r.Workers,
	})
	return &navigate.Project{Root: of.Root, Config: of.Config, Checked: result, Overlay: r.now.overlay}, err
}

// checkedText returns the text that a check is given. Go is checked as it is on disk.
func (s *snapshot) checkedText() map[string]string {
	overlay := map[string]string{}
	for path, text := range s.overlay {
		if filetype.Of(path) != filetype.Go {
			overlay[path] = text
		}
	}
	return overlay
}
