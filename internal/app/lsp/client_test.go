package lsp

import (
	"bytes"
	"io"
	"path/filepath"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/project/gocheck"
)

// A client is an editor that talks to a server through pipes.
type client struct {
	t        testing.TB
	dir      string
	raw      io.Writer
	stream   jsonrpc2.Stream
	incoming chan jsonrpc2.Message
	ended    chan error
	version  int32
	texts    map[string]string // of the open documents
}

type object = map[string]any

func newClient(t testing.TB, dir string) *client { return newClientWith(t, dir, object{}, 0) }

func newPausedClient(t testing.TB, dir string) *client {
	return newClientWith(t, dir, object{}, time.Hour)
}

func newClientWith(t testing.TB, dir string, capabilities object, debounce time.Duration) *client {
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(t.Context(), serverIn, serverOut, Options{Debounce: debounce, LoadGo: gocheck.Loader(nil)})
		_ = serverOut.Close()
	}()
	c := connect(t, dir, in, out, capabilities)
	c.ended = ended
	return c
}

func connect(t testing.TB, dir string, in io.Reader, out io.WriteCloser, capabilities object) *client {
	c := &client{
		t: t, dir: dir, raw: out, stream: jsonrpc2.NewStream(connection{in, out}),
		incoming: make(chan jsonrpc2.Message, 1000), texts: map[string]string{},
	}
	go func() {
		for frames := newFrames(in); frames.Scan(); {
			if message, err := jsonrpc2.DecodeMessage(bytes.Clone(frames.Bytes())); err == nil {
				c.incoming <- message
			}
		}
	}()
	t.Cleanup(func() { _ = out.Close() })
	c.call(protocol.MethodInitialize, object{"rootUri": uri.File(dir), "capabilities": capabilities}, new(protocol.InitializeResult))
	return c
}

func (c *client) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) encode(params any) []byte {
	data, err := protocol.Marshal(params)
	c.check(err)
	return data
}

func (c *client) notify(method string, params any) {
	_, err := c.stream.Write(c.t.Context(), jsonrpc2.NewNotification(method, c.encode(params)))
	c.check(err)
}

// await drops messages until one is wanted.
func (c *client) await(wanted func(jsonrpc2.Message) bool) {
	c.t.Helper()
	for {
		select {
		case message := <-c.incoming:
			if wanted(message) {
				return
			}
		case <-time.After(time.Minute):
			c.t.Fatal("the server is silent")
		}
	}
}

func (c *client) try(method string, params any) *jsonrpc2.Response {
	_, err := c.stream.Write(c.t.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), method, c.encode(params)))
	c.check(err)
	return c.response()
}

func (c *client) response() (response *jsonrpc2.Response) {
	c.await(func(message jsonrpc2.Message) bool {
		response, _ = message.(*jsonrpc2.Response)
		return response != nil && response.ID().IsValid()
	})
	return response
}

func (c *client) call(method string, params, result any) {
	c.t.Helper()
	response := c.try(method, params)
	c.check(response.Err())
	c.check(protocol.Unmarshal(response.Result(), result))
}

func (c *client) uri(name string) uri.URI { return uri.File(filepath.Join(c.dir, name)) }

func (c *client) open(name, text string) {
	c.texts[name] = text
	c.notify(protocol.MethodTextDocumentDidOpen, object{"textDocument": object{"uri": c.uri(name), "languageId": "c", "version": 0, "text": text}})
}

func (c *client) change(name, text string) {
	c.version++
	c.texts[name] = text
	c.notify(protocol.MethodTextDocumentDidChange, object{
		"textDocument": object{"uri": c.uri(name), "version": c.version}, "contentChanges": []object{{"text": text}},
	})
}

// notified waits for the next notification of a method whose parameters are wanted.
func notified[P any](c *client, method string, wanted func(P) bool) (params P) {
	c.t.Helper()
	c.await(func(message jsonrpc2.Message) bool {
		n, ok := message.(*jsonrpc2.Notification)
		if !ok || n.Method() != method {
			return false
		}
		params = *new(P)
		c.check(protocol.Unmarshal(n.Params(), &params))
		return wanted(params)
	})
	return params
}

// diagnostics waits until a file has so many.
func (c *client) diagnostics(name string, count int) []protocol.Diagnostic {
	c.t.Helper()
	return notified(c, protocol.MethodTextDocumentPublishDiagnostics, func(p protocol.PublishDiagnosticsParams) bool {
		return p.URI == c.uri(name) && len(p.Diagnostics) == count
	}).Diagnostics
}

func (c *client) at(name string, line, character int) object {
	position := object{"line": line, "character": character}
	return object{"textDocument": object{"uri": c.uri(name)}, "position": position, "range": object{"start": position, "end": position}}
}
