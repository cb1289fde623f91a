package observe

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/rules/process"
)

// mostOverwritten bounds what is kept for threads that set arguments and never launch.
const mostOverwritten = 64

// A kernelThreads follows which threads set the arguments of one kernel. A goroutine may change its
// thread between two calls, so only a setting that is replaced before any launch has used it counts.
type kernelThreads struct {
	unlaunched  []threadSetting // by index
	overwritten []overwritten
	mixedUp     int
	reported    bool
}

type threadSetting struct {
	event *trace.Event
	site  *model.Site
}

type overwritten struct{ lost, by threadSetting }

// followThreads sees each call at its entry, which a lock that the program holds puts in the right order.
func (r *Recording) followThreads(event *trace.Event) {
	call := event.Call
	switch f := call.Function; {
	case setsArgument(f) && call.Args[1] < mostArguments && r.handles[call.Args[0]] != nil:
		h := r.handles[call.Args[0]]
		if r.kernelThreads[h] == nil {
			r.kernelThreads[h] = new(kernelThreads)
		}
		r.kernelThreads[h].set(threadSetting{event, r.site})
	case isLaunch(f):
		h := r.handles[call.Args[1]]
		if k := r.kernelThreads[h]; k != nil {
			if mixed, ok := k.launch(event.Thread); ok {
				r.reportMixedUp(h, mixed)
			}
		}
	case f.Name == "clReleaseKernel":
		if h := r.handles[call.Args[0]]; h != nil && h.references <= 1 {
			delete(r.kernelThreads, h)
		}
	}
}

func (k *kernelThreads) set(s threadSetting) {
	index := s.event.Call.Args[1]
	for uint64(len(k.unlaunched)) <= index {
		k.unlaunched = append(k.unlaunched, threadSetting{})
	}
	k.overwritten = slices.DeleteFunc(k.overwritten, func(o overwritten) bool {
		return o.lost.event.Thread == s.event.Thread && o.lost.event.Call.Args[1] == index
	})
	if old := k.unlaunched[index]; old.event != nil && old.event.Thread != s.event.Thread && len(k.overwritten) < mostOverwritten {
		k.overwritten = append(k.overwritten, overwritten{old, s})
	}
	k.unlaunched[index] = s
}

// launch returns a setting of the thread that another has replaced, the first time that this looks like no design.
func (k *kernelThreads) launch(thread uint64) (mixed overwritten, report bool) {
	clear(k.unlaunched)
	isOwn := func(o overwritten) bool { return o.lost.event.Thread == thread }
	i := slices.IndexFunc(k.overwritten, isOwn)
	if i < 0 || k.reported {
		return mixed, false
	}
	mixed, k.mixedUp = k.overwritten[i], k.mixedUp+1
	k.overwritten = slices.DeleteFunc(k.overwritten, isOwn)
	// Once, and from other code, it may be a default that a worker was meant to replace.
	k.reported = k.mixedUp > 1 || mixed.lost.site.Span == mixed.by.site.Span
	return mixed, k.reported
}

func (r *Recording) reportMixedUp(kernel *handle, mixed overwritten) {
	site := mixed.by.site
	f := finding.Finding{
		Rule: process.SharedKernel, Severity: rules.Level(process.SharedKernel), Span: site.Span, Function: site.Function, Help: process.SharedKernelHelp,
		Message: fmt.Sprintf("this thread set argument %d of a kernel between another thread's setting of it and that thread's launch", mixed.by.event.Call.Args[1]),
		Notes:   []finding.Step{model.Note(r.site.Span, "the other thread launched the kernel here")},
	}
	if lost := mixed.lost.site.Span; lost != site.Span {
		f.Notes = append(f.Notes, model.Note(lost, "it had set the argument here"))
	}
	if f.Notes = append(f.Notes, model.Callers(site)...); kernel.made != nil {
		f.Created = kernel.made.Span
	}
	r.addOnce(f)
}

// addOnce keeps a finding that no rule has made, unless its place has one.
func (r *Recording) addOnce(f finding.Finding) {
	if !slices.ContainsFunc(r.observed, func(other finding.Finding) bool { return other.Rule == f.Rule && other.Span == f.Span }) {
		r.observed = append(r.observed, f)
	}
}
