package session

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/policy"
)

const programLayout = `#include "session.h"
static const char *text = "__kernel void k(__global int *v, int n) { int i = get_global_id(0); KERNEL }";
int main(void) {
    int n = 16, zeroes[16] = {0};
    size_t items = 32, group = 8;
    start();
    cl_mem memory = buffer(sizeof zeroes, zeroes);
    cl_kernel kernel = build(text, "k");
    need(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    need(clSetKernelArg(kernel, 1, sizeof n, &n));
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
    int *view = clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_READ, 0, sizeof zeroes, 0, NULL, NULL, &status);
    need(status);
    printf("%d\n", view[0]);
    need(clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL));
    HOST
    return clFinish(queue);
}
`

const guarded = "if (i < n) v[i] = i;"

// write puts a program into a folder, and returns its path.
func write(t *testing.T, dir, kernel, host string) string {
	t.Helper()
	path := filepath.Join(dir, "main.c")
	testtree.Write(t, filepath.Join(dir, "session.h"), testtree.Read(t, "testdata/session.h"))
	testtree.Write(t, path, strings.NewReplacer("KERNEL", kernel, "HOST", host).Replace(programLayout))
	return path
}

// checked returns the report of a static check, with only the one finding of a rule.
func checked(t *testing.T, path, rule string) finding.Report {
	t.Helper()
	result, err := pipeline.Check(t.Context(), []string{path}, pipeline.Options{Config: &config.Config{}})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		if f.Rule == rule {
			return finding.Report{Findings: []finding.Finding{f}}
		}
	}
	t.Fatalf("the check has no %s in %+v", rule, result.Findings)
	return finding.Report{}
}

func expectVerdict(t *testing.T, report finding.Report, program *exec.Cmd, want finding.Verdict, text string) {
	t.Helper()
	result, err := Confirm(t.Context(), report, program, patient)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		c := f.Confirmation
		if f.Span != report.Findings[0].Span || c.Verdict != want || !strings.Contains(c.Evidence, text) {
			t.Errorf("%q has %+v, want only the checked finding, %s with %q", f.Message, c, want, text)
		}
		if (c.Device == "") != (c.Verdict == finding.NotRun) {
			t.Errorf("%+v should name a device if, and only if, something ran", c)
		}
	}
}

func TestKernelFindingIsNotReproducedByTheFixedKernel(t *testing.T) {
	const unguarded = "if (n > 0) v[i] = i;"
	report := checked(t, write(t, t.TempDir(), unguarded, ""), "kernel-bounds")
	expectVerdict(t, report, nil, finding.Confirmed, "work-item 16 wrote 'v[16]'")

	text := &report.Findings[0].Witness.Program.Source
	text.Bytes = strings.Replace(text.Bytes, unguarded, guarded, 1)
	expectVerdict(t, report, nil, finding.NotReproduced, "did not show it")
}

func TestHostFindingIsNotReproducedByTheFixedProgram(t *testing.T) {
	for _, test := range []struct{ rule, bad, good, evidence string }{
		{"use-after-unmap", `printf("%d\n", view[1]);`, `printf("%d\n", zeroes[1]);`, "after it was unmapped"},
		{"buffer-range", "need(clEnqueueReadBuffer(queue, memory, CL_TRUE, 8, 64, zeroes, 0, NULL, NULL));",
			"need(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, 64, zeroes, 0, NULL, NULL));", "returned CL_INVALID_VALUE"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			dir := t.TempDir()
			path := write(t, dir, guarded, test.bad)
			report := checked(t, path, test.rule)
			expectVerdict(t, report, exec.Command(build(t, "gcc", "-g", path)), finding.Confirmed, test.evidence)

			write(t, dir, guarded, test.good)
			expectVerdict(t, report, exec.Command(build(t, "gcc", "-g", path)), finding.NotReproduced, "did not show it")
		})
	}
}

func TestOnlyTheRealProgramSettlesAnAssumption(t *testing.T) {
	path := write(t, t.TempDir(), guarded, "\n#ifdef MORE\nneed(clEnqueueReadBuffer(queue, memory, CL_TRUE, 8, 64, zeroes, 0, NULL, NULL));\n#endif")
	report := checked(t, path, "buffer-range")
	for _, test := range []struct {
		program *exec.Cmd
		want    finding.Severity
	}{{nil, finding.Warning}, {exec.Command(build(t, "gcc", "-g", "-DMORE", path)), finding.Error}} {
		outcome, err := Confirm(t.Context(), report, test.program, patient)
		if err != nil {
			t.Fatal(err)
		}
		if f := outcome.Findings[0]; f.Severity != test.want || f.Assumptions.Empty() != (test.program != nil) {
			t.Errorf("with the program %v, it is a %v that assumes %v", test.program, f.Severity, f.Assumptions.All())
		}
	}
}

func TestAReplayOfAnAssumedLaunchConfirmsNothing(t *testing.T) {
	path := write(t, t.TempDir(), guarded, "")
	program := build(t, "gcc", "-g", path)
	// The finding is that of another host, which launches 32 items with n = 32.
	testtree.Write(t, path, strings.Replace(testtree.Read(t, path), "n = 16", "n = 32", 1))
	report := checked(t, path, "kernel-bounds")
	expectVerdict(t, report, nil, finding.Confirmed, "in a replay with global size 32, local size 8, 'v' of 64 bytes, n = 32, work-item 16 wrote")
	expectVerdict(t, report, exec.Command(program), finding.NotReproduced, "the program's own launches of 'k' were checked")

	f := &report.Findings[0]
	f.Assumptions = evidence.Assume(evidence.KernelArgument, f.Via, "'n' is 32")
	expectVerdict(t, report, nil, finding.NotRun, "only the program can settle what the finding assumes: 'n' is 32")
	expectVerdict(t, report, exec.Command(program), finding.NotReproduced, "did not show it")
}

func TestTheRunChecksAKernelThatTheCheckCouldNotMatch(t *testing.T) {
	path := write(t, t.TempDir(), guarded, "")
	testtree.Write(t, path, strings.Replace(testtree.Read(t, path), `build(text, "k")`, `build(text, getenv("NAME"))`, 1))
	result, err := pipeline.Check(t.Context(), []string{filepath.Dir(path)}, pipeline.Options{Config: &config.Config{}})
	if err != nil {
		t.Fatal(err)
	}
	program := exec.Command(build(t, "gcc", "-g", path))
	program.Env = append(os.Environ(), "NAME=k")
	outcome, err := Confirm(t.Context(), result.Report, program, patient)
	if err != nil {
		t.Fatal(err)
	}
	for want, c := range map[bool]finding.Coverage{false: result.Coverage, true: outcome.Coverage} {
		if len(c.Kernels) != 1 || c.Kernels[0].AgainstHost() != want || (c.LaunchesLinked == 1) != want || (len(c.Gaps) == 0) != want {
			t.Errorf("got %+v, want the kernel to be matched only after the run", c)
		}
	}
}

// relaunch returns host code that launches the kernel on a new buffer.
func relaunch(flags string) string {
	return "cl_mem other = clCreateBuffer(context, " + flags + `, sizeof zeroes, NULL, &status); need(status);
    need(clSetKernelArg(kernel, 0, sizeof other, &other));
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));`
}

func TestVerdictsWithoutTheProgram(t *testing.T) {
	for _, test := range []struct {
		rule, kernel, host string
		verdict            finding.Verdict
		evidence           string
	}{
		{"use-after-unmap", guarded, `printf("%d\n", view[1]);`, finding.NotRun, "needs the program"},
		{"arg-size", guarded, "need(clSetKernelArg(kernel, 1, sizeof items, &items));", finding.Confirmed, "CL_INVALID_ARG_SIZE"},
		{"work-size", guarded, "group = 5; need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));",
			finding.Confirmed, "CL_INVALID_WORK_GROUP_SIZE"},
		{"kernel-access", guarded, relaunch("CL_MEM_READ_ONLY"), finding.Confirmed, "wrote 'v[0]', but the buffer is CL_MEM_READ_ONLY"},
		{"uninit-buffer", "if (i < n) v[i]++;", relaunch("0"), finding.Confirmed, "read 'v[0]' before anything wrote it"},
		{"kernel-source", guarded, "size_t length; clCreateProgramWithSource(context, 1, &text, &length, &status);", finding.NotRun, "it needs the program"},
		{"kernel-compile", "__local int *p = v;", "", finding.Confirmed, "address space"},
		{"kernel-source", `unsigned" "int j = i;`, "", finding.Confirmed, "unsignedint"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			expectVerdict(t, checked(t, write(t, t.TempDir(), test.kernel, test.host), test.rule), nil, test.verdict, test.evidence)
		})
	}
}

func TestTheRunDoesNotBringBackWhatTheBaselineAccepts(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, guarded, `if (view) { puts("late"); printf("%d\n", view[1]); }`)
	options := patient
	options.Settings = &config.Config{Baseline: filepath.Join(dir, "baseline.json")}
	baseline := policy.NewBaseline(options.Settings.Baseline)
	baseline.Update(checked(t, path, "use-after-unmap").Findings, source.NewFiles(dir, nil), policy.Extent{})
	if err := baseline.Save(); err != nil {
		t.Fatal(err)
	}
	outcome, err := Confirm(t.Context(), finding.Report{}, exec.Command(build(t, "gcc", "-g", path)), options)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, outcome, nil)
}

func TestTheCheckAndTheBuildMayReachAFileByDifferentLinks(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Fatal(err)
	}
	direct := write(t, dir, guarded, `printf("%d\n", view[1]);`)
	linked := filepath.Join(link, filepath.Base(direct))
	for checkedAs, builtAs := range map[string]string{direct: linked, linked: direct} {
		program := exec.Command(build(t, "gcc", "-g", builtAs))
		expectVerdict(t, checked(t, checkedAs, "use-after-unmap"), program, finding.Confirmed, "after it was unmapped")
	}
}
