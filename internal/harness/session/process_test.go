package session

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
)

func TestRunSeesLocalesThreadsAndExit(t *testing.T) {
	program, options := build(t, "g++", "-g", "testdata/process.cpp"), patient
	options.Settings = &config.Config{Level: finding.Note}
	cases := wanted(t, "testdata/process.cpp")
	cases["legal"] = nil
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			result, _ := watched(t, options, program, name)
			expect(t, result, want)
		})
	}
}

func TestAFaultThatARunCannotShowIsNotCalledUnreached(t *testing.T) {
	for _, test := range []struct{ rule, host, evidence string }{
		{"locale-number", `char options[32];
			setlocale(LC_ALL, "");
			sprintf(options, "-DGAIN=%f", 1.5);
			need(clBuildProgram(clCreateProgramWithSource(context, 1, &text, NULL, NULL), 0, NULL, options, NULL, NULL));`, "a locale that has one"},
		{"event-deadlock", `volatile int done = 0;
			cl_event marker;
			need(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
			need(clSetEventCallback(marker, CL_COMPLETE, raise_flag, (void *)&done));
			while (!done) {}`, "no OpenCL call"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			path := write(t, t.TempDir(), guarded, test.host)
			const more = "#include <locale.h>\nstatic void CL_CALLBACK raise_flag(cl_event e, cl_int s, void *flag) { *(volatile int *)flag = 1; }\n"
			testtree.Write(t, path, strings.Replace(testtree.Read(t, path), "int main", more+"int main", 1))
			program := exec.Command(build(t, "gcc", "-g", path))
			program.Env = append(program.Environ(), "LC_ALL=C")
			expectVerdict(t, checked(t, path, test.rule), program, finding.NotRun, test.evidence)
		})
	}
}
