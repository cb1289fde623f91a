// Package lsp is the language server: diagnostics as the user types, quick fixes,
// and hover and go to definition across the border between host and kernel.
package lsp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/version"
)

// Options tune a server.
type Options struct {
	// Debounce is how long typing must pause before a check starts.
	Debounce time.Duration
	// Patience is how long a check may take before it is worth showing a preview first.
	Patience time.Duration
	LoadGo   func(ctx context.Context, dirs, tags []string) *driver.Lowered
}

type server struct {
	Options
	stream jsonrpc2.Stream
	wake   chan struct{} // tells the checking goroutine that a document is stale
	work   sync.WaitGroup

	initialised, shutDown bool

	mu        sync.Mutex
	checked   *sync.Cond // a document has become fresh, or has gone
	folders   []string
	documents map[string]*document // by path
	clock     int                  // counts changes
	cancel    context.CancelFunc   // of the check in progress
	stopped   bool
}

// A connection joins the two halves of standard input and output.
type connection struct {
	io.Reader
	io.Writer
}

func (connection) Close() error { return nil }

// Serve speaks the protocol until the client says exit, or hangs up.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{
		Options: options, stream: jsonrpc2.NewStream(connection{Reader: in, Writer: out}),
		wake: make(chan struct{}, 1), documents: map[string]*document{}, cancel: func() {},
	}
	s.checked = sync.NewCond(&s.mu)
	ctx, stop := context.WithCancel(ctx)
	defer s.work.Wait()
	defer s.stop(stop)
	s.work.Go(func() { s.keepChecking(ctx) })

	frames := newFrames(in)
	for frames.Scan() {
		message, err := jsonrpc2.DecodeMessage(bytes.Clone(frames.Bytes()))
		switch request, isRequest := message.(jsonrpc2.RequestMessage); {
		case err != nil:
			s.reply(jsonrpc2.ID{}, nil, err)
		case isRequest && request.Method() == protocol.MethodExit:
			if !s.shutDown {
				return errors.New("the client said exit without shutdown")
			}
			return nil
		case isRequest:
			s.dispatch(request)
		}
	}
	return frames.Err()
}

func (s *server) stop(cancel context.CancelFunc) {
	cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.checked.Broadcast()
}

// initialiseParams holds only what is used, so that a client's odd capabilities cannot get it refused.
type initialiseParams struct {
	RootURI          *uri.URI                   `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
}

func (s *server) initialise(params *initialiseParams) *protocol.InitializeResult {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, folder := range params.WorkspaceFolders {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	if params.RootURI != nil {
		s.folders = append(s.folders, pathOf(*params.RootURI))
	}
	s.initialised = true
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "cllint", Version: protocol.NewOptional(version.String())},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
		},
	}
}
