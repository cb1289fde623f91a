package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkBuild applies invalid-argument to clBuildProgram and clCompileProgram.
func checkBuild(c *model.Context, op *model.Op, stage clapi.Stage) {
	program := op.Object("program")
	if program != nil && program.Made != nil {
		checkBuildable(c, op, program, stage)
	}
	if program != nil && !op.Faulty {
		checkRebuild(c, op, program)
	}
	if !op.Faulty {
		checkOptions(c, op, stage)
	}
}

// checkBuildable checks that a program was made from something that the call can work on.
func checkBuildable(c *model.Context, op *model.Op, program *model.Object, stage clapi.Stage) {
	f := finding.Finding{Notes: []finding.Step{c.CreatedNote(program)}, Created: program.Created()}
	switch made := program.Made; {
	case made.Name == "clLinkProgram":
		f.Message = fmt.Sprintf("%s is given to %s, but it comes from the linker and has no source", program.Name(), op.Display())
		f.Help = "drop the call: a linked program is ready for its kernels"
	case made.Name == "clCreateProgramWithBuiltInKernels":
		f.Message = fmt.Sprintf("%s is given to %s, but it holds built-in kernels and has no source", program.Name(), op.Display())
		f.Assumptions = evidence.Assume(evidence.Driver, op.Span(), "the driver does not want its built-in kernels built, as some do")
	case made.Name != "clCreateProgramWithBinary":
		return
	case stage == clapi.Compiling && !mayBeSPIR(c, op.Value("options")):
		f.Message = fmt.Sprintf("%s is given to %s, but it is a binary and has no source", program.Name(), op.Display())
		f.Help = "build it, or link it as it is"
	default:
		devices := op.Arg("device_list").Items
		i := slices.IndexFunc(devices, func(device model.Operand) bool {
			// A device from outside the context is context-mismatch's.
			return made.Arg("device_list").Lacks(device.Object) && (program.Context == nil || program.Context.Devices == nil || slices.Contains(program.Context.Devices, device.Object))
		})
		if i < 0 {
			return
		}
		f.Message = fmt.Sprintf("%s is built for device %d of the machine's list, but was given no binary for it", program.Name(), devices[i].Object.Listed.Index)
		f.Help = "create the program with a binary for each device that it is built for"
	}
	c.Reject(op, f)
}

func mayBeSPIR(c *model.Context, options sym.Expr) bool {
	if options.Is(0) {
		return false
	}
	text := c.String(options, sym.Expr{}).Text.Bytes
	return strings.Contains(text, "spir") || strings.Contains(text, source.Hole)
}

func checkRebuild(c *model.Context, op *model.Op, program *model.Object) {
	if kernel := c.AttachedKernel(program); kernel != nil && c.State(program).Build != nil {
		c.Reject(op, finding.Finding{
			Message:     fmt.Sprintf("%s is built again while the kernel %s is attached to it", program.Name(), wording.Quote(cmp.Or(kernel.KernelName, kernel.Symbol.Name))),
			Notes:       []finding.Step{c.CreatedNote(kernel)},
			Assumptions: c.Omission(),
			Help:        "release its kernels first, or create another program",
		})
	}
}

// checkLink applies invalid-argument to clLinkProgram.
func checkLink(c *model.Context, op *model.Op) {
	for _, input := range op.Arg("input_programs").Items {
		if o := input.Object; o != nil && len(o.Pieces) > 0 && c.State(o).Unbuilt && c.State(o).Build == nil {
			c.Reject(op, finding.Finding{
				Message:     fmt.Sprintf("%s is linked, but it was never compiled", o.Name()),
				Notes:       []finding.Step{c.CreatedNote(o)},
				Assumptions: c.Omission(),
				Help:        "call clCompileProgram on each part first",
			})
			return
		}
	}
	checkOptions(c, op, clapi.Linking)
}

// checkEntries checks a list of sources, binaries or names of headers, none of which may be missing.
func checkEntries(c *model.Context, op *model.Op, list *model.Operand) {
	for i, entry := range entries(c, op, list) {
		what := fmt.Sprintf("entry %d of %s", i, spelled(list))
		if op.Length(list).Is(1) && list.Text != "" {
			what = "what " + spelled(list) + " points to"
		}
		const help = "each of the counted entries must point to something; check the count, and whatever loads the data"
		switch {
		case entry.Is(0):
			rejectOmission(c, op, help, "%s is NULL, which %s does not accept among its %s", what, op.Display(), list.Param)
		case model.IsUndefined(entry.Expr) && i > 0: // if all are unset, a helper that should have filled them may have failed
			rejectOmission(c, op, help, "%s is never set, but %s reads it", what, op.Display())
		case model.IsUndefined(entry.Expr):
		default:
			continue
		}
		return
	}
}
