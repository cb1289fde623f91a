package observe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A Launch is a launch that the program made, with the content of its buffers still on disk.
type Launch struct {
	Span   source.Span
	Kernel string
	Trace  *trace.Trace

	witness   repro.Witness
	recording *Recording
	call      *trace.Call
	site      *model.Site
}

// Witness returns the launch with the content of its buffers.
func (l *Launch) Witness() (*repro.Witness, error) {
	w := l.witness
	w.Args = slices.Clone(w.Args)
	for i := range w.Args {
		if arg := &w.Args[i]; arg.Kind == repro.Buffer {
			var err error
			if arg.Data, err = l.Trace.Captured(l.call, i); err != nil {
				return nil, fmt.Errorf("the content of '%s' was not captured: %w", arg.Name, err)
			}
		}
	}
	return &w, nil
}

// Place completes a finding of the launch's replay with where the host made the launch.
func (l *Launch) Place(f finding.Finding) finding.Finding {
	if !f.Span.IsValid() {
		f.Span = l.Span
	}
	f.Notes = slices.Concat(f.Notes, []finding.Step{{Span: l.Span, Message: "launched here"}}, model.Callers(l.site))
	return l.recording.relocate(f)
}

func (r *Recording) noteLaunch(c *model.Context, l *model.Launch) {
	call := r.event.Call
	// On a CPU, a kernel can crash the process before its launch has returned.
	if l.Kernel == nil || call.Status != clapi.CL_SUCCESS || !call.Returned && r.ending != Crashed {
		return
	}
	name := l.Kernel.Name
	if !call.Sampled {
		if r.here().Calls == 1 {
			r.gap(finding.NotReplayed, r.site.Span, "kernel '"+name+"' was not replayed: too many launches came before it")
		}
		return
	}
	w := repro.Witness{Program: l.Object.Build.Program, Kernel: name, Global: numbers(l.Global), Local: numbers(l.Local), Offset: numbers(l.Offset)}
	for i, param := range l.Kernel.Params {
		arg, err := r.concreteArg(l.Args[i], c.State(l.Object).Arg(i), param)
		if err != nil {
			r.gap(finding.NotReplayed, r.site.Span, fmt.Sprintf("kernel '%s' was not replayed: '%s' %v", name, param.Name, err))
			return
		}
		w.Args = append(w.Args, arg)
	}
	r.Launches = append(r.Launches, Launch{Span: r.site.Span, Kernel: name, witness: w, recording: r, call: call, site: r.site})
}

func numbers(sizes []sym.Expr) (list []int64) {
	for _, size := range sizes {
		n, _ := size.Const()
		list = append(list, n)
	}
	return list
}

var argKinds = map[launch.ArgKind]repro.ArgKind{
	launch.Integer: repro.Value, launch.Real: repro.Value, launch.Bytes: repro.Value,
	launch.Buffer: repro.Buffer, launch.NullBuffer: repro.NullBuffer, launch.LocalBytes: repro.LocalBytes, launch.ImageArg: repro.ImageArg,
}

func (r *Recording) concreteArg(arg launch.Arg, binding *model.Binding, param launch.Param) (repro.Arg, error) {
	out := repro.Arg{Kind: argKinds[arg.Kind], Name: param.Name, Object: arg.Object, ReadOnly: arg.ReadOnly, WriteOnly: arg.WriteOnly}
	out.Size, _ = arg.Size.Const()
	copy(out.Extent[:], numbers(arg.Extent[:]))
	settings := r.handles[r.event.Call.Args[1]].settings
	switch {
	case binding == nil || binding.Index >= len(settings):
		return out, errors.New("was not seen to be set")
	case binding.SVM:
		return out, errors.New("is shared virtual memory")
	case binding.Op.Faulty || settings[binding.Index].call == nil:
		return out, errors.New("is set wrongly")
	case param.Class == launch.ByValue:
		call := settings[binding.Index].call
		out.Kind, out.Data = repro.Value, call.Before.From(call.Args[call.Function.Index(clapi.Bytes)])
	case arg.Kind == launch.UnknownArg && param.Class != launch.Sampler, arg.Kind == launch.ImageArg && out.Extent[0] == 0:
		return out, errors.New("is an object that no watched call made")
	}
	return out, nil
}
