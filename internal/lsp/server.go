// Package lsp is the language server: diagnostics as the user types, quick fixes,
// and hover and go to definition across the border between host and kernel.
package lsp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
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
		Options: options, stream: jsonrpc2.NewStream(connection{in, out}),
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

// A handler takes the parameters of one method.
type handler func(params []byte) (any, error)

func handle[P, R any](method func(*P) R) handler {
	return func(data []byte) (result any, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal fault in cllint: %v", fault)
			}
		}()
		params := new(P)
		if err := protocol.Unmarshal(data, params); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
		}
		return method(params), nil
	}
}

func notice[P any](method func(*P)) handler {
	return handle(func(params *P) any { method(params); return nil })
}

func (s *server) dispatch(request jsonrpc2.RequestMessage) {
	call, isCall := request.(*jsonrpc2.Call)
	switch method := request.Method(); {
	case !isCall:
		if h := s.notification(method); h != nil && s.initialised {
			if _, err := h(request.Params()); err != nil {
				s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: fmt.Sprintf("%s: %v", method, err)})
			}
		}
	case method == protocol.MethodInitialize:
		s.answer(call, handle(s.initialise))
	case !s.initialised:
		s.reply(call.ID(), nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize comes first"))
	case s.shutDown:
		s.reply(call.ID(), nil, jsonrpc2.ErrInvalidRequest)
	case method == protocol.MethodShutdown:
		s.shutDown = true
		s.reply(call.ID(), nil, nil)
	case s.query(method) == nil:
		s.reply(call.ID(), nil, jsonrpc2.ErrMethodNotFound)
	default:
		// A query waits for its document's check, and further edits must get through meanwhile.
		s.work.Go(func() { s.answer(call, s.query(method)) })
	}
}

func (s *server) notification(method string) handler {
	switch method {
	case protocol.MethodTextDocumentDidOpen:
		return notice(s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notice(s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return notice(s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notice(s.diskChanged)
	}
	return nil
}

func (s *server) query(method string) handler {
	switch method {
	case protocol.MethodTextDocumentCodeAction:
		return handle(s.codeActions)
	case protocol.MethodTextDocumentHover:
		return handle(s.hover)
	case protocol.MethodTextDocumentDefinition:
		return handle(s.definition)
	}
	return nil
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

func (s *server) answer(call *jsonrpc2.Call, h handler) {
	result, err := h(call.Params())
	s.reply(call.ID(), result, err)
}

func (s *server) reply(id jsonrpc2.ID, result any, err error) {
	var data []byte
	if err == nil {
		data, err = protocol.Marshal(result)
	}
	s.send(jsonrpc2.NewResponse(id, data, err))
}

func (s *server) notify(method string, params any) {
	if data, err := protocol.Marshal(params); err == nil {
		s.send(jsonrpc2.NewNotification(method, data))
	}
}

func (s *server) send(message jsonrpc2.Message) {
	_, _ = s.stream.Write(context.Background(), message) // a client that has gone also ends the input
}
