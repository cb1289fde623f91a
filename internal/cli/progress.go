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
	out   io.Writer
	start time.Time

	mu    sync.Mutex
	timer *time.Timer // nil if out is no terminal, or the work is over
	text  string
	shown bool
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, start: time.Now()}
	if isTerminal(out) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
	return p
}

func (p *progress) update(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	if p.text = stage; total > 1 {
		p.text = fmt.Sprintf("%s: %d of %d", stage, done, total)
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	if p.text != "" {
		fmt.Fprintf(p.out, "%s%s (%.0f s)", clearLine, p.text, time.Since(p.start).Seconds())
		p.shown = true
	}
	p.timer.Reset(progressInterval)
}

// clear removes the line for good.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		fmt.Fprint(p.out, clearLine)
	}
	p.timer, p.shown = nil, false
}
