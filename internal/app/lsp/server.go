// Package lsp is the language server: diagnostics as the user types, quick fixes, an editor's help
// in OpenCL C, and navigation between hosts and kernels.
package lsp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/project/navigate"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// Options tune a server.
type Options struct {
	// Debounce is how long typing must pause before a check starts.
	Debounce time.Duration
	// Patience is how long a check may take before it is worth showing a preview first.
	Patience time.Duration
	LoadGo   func(ctx context.Context, dirs, tags []string) *pipeline.GoCode
	// Workers, unless 0, is how many processors a check may keep busy.
	Workers int
	// ClientProcess is the id of the editor's process, or 0.
	ClientProcess int
}

// ErrNoShutdown is the end of a session whose client said exit, or ended, without a shutdown request.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	Options
	stream  jsonrpc2.Stream
	wake    chan struct{} // tells the checking goroutine that a document is stale
	work    sync.WaitGroup
	abandon context.CancelFunc // ends the session

	initialised, shutDown bool
	client                abilities
	asked                 atomic.Int32 // counts the requests to the client
	running               sync.Map     // of the id of a query to what cancels it
	symbols               navigate.SymbolCache

	mu        sync.Mutex
	changed   chan struct{} // is closed and replaced when a document changes or is checked
	latest    *snapshot     // nil until it is asked for
	folders   []string
	documents map[string]*document // by path
	clock     int                  // counts changes
	cancel    context.CancelFunc   // of the check in progress
}

// A connection joins the two halves of standard input and output.
type connection struct {
	io.Reader
	io.Writer
}

func (connection) Close() error { return nil }

// Serve speaks the protocol until the client says exit, hangs up or ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{
		Options: options, stream: jsonrpc2.NewStream(connection{Reader: in, Writer: out}),
		wake: make(chan struct{}, 1), documents: map[string]*document{}, cancel: func() {}, changed: make(chan struct{}),
	}
	ctx, stop := context.WithCancel(ctx)
	defer s.work.Wait()
	defer stop()
	s.work.Go(func() { s.keepChecking(ctx) })
	s.abandon = stop
	s.follow(ctx, s.ClientProcess)

	// A read cannot be cancelled, so it has a goroutine that nothing waits for.
	frames, bodies := newFrames(in), make(chan []byte)
	go func() {
		defer close(bodies)
		for frames.Scan() {
			select {
			case bodies <- bytes.Clone(frames.Bytes()):
			case <-ctx.Done():
				return
			}
		}
	}()
	for exit := false; !exit; {
		select {
		case <-ctx.Done():
			exit = true
		case body, more := <-bodies:
			if !more && ctx.Err() == nil {
				return frames.Err()
			}
			exit = !more || s.take(ctx, body)
		}
	}
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

// take handles one message, and reports whether it says exit.
func (s *server) take(ctx context.Context, body []byte) (exit bool) {
	message, err := jsonrpc2.DecodeMessage(body)
	switch request, isRequest := message.(jsonrpc2.RequestMessage); {
	case err != nil:
		s.reply(jsonrpc2.ID{}, nil, err)
	case isRequest && request.Method() == protocol.MethodExit:
		return true
	case isRequest:
		s.dispatch(ctx, request)
	}
	return false
}
