package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/crash"
)

// A handler takes the parameters of one method.
type handler func(params []byte) (any, error)

func handle[P, R any](method func(*P) (R, error)) handler {
	return func(data []byte) (result any, err error) {
		params := new(P)
		if err := protocol.Unmarshal(data, params); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
		}
		if fault := crash.Catch(func() { result, err = method(params) }); fault != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "%v", fault)
		}
		if errors.Is(err, context.Canceled) {
			err = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the request was cancelled")
		}
		return result, err
	}
}

func notice[P any](method func(*P)) handler {
	return handle(func(params *P) (any, error) { method(params); return nil, nil })
}

func (s *server) dispatch(ctx context.Context, message jsonrpc2.RequestMessage) {
	call, isCall := message.(*jsonrpc2.Call)
	switch method := message.Method(); {
	case !isCall:
		s.receive(message)
	case method == protocol.MethodInitialize:
		s.answer(call, handle(func(params *initialiseParams) (any, error) { return s.initialise(ctx, params), nil }))
	case !s.initialised:
		s.reply(call.ID(), nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize comes first"))
	case s.shutDown:
		s.reply(call.ID(), nil, jsonrpc2.ErrInvalidRequest)
	case method == protocol.MethodShutdown:
		s.shutDown = true
		s.reply(call.ID(), nil, nil)
	default:
		s.startQuery(ctx, call)
	}
}

// startQuery answers on a goroutine of its own: a query may wait for a check, and further edits must get through meanwhile.
func (s *server) startQuery(ctx context.Context, call *jsonrpc2.Call) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	h := (&request{server: s, Context: ctx, now: s.snapshot()}).query(call.Method())
	s.mu.Unlock()
	s.running.Store(call.ID(), cancel)
	s.work.Go(func() {
		result, err := h(call.Params())
		s.running.Delete(call.ID())
		cancel()
		s.reply(call.ID(), result, err)
	})
}

func (s *server) cancelQuery(params *struct {
	ID any `json:"id"`
}) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case float64:
		id = jsonrpc2.NewNumberID(int64(given))
	case string:
		id = jsonrpc2.NewStringID(given)
	}
	if cancel, ok := s.running.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}

// receive handles a notification. That has no reply, so a fault goes to the client's log.
func (s *server) receive(request jsonrpc2.RequestMessage) {
	h := s.notification(request.Method())
	if h == nil || !s.initialised {
		return
	}
	if _, err := h(request.Params()); err != nil {
		message := fmt.Sprintf("%s: %v", request.Method(), err)
		s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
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
	case protocol.MethodCancelRequest:
		return notice(s.cancelQuery)
	}
	return nil
}

func (r *request) query(method string) handler {
	switch method {
	case protocol.MethodTextDocumentCodeAction:
		return handle(r.codeActions)
	case protocol.MethodTextDocumentHover:
		return handle(r.hover)
	case protocol.MethodTextDocumentDefinition:
		return handle(r.definition)
	case protocol.MethodTextDocumentReferences:
		return handle(r.references)
	case protocol.MethodTextDocumentCompletion:
		return handle(r.completion)
	case protocol.MethodTextDocumentSignatureHelp:
		return handle(r.signatureHelp)
	case protocol.MethodTextDocumentDocumentSymbol:
		return handle(r.documentSymbols)
	case protocol.MethodWorkspaceSymbol:
		return handle(r.workspaceSymbols)
	case protocol.MethodTextDocumentInlayHint:
		return handle(r.inlayHints)
	case protocol.MethodTextDocumentCodeLens:
		return handle(r.codeLenses)
	case protocol.MethodWorkspaceExecuteCommand:
		return handle(r.executeCommand)
	case protocol.MethodTextDocumentPrepareRename:
		return handle(r.prepareRename)
	case protocol.MethodTextDocumentRename:
		return handle(r.rename)
	}
	return func([]byte) (any, error) { return nil, jsonrpc2.ErrMethodNotFound }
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

// ask sends a request whose answer does not matter.
func (s *server) ask(method string, params any) {
	var data []byte
	if params != nil {
		data, _ = protocol.Marshal(params) // they hold nothing but places
	}
	s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(int64(s.asked.Add(1))), method, data))
}

func (s *server) send(message jsonrpc2.Message) {
	_, _ = s.stream.Write(context.Background(), message) // a client that has gone also ends the input
}
