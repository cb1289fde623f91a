package lsp

import (
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/navigate"
)

// A document is a file that is open in the editor. The server's mutex guards it.
type document struct {
	path    string
	uri     uri.URI // as the client spells it
	text    string
	version int32

	touched int  // the server's clock at its own last change
	stale   bool // it, or anything it may depend on, has changed since its check began
	opened  time.Time
	// checked is what its last check has found, or nil. Until then unchecked gives the project without that.
	checked   *navigate.Project
	unchecked func() *navigate.Project
	took      time.Duration // to check it
	// lastKernels is its OpenCL C as some snapshot last read it.
	lastKernels *atomic.Pointer[navigate.Kernels]
}

// isChecked reports whether the places of the last check's result hold for the text as it stands.
func (d *document) isChecked() bool {
	if d.checked == nil {
		return false
	}
	text, _ := d.checked.Checked.Files.Read(d.path)
	return text == d.text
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
	d := &document{path: path, uri: item.URI, stale: true, opened: time.Now(), lastKernels: new(atomic.Pointer[navigate.Kernels])}
	s.documents[path] = d
	s.forgetDisk(d)
	s.edit(d, item.Text, item.Version)
}

func (s *server) forgetDisk(d *document) {
	path := d.path
	d.unchecked = sync.OnceValue(func() *navigate.Project { return s.openProject(path, filepath.Dir(path)) })
}

// announce tells the queries that wait of a change to the documents.
func (s *server) announce() {
	close(s.changed)
	s.changed, s.latest = make(chan struct{}), nil
}

// changeParams has only the whole texts that the server asks for, which decode several times faster than the protocol's union.
type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  string          `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params *changeParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[pathOf(params.TextDocument.URI)]
	for _, change := range params.ContentChanges {
		if change.Range == nil && d != nil {
			s.edit(d, change.Text, params.TextDocument.Version)
		}
	}
}

func (s *server) edit(d *document, text string, version int32) {
	s.clock++
	s.announce()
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
		s.clock++
		s.invalidate(func(*document) bool { return true }) // its unsaved text is gone
	}
}

func (s *server) diskChanged(*struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock++
	for _, d := range s.documents {
		s.forgetDisk(d)
	}
	s.invalidate(func(*document) bool { return true })
}

// invalidate has documents checked again.
func (s *server) invalidate(affected func(*document) bool) {
	for _, d := range s.documents {
		d.stale = d.stale || affected(d)
	}
	s.announce()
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
