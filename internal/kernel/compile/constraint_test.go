package compile

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

func TestNoNameOfClangsHeaderIsCalledMisspelt(t *testing.T) {
	dir, _ := clang(t, "", "-print-resource-dir")
	header, err := os.ReadFile(strings.TrimSpace(dir) + "/include/opencl-c.h")
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"__builtin_amdgcn_readlane", "qcom_get_physical_sub_group_id", "img_swap_x", "async_work_group_copy_2D2D", "_cl_sqrt"}
	for _, match := range regexp.MustCompile(`(?m)^\w.* __ovld (?:__\w+ )*(\w+)\(`).FindAllSubmatch(header, -1) {
		names = append(names, string(match[1]))
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(names) < 1000 {
		t.Fatalf("the header has only %d names", len(names))
	}
	for _, name := range names {
		if got := remarks(build("void f() { "+name+"(); }", "-cl-std=CL2.0")); strings.Contains(got, "not declared") {
			t.Error(got)
		}
	}
}

func TestAWordThatIsNoOptionIsNotHeldAgainstTheKernel(t *testing.T) {
	const text = "kernel void k(global float *g) { g[N] = pow(g[0], 2.0) + work_group_reduce_add(1); }"
	for options, want := range map[string]int{
		"-DN=1": 2,
		"N=1 -cl-std=CL2.1 -cl-single-precision-constant":  0,
		"-DN=1 cl-std=CL2.0 -cl-single-precision-constant": 0,
		"-DN=1 -cl-std=CL1.3 -cl-single-precision":         0,
		"M=1 -cl-std=CL2.0 -cl-single-precision-constant":  1,
	} {
		if result := build(text, options); len(result.Findings) != want {
			t.Errorf("%s gives %q", options, remarks(result))
		}
	}
}

func TestADoubleLiteralIsAGuessUnlessTheOptionsAreKnown(t *testing.T) {
	const text = "kernel void k(global float *g) { g[0] = clamp(g[0], 0.0, M_PI); }"
	known, alone := build(text, "").Findings[0], File("/k.cl", text, "", nil).Findings[0]
	if !known.Assumptions.Empty() || !alone.Assumptions.Has(evidence.KernelOptions) {
		t.Errorf("it assumes %v with its options, and %v alone", known.Assumptions.All(), alone.Assumptions.All())
	}
	if edits := known.Fixes[0].Edits; len(edits) != 2 || edits[0].Text != "0.0f" || edits[1].Text != "M_PI_F" {
		t.Errorf("the fix is %v", edits)
	}
}

func TestAFailedBuildSaysNothingOfWhatCompilersTolerate(t *testing.T) {
	const text = "kernel void k() { int a[1] = {1, 2}; }\n"
	if result := build(text, ""); result.Masked(result.Findings[0]) {
		t.Error("a lone finding is masked")
	}
	if result := build(text+"kernel void other(bool b) {}", ""); !result.Masked(result.Findings[0]) || result.Masked(result.Findings[1]) {
		t.Errorf("only the first is masked of\n%s", remarks(result))
	}
}

func TestADriverHasTheLastWordOnConstraints(t *testing.T) {
	const text = "kernel void k(global int *p, uint n) { p[0] = min(p[0], n) + ctz(n) + as_int(2.0f); { int a[1] = {1, 2}; } }"
	built := AsBuilt(program(text, ""), Driver{Folder: func(clc.Program) (string, source.Reader) { return "/", nil }})
	if built.Inexact != "" || built.Unit.Kernel("k").Broken {
		t.Errorf("it is not exact: %s", built.Inexact)
	}
}
