package pipeline

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

func (c *check) addGaps(gaps ...finding.Gap) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gaps = append(c.gaps, gaps...)
}

// addInputGap records a gap that is about the input itself, whether or not that holds OpenCL code.
func (c *check) addInputGap(gap finding.Gap) {
	c.addGaps(gap)
	c.inputGaps = append(c.inputGaps, gap)
}

func fileGap(path, reason string) finding.Gap {
	return finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Reason: reason}
}

// guard turns a fault of our own into a gap, so that the rest of the check goes on.
func (c *check) guard(path string, work func()) {
	if err := crash.Catch(work); err != nil {
		c.addGaps(fileGap(path, err.Error()))
	}
}

// parallel does n pieces of work on all processors, until the check is cancelled.
func (c *check) parallel(stage string, n int, work func(i int)) {
	c.Progress(stage, 0, n)
	if n == 1 {
		work(0)
		return
	}
	var group sync.WaitGroup
	var next, done atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && c.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
				c.Progress(stage, int(done.Add(1)), n)
			}
		})
	}
	group.Wait()
}
