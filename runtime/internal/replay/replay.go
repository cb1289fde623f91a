// Package replay runs a launch of the user's kernel, instrumented, and reports what went wrong in it.
package replay

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/runtime/internal/instrument"
	"github.com/cllint/cllint/runtime/internal/worker"
)

// maxBytes bounds the memory of a launch's arguments.
const maxBytes = 1 << 30

// A Replayer runs launches on one device.
type Replayer struct {
	Client *worker.Client
	Files  source.Reader
}

// A Result is what a replay showed.
type Result struct {
	// Findings lie in the kernel's text. One that lies in computed text has no valid Span.
	Findings []finding.Finding
	// Unchecked says what the replay could not see, if anything.
	Unchecked string
}

// Run replays a launch. If the id of a rule is given, that rule's faults are looked for more strictly.
// An error says why the launch could not be run.
func (r *Replayer) Run(ctx context.Context, w *launch.Witness, rule string) (Result, error) {
	unit := compile.Program(w.Program, r.Files).Unit
	program, err := instrument.Kernel(unit, w.Kernel, instrument.Options{Scalars: rule == "uninit-local", Rows: rule == "kernel-bounds"})
	if err != nil {
		return Result{}, err
	}
	// Real barriers are safe to run only once counters have shown that they do not diverge.
	if program.MayDiverge() {
		counting, err := instrument.Kernel(unit, w.Kernel, instrument.Options{Counting: true})
		if err != nil {
			return Result{}, err
		}
		result, err := r.execute(ctx, counting, w, rule)
		if err != nil || len(result.Findings) > 0 {
			result.Unchecked = "its barriers diverge, so its accesses cannot be checked"
			return result, err
		}
	}
	return r.execute(ctx, program, w, rule)
}

func (r *Replayer) execute(ctx context.Context, program *instrument.Program, w *launch.Witness, rule string) (Result, error) {
	args, err := arguments(program.Kernel, w.Args)
	if err != nil {
		return Result{}, err
	}
	run, err := program.Prepare(w)
	if err != nil {
		return Result{}, err
	}
	output, err := r.Client.Launch(ctx, &worker.Launch{
		Source: program.Source, Options: program.BuildOptions + " -w", Kernel: w.Kernel,
		Global: w.Global, Local: w.Local, Offset: w.Offset,
		Args: append(args, worker.Arg{ConcreteArg: run.State}), Output: run.Output,
	})
	if err != nil {
		return Result{}, err
	}
	outcome := run.Read(output)
	result := Result{Findings: findings(outcome.Faults, w), Unchecked: run.Partial}
	switch {
	case outcome.Stopped:
		result.Unchecked = "a loop reached the step limit"
	case outcome.RacesUnknown:
		result.Unchecked = "it may order its accesses with atomics or sub-groups, so races were not looked for"
	case rule == "data-race" && outcome.Atomics:
		result.Unchecked = "a plain read that races with an atomic is not observed"
	case rule == "async-copy":
		result.Unchecked = "only the target of a work-item's last copy is observed"
	}
	return result, nil
}

func arguments(kernel *tree.Func, given []launch.ConcreteArg) ([]worker.Arg, error) {
	if len(given) != len(kernel.Params) {
		return nil, fmt.Errorf("kernel '%s' takes %d arguments, and the launch has %d", kernel.Name, len(kernel.Params), len(given))
	}
	args, total := make([]worker.Arg, len(given)), int64(0)
	for i, param := range kernel.Params {
		arg, t := worker.Arg{ConcreteArg: given[i]}, param.Type
		switch {
		case t.Kind == tree.Sampler:
			arg = worker.Arg{Sampler: true}
		case t.Kind == tree.Image && arg.Kind == launch.ImageArg && imageType(t) != 0:
			arg.ImageType, arg.ChannelType = imageType(t), channelType(kernel, param)
			total += 16 * min(max(arg.Extent[0], 1)*max(arg.Extent[1], 1)*max(arg.Extent[2], 1), maxBytes)
		case t.Kind == tree.Pointer && slices.Contains([]launch.ArgKind{launch.Buffer, launch.NullBuffer, launch.LocalBytes}, arg.Kind):
			total += min(arg.Size, maxBytes+1)
		case t.Kind < tree.Pointer || t.IsRecord():
			arg.Kind, arg.Data = launch.Bytes, make([]byte, t.Size)
			copy(arg.Data, given[i].Data)
		default:
			return nil, fmt.Errorf("the value of '%s' cannot be made up again", param.Name)
		}
		args[i] = arg
	}
	if total > maxBytes {
		return nil, fmt.Errorf("the launch needs more than %d MiB", maxBytes>>20)
	}
	return args, nil
}

func imageType(t *tree.Type) uint32 {
	switch t.Name {
	case "image1d_t":
		return clapi.CL_MEM_OBJECT_IMAGE1D
	case "image2d_t":
		return clapi.CL_MEM_OBJECT_IMAGE2D
	case "image2d_array_t":
		return clapi.CL_MEM_OBJECT_IMAGE2D_ARRAY
	case "image3d_t":
		return clapi.CL_MEM_OBJECT_IMAGE3D
	}
	return 0
}

// channelType returns a type that suits the function with which the kernel uses an image.
func channelType(kernel *tree.Func, image *tree.Var) uint32 {
	channel := uint32(clapi.CL_FLOAT)
	tree.Inspect(kernel.Body, func(n tree.Node) bool {
		call, ok := n.(*tree.BuiltinCall)
		switch {
		case !ok || len(call.Args) == 0 || tree.Root(call.Args[0]) != image:
		case strings.HasSuffix(call.Name, "_imageui"):
			channel = clapi.CL_UNSIGNED_INT32
		case strings.HasSuffix(call.Name, "_imagei"):
			channel = clapi.CL_SIGNED_INT32
		}
		return true
	})
	return channel
}
