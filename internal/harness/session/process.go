package session

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/harness/watch"
)

// A process hands each event of one watched process to the part that it concerns.
type process struct {
	dir       string
	symbols   *symbol.Table
	recording *observe.Recording
	twins     *twin.Server
}

func (s *session) newProcess() watch.Observer {
	p := &process{dir: s.dir, symbols: symbol.New(s.dir)}
	p.recording = observe.New(p.symbols, s.files, s.folders.of)
	p.twins = twin.NewServer(p.recording, s.options.Choice)
	return p
}

// Observe implements watch.Observer.
func (p *process) Observe(event *trace.Event) trace.Answer {
	switch w := event.Words; event.Kind {
	case trace.ModuleLoaded:
		p.symbols.Add(trace.Module{Path: event.Texts[0], Bias: w[0], Start: w[1], End: w[2]})
	case trace.ScriptLine:
		p.symbols.AddScriptPlace(w[0], event.Texts[0], int32(w[1]), event.Texts[1])
	case trace.Caller, trace.Unchecked, trace.Built, trace.Plan, trace.Source, trace.Shadow:
		return p.twins.Observe(event)
	default:
		p.recording.Feed(event)
	}
	return trace.Answer{}
}

// TakeLog implements watch.Observer.
func (p *process) TakeLog(log instrument.Log) { p.twins.TakeLog(log) }

// Waiting implements watch.Observer.
func (p *process) Waiting() string {
	waits := p.recording.Waiting()
	if len(waits) == 0 {
		return ""
	}
	return "in " + waits[0].Function + " at " + place(waits[0].Span, p.dir) + awaited(waits[0], p.dir)
}

func awaited(wait observe.Wait, dir string) string {
	if !wait.UserEvent.IsValid() {
		return ""
	}
	return ", for the user event of " + place(wait.UserEvent, dir) + ", which nothing has completed"
}

func place(at source.Span, dir string) string {
	return fmt.Sprintf("%s:%d", source.Relative(at.File, dir), at.Line)
}
