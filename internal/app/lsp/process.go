package lsp

import (
	"context"
	"time"
)

// clientPoll is how often the server looks whether the editor's process is still there.
const clientPoll = 500 * time.Millisecond

// follow ends the session once the editor's process has ended. One that cannot be seen
// from the start, as from inside a container, is not followed: the end of the input has to do.
func (s *server) follow(ctx context.Context, pid int) {
	if pid <= 0 || !isRunning(pid) {
		return
	}
	s.work.Go(func() {
		for tick := time.Tick(clientPoll); isRunning(pid); {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
		}
		s.abandon()
	})
}
