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
)

// The cursor stays in front of the text, so that erasing it spares a watched program's unfinished line.
const (
	saveCursor    = "\x1b7"
	restoreCursor = "\x1b8"
	eraseRest     = "\x1b[K"
)

// A progress is one line on a terminal that is rewritten as work goes on. It is safe for concurrent use.
type progress struct {
	out   io.Writer
	start time.Time

	mu    sync.Mutex
	timer *time.Timer // nil if nothing is to be drawn, or the work is over
	text  string
	shown string
}

// newProgress returns a progress that draws nothing unless out is a terminal.
func newProgress(out io.Writer) *progress {
	p := &progress{out: out}
	if isTerminal(out) {
		p.begin()
	}
	return p
}

func (p *progress) begin() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.start, p.timer = time.Now(), time.AfterFunc(progressDelay, p.draw)
}

func (p *progress) update(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.text = stage
	if p.timer != nil && total > 1 {
		p.text = fmt.Sprintf("%s: %d of %d", stage, done, total)
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	if line := fmt.Sprintf("%s (%.0f s)", p.text, time.Since(p.start).Seconds()); p.text != "" && line != p.shown {
		fmt.Fprint(p.out, saveCursor+line+eraseRest+restoreCursor)
		p.shown = line
	}
	p.timer.Reset(progressInterval)
}

// clear removes the line for good.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown != "" {
		fmt.Fprint(p.out, eraseRest)
	}
	p.timer, p.shown = nil, ""
}
