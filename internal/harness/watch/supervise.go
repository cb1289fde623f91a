package watch

import (
	"context"
	"fmt"
	"os/exec"
	"time"
)

// longWait is when cllint first says what a program is waiting for. It says so again each time that the wait has grown sixfold.
const longWait = 10 * time.Second

// A silence is a time in which no process has sent anything.
type silence struct {
	events uint64
	since  time.Time
	notice time.Duration // the length at which to tell of it next
}

// supervise waits for the program, and ends it if it waits for too long or ctx is done.
func (r *Run) supervise(ctx context.Context, command *exec.Cmd) {
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	clock := time.NewTicker(longestPause)
	defer clock.Stop()
	for quiet := (silence{since: time.Now(), notice: longWait}); !r.Hung && ctx.Err() == nil && r.Lost == nil; {
		select {
		case <-ended:
			return
		case <-ctx.Done():
		case now := <-clock.C:
			r.admit()
			r.listen(&quiet, now)
		}
	}
	// The processes that use OpenCL may be children of a script.
	for _, p := range r.Processes {
		p.kill()
	}
	_ = command.Process.Kill() // it may have ended by now
	<-ended
}

func (r *Run) listen(quiet *silence, now time.Time) {
	var events uint64
	for _, p := range r.Processes {
		events += p.read.Load()
	}
	call, busy := "", false
	if events == quiet.events {
		call, busy = r.waiting()
	}
	switch waited := now.Sub(quiet.since); {
	case call == "" || busy:
		*quiet = silence{events: events, since: now, notice: longWait}
	case r.options.Timeout > 0 && waited >= r.options.Timeout:
		r.Hung = true
	case r.options.Notify != nil && waited >= quiet.notice:
		r.options.Notify(fmt.Sprintf("the program has been waiting %s (%v so far; --timeout would end it)", call, quiet.notice))
		quiet.notice *= 6
	}
}

func (r *Run) waiting() (call string, busy bool) {
	for _, p := range r.Processes {
		own, isBusy := p.waiting()
		if busy = busy || isBusy; call == "" {
			call = own
		}
	}
	return call, busy
}
