package workspace

import (
	"slices"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// AddGaps records OpenCL code that was not analysed.
func (w *Workspace) AddGaps(gaps ...finding.Gap) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gaps = append(w.gaps, gaps...)
}

// AddInputGap records a gap that is about the input itself, whether or not that holds OpenCL code.
func (w *Workspace) AddInputGap(gap finding.Gap) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gaps, w.inputGaps = append(w.gaps, gap), append(w.inputGaps, gap)
}

// Gaps returns all gaps so far.
func (w *Workspace) Gaps() []finding.Gap {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.gaps)
}

// IsInputGap reports whether a gap came from AddInputGap.
func (w *Workspace) IsInputGap(gap finding.Gap) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Contains(w.inputGaps, gap)
}

// Fail records inputs that could not be checked, which the user must hear of.
func (w *Workspace) Fail(errs ...error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures = append(w.failures, errs...)
}

// Failures returns what Fail was told.
func (w *Workspace) Failures() []error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.failures)
}

// FileGap returns a gap that is about a whole file.
func FileGap(path string, cause finding.Cause, reason string) finding.Gap {
	return finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Cause: cause, Reason: reason}
}

// Guard turns a fault of our own into a gap, so that the rest of the check goes on.
func (w *Workspace) Guard(path string, work func()) {
	if err := crash.Catch(work); err != nil {
		w.AddGaps(FileGap(path, finding.Internal, err.Error()))
	}
}
