package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// The findings of this rule are made while the kernel is typed.
var languageVersion = rule.Doc{
	ID:      compile.VersionRule,
	Level:   finding.Error,
	Summary: "the kernel uses what its version of OpenCL C lacks",
	What: "A program that is built with no -cl-std, or for 1.x, uses a function, type or qualifier of OpenCL C 2.0: work-group " +
		"collectives, atomic types, pipes, read_write images, device-side enqueues and the like. Under -cl-std=CL1.1, what 1.2 added " +
		"counts too. A program gets one finding. Sub-group functions are left alone, since extensions bring them to 1.2, and so are " +
		"names that the program defines, code under a test of the version, and programs whose options are not known.",
	Why: "Without -cl-std a program is compiled as OpenCL C 1.x, whatever the device supports, and the build fails. " +
		"Some versions of PoCL choose a later language instead, which hides the fault.",
	Spec:     "OpenCL API 5.8.6.5",
	Language: rule.C,
	Bad: `#include <CL/cl.h>

cl_int build(cl_context context, cl_program *program) {
    const char *text = "kernel void total(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }";
    *program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    return clBuildProgram(*program, 0, NULL, "", NULL, NULL);
}`,
	Good: `#include <CL/cl.h>

cl_int build(cl_context context, cl_program *program) {
    const char *text = "kernel void total(global int *v) { v[get_global_id(0)] = work_group_reduce_add(1); }";
    *program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    return clBuildProgram(*program, 0, NULL, "-cl-std=CL2.0", NULL, NULL);
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Driver | rule.Watch,
}
