// Package observe feeds a recorded run to the OpenCL model and its rules, which
// see it as they see one path through the source.
package observe

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/origin"
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/clapi"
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
	// Launches are the launches that can be replayed.
	Launches []Launch
	// Unfinished are the calls in which the program crashed or hung, for when nothing else says why.
	Unfinished []finding.Finding
	// Crash is where the program had a segmentation fault, if it had one in its own code.
	Crash source.Span
}

// A recording is the model.Host of a trace.
type recording struct {
	Observation
	trace   *trace.Trace
	ending  Ending
	symbols *symbol.Table
	respell func(path string) string
	files   *source.Files
	lines   *source.Lines
	origins *origin.Index
	path    model.Path
	pool    sym.Pool
	facts   sym.Facts // how many platforms and devices the program was told of

	memory
	failures
	handles map[uint64]*handle
	sites   map[string]*model.Site
	asked   map[uint64]bool // the contexts that have been queried
	// extended is true once the program may make objects by functions that are not watched.
	extended        bool
	releasedContext bool
	texts           map[string]*model.Site // where each text of unknown origin was handed over

	// The event being fed:
	event  *trace.Event
	site   *model.Site
	op     *model.Op
	stored map[uint64]sym.Expr
	calls  map[*model.Op]*trace.Call // those that set arguments
}

// Trace applies the rules to the trace of a process that ran in dir.
// The path of each source file in its debug information goes through respell.
func Trace(t *trace.Trace, ending Ending, dir string, files *source.Files, respell func(string) string) *Observation {
	r := &recording{
		Observation: Observation{Lines: map[Line]*LineCalls{}},
		trace:       t,
		ending:      ending,
		symbols:     symbol.New(dir),
		respell:     respell,
		files:       files,
		lines:       source.NewLines(files),
		origins:     origin.New(files),
		memory:      memory{blocks: map[*sym.Symbol]*block{}, lent: map[uint64]*block{}},
		failures:    failures{invalidated: map[subject]*failure{}, at: map[failureKey]*failure{}},
		handles:     map[uint64]*handle{},
		sites:       map[string]*model.Site{},
		asked:       map[uint64]bool{},
		texts:       map[string]*model.Site{},
		calls:       map[*model.Op]*trace.Call{},
	}
	for _, module := range t.Modules {
		r.symbols.Add(module)
	}
	session := model.NewSession(model.Options{
		Rules: r.rules(), Compiler: search.NewCompiler(search.Config{Reader: files}), Files: files, PointerSize: wordSize,
	})
	r.path, r.someValue = session.NewPath(), r.opaque()
	for i := range t.Events {
		r.feed(&t.Events[i])
	}
	r.end()
	r.Findings = r.explain(session.Findings())
	for i := range r.Findings {
		r.Findings[i] = r.relocate(r.Findings[i])
		r.Findings[i].Probe, r.Findings[i].Witness, r.Findings[i].Fixes = nil, nil, nil
	}
	r.cover(session.Launches())
	return &r.Observation
}

// rules returns the rules that judge a run. Those that a replay observes are left to it, and
// those that predict what a program does about a failure or a wait are replaced by what it did.
func (r *recording) rules() []*model.Rule {
	chosen := slices.DeleteFunc(rules.Hooks(), func(hook *model.Rule) bool {
		return hook.Doc.Input&rule.Trace == 0 || hook.Doc.ConfirmedBy&rule.Replay != 0 ||
			hook.Doc.ID == rules.UncheckedError || hook.Doc.ID == eventDeadlock
	})
	return append(chosen, &model.Rule{
		Call:    func(_ *model.Context, op *model.Op) { r.op = op },
		Bound:   func(_ *model.Context, _ *model.Object, b *model.Binding) { r.calls[b.Op] = r.event.Call },
		Built:   r.noteBuild,
		Launch:  r.noteLaunch,
		Command: r.noteCommand,
		Wait:    r.noteWait,
	})
}

func (r *recording) feed(event *trace.Event) {
	if event.Call != nil && feedsAtEntry(event.Call) != (event.Kind == trace.Enter) {
		return
	}
	r.event = event
	r.site = r.siteOf(event)
	r.leaveFrames()
	switch event.Kind {
	case trace.Enter, trace.Leave:
		r.call(event.Call)
	case trace.Read, trace.Write, trace.Touch:
		r.access()
	case trace.Free:
		r.free(event.Address, event.Size)
	case trace.Lost:
		if lost := r.regionAt(event.Address); lost != nil && lost.address.Symbol() != nil {
			r.path.Lost(r, model.Loss{Symbol: lost.address.Symbol(), Cause: model.Discarded})
		}
	case trace.Fault:
		if r.site.Function != "" {
			r.Crash = r.site.Span
		}
	}
}

// feedsAtEntry reports whether a call takes effect before it returns, as other threads
// see it. That holds for those that neither wait nor give the program anything.
func feedsAtEntry(call *trace.Call) bool {
	f := call.Function
	isOutput := func(p clapi.Param) bool { return p.Access&clapi.Write != 0 }
	return !call.Returned || f.Status && !f.Waits && !f.Enqueues && !slices.ContainsFunc(f.Params, isOutput)
}

func (r *recording) call(call *trace.Call) {
	f := call.Function
	r.count(call)
	if r.followsNull(call) {
		return
	}
	r.op, r.stored, r.current = nil, map[uint64]sym.Expr{}, map[uint64]sym.Expr{}
	args := make([]model.Arg, len(f.Params))
	for i, param := range f.Params {
		args[i] = r.argument(param, call.Args[i])
	}
	// A size that the program may have asked for would be another on another machine, so no rule can hold it against one.
	if f.Name == "clGetContextInfo" && call.Status == clapi.CL_SUCCESS {
		if r.asked[call.Args[0]] {
			args[f.Index(clapi.InfoSize)].Expr = r.opaque()
		}
		r.asked[call.Args[0]] = true
	}
	result, _ := r.path.Call(r, model.Call{Name: f.Name, Args: args})
	if call.Status != clapi.CL_SUCCESS || !call.Returned {
		r.fail(call)
		return
	}
	r.mend(call)
	r.takeOutputs(call, result.Expr)
}

func (r *recording) argument(param clapi.Param, word uint64) model.Arg {
	switch {
	case word == 0:
		return model.Arg{}
	case param.Role == clapi.Handle:
		return model.Arg{Value: value.Of(r.handle(word))}
	case param.Role == clapi.Callback || param.Role == clapi.UserData:
		return model.Arg{Value: value.Of(r.opaque())}
	case param.Type.Pointers > 0:
		address := r.address(word, param.Role == clapi.HostPointer)
		if block, _, _ := r.Block(address); param.Role == clapi.HostPointer && !block.Size.Known() {
			r.here().Unsized = true
		}
		return model.Arg{Value: value.Of(address)}
	case param.Type.Name == "cl_int":
		return model.Arg{Value: value.Int(int64(int32(word)))}
	}
	return model.Arg{Value: value.Int(int64(word))}
}

// end tells the model what the end of the process means. A program that was cut short has not had its chance to tidy up.
func (r *recording) end() {
	if r.ending > Failed || r.trace.Truncated || r.site == nil {
		return
	}
	r.endTransfers()
	if r.ending == Succeeded {
		r.loseHandles()
	}
}
