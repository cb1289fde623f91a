// Package replay runs a launch of the user's kernel, instrumented, and reports what went wrong in it.
package replay

import (
	"context"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/compile"
)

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
func (r *Replayer) Run(ctx context.Context, w *repro.Witness, rule string) (Result, error) {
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

func (r *Replayer) execute(ctx context.Context, program *instrument.Program, w *repro.Witness, rule string) (Result, error) {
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
		Args: append(args, worker.Arg{Arg: run.State}), Output: run.Output,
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
