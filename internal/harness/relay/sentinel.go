package relay

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// A sentinel is an idle process in cllint's group. A terminal sends Ctrl-C to the whole group, and the program
// must not get it twice. Go does not say who sent a signal, but the sentinel dies of one that went to the group.
type sentinel struct {
	command *exec.Cmd
	input   io.Closer
	ended   chan struct{}
}

// grace is how long a sentinel may take to die.
const grace = 200 * time.Millisecond

// post returns nil if no sentinel can be started, and then every signal is passed on.
func post() *sentinel {
	s := &sentinel{command: exec.Command("/bin/sh", "-c", "ulimit -c 0; exec /bin/cat"), ended: make(chan struct{})}
	var err error
	if s.input, err = s.command.StdinPipe(); err != nil || s.command.Start() != nil {
		return nil
	}
	go func() {
		_ = s.command.Wait() // got reads how it ended
		close(s.ended)
	}()
	return s
}

func (s *sentinel) got(signal os.Signal) bool {
	if s == nil {
		return false
	}
	select {
	case <-s.ended:
		status, ok := s.command.ProcessState.Sys().(syscall.WaitStatus)
		return ok && status.Signaled() && status.Signal() == signal
	case <-time.After(grace):
		return false
	}
}

func (s *sentinel) dismiss() {
	if s != nil {
		_ = s.input.Close() // which ends it, unless a signal has
	}
}
