// Package relay decides what a signal to cllint means. While a watched program runs, the signal
// is the program's, which ends in its own way. At other times it stops cllint's own work.
package relay

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

// stopping are the signals that ask a program to end.
var stopping = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// Interrupted reports whether a process died of a signal that asks it to end.
func Interrupted(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && slices.Contains(stopping, os.Signal(status.Signal()))
}

// A Relay handles cllint's signals until it is closed.
type Relay struct {
	signals chan os.Signal
	cancel  context.CancelCauseFunc

	mutex    sync.Mutex
	program  *os.Process // nil while none runs
	sentinel *sentinel
}

// New returns a relay, and a context that ends at a signal to stop which comes while no program runs.
func New(ctx context.Context) (context.Context, *Relay) {
	r := &Relay{signals: make(chan os.Signal, 8)}
	ctx, r.cancel = context.WithCancelCause(ctx)
	for _, s := range slices.Concat(stopping, others) {
		// One that is ignored, as under nohup, stays so for the program.
		if !signal.Ignored(s) {
			signal.Notify(r.signals, s)
		}
	}
	go func() {
		for s := range r.signals {
			r.handle(s)
		}
	}()
	return ctx, r
}

// Close gives signals their usual effect again.
func (r *Relay) Close() {
	signal.Stop(r.signals)
	close(r.signals)
	r.cancel(nil)
}

// Start starts a program, which gets all signals until Leave.
func (r *Relay) Start(command *exec.Cmd) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.sentinel = post()
	err := command.Start()
	if r.program = command.Process; err != nil {
		r.sentinel.dismiss()
	}
	return err
}

// Leave says that the program has ended.
func (r *Relay) Leave() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.program = nil
	r.sentinel.dismiss()
}

func (r *Relay) handle(s os.Signal) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.program == nil {
		if slices.Contains(stopping, s) {
			r.cancel(fmt.Errorf("%v signal received", s))
		}
		return
	}
	toGroup := r.sentinel.got(s)
	r.sentinel.dismiss()
	r.sentinel = post()
	if !toGroup || !sharesGroup(r.program) {
		_ = r.program.Signal(s) // it may have ended by now
	}
}
