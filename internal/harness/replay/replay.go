// Package replay runs a launch of the user's kernel, instrumented, and reports what went wrong in it.
package replay

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/diagnose"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/rules"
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
	// Twin is that of the kernel that was replayed.
	Twin *instrument.Program
}

// Run replays a launch. If the id of a rule is given, that rule's faults are looked for more strictly.
// An error says why the launch could not be run.
func (r *Replayer) Run(ctx context.Context, w *repro.Witness, rule string) (Result, error) {
	unit := compile.Program(w.Program, r.Files).Unit
	options := instrument.Options{Variant: instrument.Dry, Checks: instrument.AllChecks, Replay: true}
	dry, err := instrument.Kernel(unit, w.Kernel, options)
	if err != nil {
		return Result{}, err
	}
	// Real barriers are safe to run only once counters have shown that they do not diverge.
	if dry.Barriers() > 0 {
		result, err := r.execute(ctx, dry, unit, w, rule)
		if err != nil || len(result.Findings) > 0 {
			result.Unchecked = "its barriers diverge, so its accesses cannot be checked"
			return result, err
		}
	}
	options.Variant, options.Scalars, options.Rows = instrument.Deep, rule == "uninit-local", rule == rules.KernelBounds
	deep, err := instrument.Kernel(unit, w.Kernel, options)
	if err != nil {
		return Result{}, err
	}
	return r.execute(ctx, deep, unit, w, rule)
}

func (r *Replayer) execute(ctx context.Context, program *instrument.Program, unit *tree.TranslationUnit, w *repro.Witness, rule string) (Result, error) {
	args, err := arguments(program.Kernel, w.Args)
	if err != nil {
		return Result{}, err
	}
	hidden, partial, err := program.HiddenArguments(w)
	if err != nil {
		return Result{}, err
	}
	for _, arg := range hidden {
		args = append(args, worker.Arg{Arg: arg})
	}
	options := "-w"
	if unit.Version != 0 {
		options += fmt.Sprintf(" -cl-std=CL%d.%d", unit.Version/100, unit.Version/10%10)
	}
	output, err := r.Client.Launch(ctx, &worker.Launch{
		Source: program.Source, Options: options, Kernel: w.Kernel,
		Global: w.Global, Local: w.Local, Offset: w.Offset, Args: args, Output: instrument.ResultBytes,
	})
	if err != nil {
		return Result{}, err
	}
	log, err := instrument.ReadLog(output)
	result := Result{Twin: program, Findings: findings(program, log), Unchecked: cmp.Or(diagnose.Blind(program, rule), partial)}
	if log.Stopped {
		result.Unchecked = "a loop reached the step limit"
	}
	return result, err
}

func findings(program *instrument.Program, log instrument.Log) (all []finding.Finding) {
	var faults []instrument.Fault
	for _, entry := range log.Entries {
		if fault, ok := program.Fault(entry); ok {
			faults = append(faults, fault)
		}
	}
	diagnoses, _ := diagnose.Faults(faults) // a replay has no budget, and no memory but its arguments
	for _, d := range diagnoses {
		all = append(all, d.Finding)
	}
	return all
}
