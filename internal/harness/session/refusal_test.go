package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
)

const newProgram = `const char *empty = "kernel void e(void) {}"; cl_program made = clCreateProgramWithSource(context, 1, &empty, NULL, &status);`

// The driver must refuse each call for the same reason in a probe and in the program, where the rule must explain it.
func TestARefusedArgumentIsConfirmedAndExplained(t *testing.T) {
	for name, test := range map[string]struct{ host, status string }{
		"misspelt option": {newProgram + `need(clBuildProgram(made, 0, NULL, "-cl-fast-math", NULL, NULL));`, "CL_INVALID_BUILD_OPTIONS"},
		"no dash":         {newProgram + `need(clCompileProgram(made, 0, NULL, "N=4", 0, NULL, NULL, NULL, NULL));`, "CL_INVALID_COMPILER_OPTIONS"},
		"link option": {newProgram + `need(clCompileProgram(made, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
			clLinkProgram(context, 0, NULL, "-cl-fast-math", 1, &made, NULL, NULL, &status); need(status);`, "CL_INVALID_LINKER_OPTIONS"},
		"attached kernel": {newProgram + `need(clBuildProgram(made, 0, NULL, NULL, NULL, NULL)); cl_kernel e = clCreateKernel(made, "e", &status);
			need(clBuildProgram(made, 0, NULL, NULL, NULL, NULL)); clReleaseKernel(e);`, "CL_INVALID_OPERATION"},
		"data without a callback": {newProgram + `need(clBuildProgram(made, 0, NULL, NULL, NULL, &n));`, "CL_INVALID_VALUE"},
		"NULL source":             {`const char *two[2] = {text}; clCreateProgramWithSource(context, 2, two, NULL, &status); need(status);`, "CL_INVALID_VALUE"},
		"device type":             {`need(clGetDeviceIDs(platform, 64, 1, &device, NULL));`, "CL_"},
		"queue flags":             {`clCreateCommandQueue(context, device, 64, &status); need(status);`, "CL_INVALID_"},
		"query":                   {`need(clGetDeviceInfo(device, 7, sizeof n, &n, NULL));`, "CL_INVALID_VALUE"},
		"context property": {`cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, CL_CONTEXT_DEVICES, 1, 0};
			clCreateContext(list, 1, &device, NULL, NULL, &status); need(status);`, "CL_INVALID_PROPERTY"},
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, t.TempDir(), guarded, test.host)
			expectVerdict(t, checked(t, path, "invalid-argument"), nil, finding.Confirmed, "returned "+test.status)
			expectExplained(t, path, "invalid-argument", test.status)
		})
	}
}

func TestACallThatNeedsTwoDevicesIsNotProbed(t *testing.T) {
	path := write(t, t.TempDir(), guarded, `cl_device_id two[2]; need(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, two, NULL));
		clCreateCommandQueue(context, two[1], 0, &status);`)
	expectVerdict(t, checked(t, path, "context-mismatch"), nil, finding.NotRun, "it needs the program")
}

func TestRunExplainsAQueryWithACappedSize(t *testing.T) {
	expectExplained(t, write(t, t.TempDir(), guarded, `char name[4]; size_t size;
		need(clGetDeviceInfo(device, CL_DEVICE_VERSION, 0, NULL, &size));
		need(clGetDeviceInfo(device, CL_DEVICE_VERSION, size < sizeof name ? size : sizeof name, name, NULL));`), "info-size", "CL_INVALID_VALUE")
}

func expectExplained(t *testing.T, path, rule, status string) {
	t.Helper()
	result, _ := watched(t, patient, build(t, "gcc", "-g", path))
	refusal := func(note finding.Step) bool { return strings.Contains(note.Message, "returned "+status) }
	if found := result.Findings; len(found) != 1 || found[0].Rule != rule || !slices.ContainsFunc(found[0].Notes, refusal) {
		t.Errorf("the run has %+v, want one %s with a note of %s", found, rule, status)
	}
}
