package lsp

import (
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A document is a file that is open in the editor. The server's mutex guards it.
type document struct {
	path    string
	uri     uri.URI // as the client spells it
	text    string
	version int32

	touched int  // the server's clock at its own last change
	stale   bool // it, or anything it may depend on, has changed since its check began
	result  *pipeline.Result
	took    time.Duration // to get the result
}

// pathOf returns "" for a document that is no file.
func pathOf(u uri.URI) string {
	parsed, err := uri.Parse(string(u))
	if err != nil || !parsed.IsFile() {
		return ""
	}
	return filepath.Clean(parsed.FsPath())
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	path := pathOf(item.URI)
	if filetype.Of(path) == filetype.Other {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.documents[path] = &document{path: path, uri: item.URI, stale: true}
	s.edit(s.documents[path], item.Text, item.Version)
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[pathOf(params.TextDocument.URI)]
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && d != nil {
			s.edit(d, whole.Text, params.TextDocument.Version)
		}
	}
}

func (s *server) edit(d *document, text string, version int32) {
	s.clock++
	d.text, d.version, d.touched = strings.TrimPrefix(text, "\uFEFF"), version, s.clock
	// Go is checked as it is on disk, but against the kernels as they are typed.
	if kind := filetype.Of(d.path); kind != filetype.Go {
		s.invalidate(func(other *document) bool {
			return kind == filetype.Kernel || filetype.Of(other.path) != filetype.Go
		})
	} else if d.stale {
		s.restart()
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[pathOf(params.TextDocument.URI)]; d != nil {
		delete(s.documents, d.path)
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}})
		s.invalidate(func(*document) bool { return true }) // its unsaved text is gone
		s.checked.Broadcast()
	}
}

func (s *server) diskChanged(*struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.invalidate(func(*document) bool { return true })
}

// invalidate has documents checked again.
func (s *server) invalidate(affected func(*document) bool) {
	for _, d := range s.documents {
		d.stale = d.stale || affected(d)
	}
	s.restart()
}

// restart gives up the check in progress, and has the stale documents checked once typing pauses.
func (s *server) restart() {
	s.cancel()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// fresh waits for a document's check. It returns nil if there is no result for the text as it now stands.
func (s *server) fresh(u uri.URI) *view {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := pathOf(u)
	for s.documents[path] != nil && s.documents[path].stale && !s.stopped {
		s.checked.Wait()
	}
	d := s.documents[path]
	if d == nil || d.stale || d.result == nil {
		return nil
	}
	if checked, _ := d.result.Files.Read(path); checked != d.text {
		return nil
	}
	return s.view(d.path, d.result)
}
