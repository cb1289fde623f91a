// Package workspace holds what all stages of a check share: where the project lies, its files, and the gaps so far.
package workspace

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
)

// A Workspace is the files and settings of one check, and the record of what could not be checked.
// Its methods are safe for concurrent use.
type Workspace struct {
	Context context.Context
	Config  *config.Config
	// Folder holds all the checked paths, and Root is the top of their project.
	Folder, Root string
	Files        *source.Files
	// Overlay holds text, by absolute path, that stands in for what is on disk.
	Overlay map[string]string
	// Focus, if set, is the one file whose findings matter.
	Focus string
	// Workers, unless 0, is how many processors the check may keep busy.
	Workers int
	// Progress is told, from any goroutine, how far a stage has come.
	Progress func(stage string, done, total int)

	mu        sync.Mutex
	gaps      []finding.Gap
	inputGaps []finding.Gap // those of the gaps that are no sign of OpenCL code
	failures  []error
}

// InFocus reports whether findings and gaps are wanted for a file.
func (w *Workspace) InFocus(path string) bool { return w.Focus == "" || w.Focus == path }

// Parallel does n pieces of work side by side, until the check is cancelled.
func (w *Workspace) Parallel(stage string, n int, work func(i int)) {
	w.Progress(stage, 0, n)
	if n == 1 {
		work(0)
		return
	}
	var group sync.WaitGroup
	var next, done atomic.Int64
	for range min(n, cmp.Or(w.Workers, runtime.GOMAXPROCS(0))) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && w.Context.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
				w.Progress(stage, int(done.Add(1)), n)
			}
		})
	}
	group.Wait()
}
