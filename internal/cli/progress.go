package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay    = 500 * time.Millisecond // a short run shows none
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// A progress is one line on a terminal that is rewritten as work goes on. It is safe for concurrent use.
type progress struct {
	out io.Writer // nil if it is no terminal

	mu    sync.Mutex
	next  time.Time
	shown bool
}

func newProgress(out io.Writer) *progress {
	if !isTerminal(out) {
		out = nil
	}
	return &progress{out: out, next: time.Now().Add(progressDelay)}
}

func (p *progress) update(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); p.out != nil && now.After(p.next) {
		fmt.Fprintf(p.out, "%s%s: %d of %d", clearLine, stage, done, total)
		p.next, p.shown = now.Add(progressInterval), true
	}
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		fmt.Fprint(p.out, clearLine)
		p.shown = false
	}
}
