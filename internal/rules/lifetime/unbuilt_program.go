package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
)

var unbuiltProgram = &model.Rule{
	Doc: rule.Doc{
		ID:      "unbuilt-program",
		Level:   finding.Error,
		Summary: "a kernel comes from a program that was not built, or not for the device that it is launched on",
		What: "clCreateKernel or clCreateKernelsInProgram gets a program that has not been built, or only compiled. " +
			"A program from a binary needs building too. One from clLinkProgram or from built-in kernels does not. " +
			"Nor is an accelerator's binary reported, since the drivers of FPGAs take it as built. " +
			"It is a note if the program lists all devices, asks for their platforms' names and never saves a binary. " +
			"A launch is reported if its queue's device is another than those for which the program was built, linked or given a binary.",
		Why:      "The call fails with CL_INVALID_PROGRAM_EXECUTABLE.",
		Spec:     "API 5.8.4, 5.9.1, 5.10",
		Language: rule.C,
		Bad: `cl_kernel load(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    if (!program) return NULL;
    cl_kernel kernel = clCreateKernel(program, "step", NULL);
    clReleaseProgram(program);
    return kernel;
}`,
		Good: `cl_kernel load(cl_context context, const char *text) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    if (!program) return NULL;
    cl_kernel kernel = NULL;
    if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_SUCCESS)
        kernel = clCreateKernel(program, "step", NULL);
    clReleaseProgram(program);
    return kernel;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	SkipsErrorHandling: true,
	Call:               checkBuilt,
	Launch:             checkBuiltForDevice,
	Finish:             excuseFPGABinaries,
}

func checkBuilt(c *model.Context, op *model.Op) {
	noteDeviceChoice(c, op)
	if op.Name != "clCreateKernel" && op.Name != "clCreateKernelsInProgram" {
		return
	}
	program := op.Object("program")
	if program == nil || !c.State(program).Unbuilt {
		return
	}
	f := finding.Finding{
		Message: fmt.Sprintf("a kernel is made from %s, which was never built", described(program)),
		Created: program.Created(),
		Notes:   []finding.Step{c.CreatedNote(program)},
		Help:    "call clBuildProgram first",
	}
	if build := c.State(program).Build; build != nil {
		f.Message = fmt.Sprintf("a kernel is made from %s, which was compiled but not linked into an executable", described(program))
		f.Notes = append(f.Notes, model.Note(build.Op.Span(), "compiled here"))
		f.Help = "make the kernel from the program that clLinkProgram returns"
	} else if program.Made.Name == "clCreateProgramWithBinary" {
		if isForAccelerator(c, program) {
			return
		}
		f.Help += "; a binary needs it too"
		f.Assumptions = noteUnbuiltBinary(c, program)
	}
	c.Reject(op, f, program.Created())
}
