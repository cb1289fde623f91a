package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/crash"
)

// A handler takes the parameters of one method.
type handler func(params []byte) (any, error)

func handle[P, R any](method func(*P) R) handler {
	return func(data []byte) (result any, err error) {
		params := new(P)
		if err := protocol.Unmarshal(data, params); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
		}
		if err := crash.Catch(func() { result = method(params) }); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "%v", err)
		}
		return result, nil
	}
}

func notice[P any](method func(*P)) handler {
	return handle(func(params *P) any { method(params); return nil })
}

func (s *server) dispatch(ctx context.Context, request jsonrpc2.RequestMessage) {
	call, isCall := request.(*jsonrpc2.Call)
	switch method := request.Method(); {
	case !isCall:
		s.receive(request)
	case method == protocol.MethodInitialize:
		s.answer(call, handle(func(params *initialiseParams) any { return s.initialise(ctx, params) }))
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
