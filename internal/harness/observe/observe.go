// Package observe feeds a recorded run to the OpenCL model and its rules, which
// see it as they see one path through the source.
package observe

import (
	"debug/elf"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/origin"
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

// Ending is how a program ended.
type Ending uint8

// The endings.
const (
	Succeeded Ending = iota
	Failed           // it exited with another status than 0
	Crashed
	Hung // it was ended while it waited in an OpenCL call
	Interrupted
	Unseen // the watch ended before the process did
)

// A Line is a line of a file. Source and debug information agree on no more than that.
type Line struct {
	File   string
	Number int32
}

// LineOf returns the line on which a span starts.
func LineOf(span source.Span) Line { return Line{File: span.File, Number: span.Line} }

// An Observation is what one process did.
type Observation struct {
	finding.Report
	Device string // of its first queue
	// Lines holds the lines that called OpenCL, directly or through other functions.
	Lines map[Line]*LineCalls
	// LaunchesMade counts those that the driver accepted.
	LaunchesMade         int
	LastCall, LastLaunch source.Span
	// Linked are the launches whose kernel's text was seen, and Compared says how far each kernel was set against its host.
	Linked   []source.Span
	Compared []model.Comparison
	// Unfinished are the calls in which the program crashed, for when nothing else says why.
	Unfinished []finding.Finding
	// Stalled are the calls in which the program was ended, and the deadlocks that something might yet have
	// broken. A time limit shows no fault by itself, so they can only bear out another finding.
	Stalled []finding.Finding
	// Crash is where the program had a segmentation fault, if it had one in its own code.
	Crash source.Span
}

// A Recording follows one process, as the model.Host of its events. It is not safe for concurrent use.
type Recording struct {
	Observation
	// Concurrent is to be set before End if the program has started threads of its own.
	Concurrent bool

	ending  Ending // known only in End
	symbols *symbol.Table
	respell func(path string) string
	files   *source.Files
	lines   *source.Lines
	origins *origin.Index
	session *model.Session
	path    model.Run
	pool    sym.Pool
	facts   sym.Facts // how many platforms and devices the program was told of

	memory
	failures
	exiting
	kernelThreads   map[*handle]*kernelThreads
	observed        []finding.Finding // what the order of calls and their stacks have shown
	handles         map[uint64]*handle
	retired         ring[*handle]
	sites           map[string]*model.Site
	places          map[*model.Site]*place
	extensions      []extensionLine
	releasedContext bool
	hasCallbacks    bool                   // the driver may run the program's code at any time
	hasUserEvents   bool                   // commands may run in another order than they were enqueued in
	texts           map[string]*model.Site // where each text of unknown origin was handed over

	relays

	open    []openCall // the oldest first
	clock   uint64     // counts the events
	changes uint64     // counts those that may have changed the model's state

	// The event being fed:
	event  *trace.Event
	site   *model.Site
	now    openCall
	args   []model.Arg
	stored cells
}

// New starts the recording of a process. The path of each source file in its debug information goes through respell.
func New(symbols *symbol.Table, files *source.Files, respell func(string) string) *Recording {
	r := &Recording{
		Observation:   Observation{Lines: map[Line]*LineCalls{}},
		symbols:       symbols,
		respell:       respell,
		files:         files,
		lines:         source.NewLines(files),
		origins:       origin.New(files),
		memory:        memory{lent: map[uint64]*block{}, described: map[blockKey]*block{}},
		failures:      failures{invalidated: map[subject]*failure{}, at: map[failureKey]*failure{}, attempts: map[goal]attempt{}},
		exiting:       exiting{exitCode: map[string]elf.Symbol{}, calledInIt: map[*model.Site]bool{}},
		kernelThreads: map[*handle]*kernelThreads{},
		handles:       map[uint64]*handle{},
		sites:         map[string]*model.Site{},
		places:        map[*model.Site]*place{},
		texts:         map[string]*model.Site{},
	}
	r.session = model.NewSession(model.Options{
		Rules: r.rules(), Compiler: search.NewCompiler(search.Config{Reader: files}), Files: files, PointerSize: wordSize,
	})
	r.path, r.someValue = r.session.NewRun(), r.opaque()
	return r
}

// rules returns the rules that judge a run. Those that twins observe are left to them, and
// those that predict what a program does about a failure or a wait are replaced by what it did.
func (r *Recording) rules() []*model.Rule {
	chosen := slices.DeleteFunc(rules.Hooks(), func(hook *model.Rule) bool {
		return hook.Doc.Input&rule.Trace == 0 || hook.Doc.ConfirmedBy&rule.Replay != 0 ||
			hook.Doc.ID == rules.UncheckedError || hook.Doc.ID == eventDeadlock
	})
	return append(chosen, &model.Rule{
		Call:    func(_ *model.Context, op *model.Op) { r.now.op = op },
		Built:   func(_ *model.Context, build *model.Build) { r.now.build = build },
		Command: r.noteCommand,
	}, &model.Rule{Call: r.noteRelay, Wait: r.checkRelays})
}

// End judges the calls that never returned, and returns what the process did. Nothing may be fed after it.
func (r *Recording) End(ending Ending) *Observation {
	r.ending = ending
	deadlocks := r.deadlocks()
	if r.Concurrent || r.hasCallbacks {
		r.Stalled, deadlocks = deadlocks, nil
	}
	deadlocks = append(deadlocks, r.unflushedWaits()...)
	last := r.site
	for _, open := range r.open {
		r.resume(open)
		if r.count(open.event.Call); !open.applied {
			r.apply(open.event.Call)
		}
		r.settle(open.event.Call)
	}
	r.open, r.site = nil, last
	r.endProcess()
	r.Findings = r.explain(slices.Concat(r.session.Findings(), r.rejected, r.observed, deadlocks))
	for i := range r.Findings {
		r.Findings[i] = r.Relocate(r.Findings[i])
		r.Findings[i].Probe, r.Findings[i].Witness, r.Findings[i].Fixes = nil, nil, nil
	}
	r.cover(r.session.Launches())
	return &r.Observation
}

// endProcess tells the model what the end means. A program that was cut short has not had its chance to tidy up.
func (r *Recording) endProcess() {
	if r.ending > Failed || r.site == nil {
		return
	}
	r.endTransfers()
	if r.ending == Succeeded {
		r.loseHandles()
	}
}
