// Package why records what the model knows at the OpenCL calls of one line, for a user who doubts a finding or its absence.
package why

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

// maxVisits bounds the ways in which one call is shown.
const maxVisits = 3

// A Recorder watches one line. It is safe for concurrent use.
type Recorder struct {
	line source.Span

	mu     sync.Mutex
	visits []finding.Visit
}

// NewRecorder returns the recorder of a line.
func NewRecorder(line source.Span) *Recorder { return &Recorder{line: line} }

// Rule returns the hooks that record. They report nothing.
func (r *Recorder) Rule() *model.Rule {
	return &model.Rule{
		Call: func(c *model.Context, op *model.Op) {
			if op.Arg("kernel") == nil || !op.Func.Enqueues && op.Arg("arg_value") == nil {
				r.record(c, op, func(describer) {})
			}
		},
		Bound: func(c *model.Context, kernel *model.Object, b *model.Binding) {
			r.record(c, b.Op, func(d describer) { d.binding(kernel, b) })
		},
		Launch: func(c *model.Context, l *model.Launch) {
			r.record(c, l.Op, func(d describer) { d.launch(l) })
		},
	}
}

// record notes a call that is made on the line, or by a function that is called there.
func (r *Recorder) record(c *model.Context, op *model.Op, more func(describer)) {
	site := op.Site
	for site != nil && !r.line.SharesLine(site.Span) {
		site = site.Caller
	}
	if site == nil {
		return
	}
	d := describer{c, op, &finding.Visit{Span: op.Span(), Name: op.Name, Path: op.Site.Path()}}
	for i := range op.Operands {
		d.operand(&op.Operands[i])
	}
	more(d)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.visits = append(r.visits, *d.visit)
}

// Visits returns a few visits of each call that differ in what was known, the shortest paths first.
func (r *Recorder) Visits() []finding.Visit {
	byText := func(a, b finding.Fact) int { return cmp.Compare(a.Text, b.Text) }
	slices.SortStableFunc(r.visits, func(a, b finding.Visit) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Name, b.Name), len(a.Path)-len(b.Path), slices.CompareFunc(a.Facts, b.Facts, byText))
	})
	var kept []finding.Visit
	first := 0 // of the current call
	for _, v := range r.visits {
		if first < len(kept) && (kept[first].Span != v.Span || kept[first].Name != v.Name) {
			first = len(kept)
		}
		same := func(other finding.Visit) bool { return slices.CompareFunc(other.Facts, v.Facts, byText) == 0 }
		if len(kept)-first < maxVisits && !slices.ContainsFunc(kept[first:], same) {
			kept = append(kept, v)
		}
	}
	return kept
}
