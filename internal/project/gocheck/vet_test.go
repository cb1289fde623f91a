package gocheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/analyzers"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

// TestMain lets the test binary serve as the tool of the go vet that a test starts.
func TestMain(m *testing.M) {
	if IsVet(os.Args[1:]) {
		Vet(analyzers.Analyzer)
	}
	os.Exit(m.Run())
}

// vet returns what go vet prints, and whether it passes.
func vet(t *testing.T, dir string, args ...string) (string, bool) {
	t.Helper()
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"vet", "-trimpath=false", "-vettool=" + tool}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

const launcher = `package app

import ("os"; "github.com/jgillich/go-opencl/cl")

func Run(c *cl.Context, q *cl.CommandQueue) {
	text, _ := os.ReadFile("fill.cl")
	program, _ := c.CreateProgramWithSource([]string{string(text)})
	program.BuildProgram(nil, "")
	kernel, _ := program.CreateKernel("fill")
	data, _ := c.CreateEmptyBuffer(cl.MemReadWrite, 64)
	defer data.Release()
	kernel.SetArgs(data)
	q.EnqueueNDRangeKernel(kernel, nil, []int{16}, nil, nil)
}
`

const contradictory = `package lib

import "github.com/jgillich/go-opencl/cl"

func Make(c *cl.Context) (*cl.MemObject, error) {
	return c.CreateEmptyBuffer(cl.MemReadOnly|cl.MemWriteOnly, 4)
}
`

func TestVetSeesAnEditOfAKernelAlone(t *testing.T) {
	t.Parallel()
	kernel := func(index string) string {
		return "__kernel void fill(__global int *v) {\n  v[" + index + "] = 0;\n}\n"
	}
	dir := testtree.New(t, map[string]string{
		"go.mod": testtree.GoMod(t), "app.go": launcher, "fill.cl": kernel("get_global_id(0)"),
		".cllint.toml": `ignore = ["unchecked-error"]`,
	})
	if out, ok := vet(t, dir, "./..."); !ok {
		t.Fatalf("the right kernel gives:\n%s", out)
	}
	testtree.Write(t, filepath.Join(dir, "fill.cl"), kernel("get_global_id(0) + 1"))
	if out, ok := vet(t, dir, "./..."); ok || !strings.Contains(out, "fill.cl:2:3: ") || !strings.Contains(out, "[kernel-bounds]") {
		t.Errorf("the wrong kernel gives:\n%s", out)
	}
}

func TestVetReportsALibraryWhateverTheOrder(t *testing.T) {
	t.Parallel()
	dir := testtree.New(t, map[string]string{
		"go.mod": testtree.GoMod(t), "lib/lib.go": contradictory,
		"top/top.go": "package top\n\nimport \"example.com/app/lib\"\n\nvar Make = lib.Make\n",
	})
	if out, ok := vet(t, dir, "./top"); !ok {
		t.Errorf("the importer alone gives:\n%s", out)
	}
	if out, ok := vet(t, dir, "./..."); ok || strings.Count(out, "[mem-flags]") != 1 {
		t.Errorf("all packages give:\n%s", out)
	}
}

func TestVetFollowsFactsThroughAPackageInBetween(t *testing.T) {
	t.Parallel()
	dir := testtree.New(t, map[string]string{
		"go.mod": testtree.GoMod(t),
		"low/low.go": `package low
import "github.com/jgillich/go-opencl/cl"
type Device struct{ Context *cl.Context }
func Make[T any](d Device, flags int) (any, error) { return d.Context.CreateEmptyBuffer(cl.MemFlag(flags), 4) }`,
		"middle/middle.go": `package middle
import "example.com/app/low"
var Device low.Device
func Make(flags int) (any, error) { return low.Make[float32](Device, flags) }`,
		"top.go": `package top
import "example.com/app/middle"
func Make() (any, error) { return middle.Make(2 | 4) }`,
	})
	if out, ok := vet(t, dir, "."); ok || !strings.Contains(out, "low.go:4:") || !strings.Contains(out, "[mem-flags]") {
		t.Errorf("got:\n%s", out)
	}
}

func TestVetFixesGoAndPlacesFindingsInCgo(t *testing.T) {
	t.Parallel()
	const swapped = `package app

import "github.com/jgillich/go-opencl/cl"

func Map(q *cl.CommandQueue, data *cl.MemObject, n int) (*cl.MappedMemObject, *cl.Event, error) {
	return q.EnqueueMapBuffer(data, true, cl.MapFlagRead, 4*n, 0, nil)
}
`
	dir := testtree.New(t, map[string]string{
		"go.mod": testtree.GoMod(t), "app.go": swapped,
		"raw/raw.go": "package raw\n\n// #define CL_TARGET_OPENCL_VERSION 120\n// #include <CL/cl.h>\nimport \"C\"\n\n" +
			"func Drain(q C.cl_command_queue) {\n\tC.clFinish(\n\t\tq)\n}\n",
	})
	if out, ok := vet(t, dir, "-fix", "."); !ok {
		t.Fatalf("-fix gives:\n%s", out)
	}
	if got, want := testtree.Read(t, filepath.Join(dir, "app.go")), strings.Replace(swapped, "4*n, 0", "0, 4*n", 1); got != want {
		t.Errorf("-fix leaves:\n%s", got)
	}
	if out, _ := vet(t, dir, "./..."); !strings.Contains(out, "raw.go:8:2: ") || strings.Contains(out, "app.go") {
		t.Errorf("got:\n%s", out)
	}
}

func TestToolIDIsStableOnlyWithoutOpenCL(t *testing.T) {
	dir := testtree.New(t, map[string]string{"go.mod": "module plain\n", "sub/plain.go": "package plain\n"})
	t.Chdir(filepath.Join(dir, "sub"))
	if first, second := toolID(), toolID(); first != second {
		t.Errorf("without OpenCL, the ids are %s and %s", first, second)
	}
	testtree.Write(t, filepath.Join(dir, "lib", "lib.go"), contradictory)
	if first, second := toolID(), toolID(); first == second {
		t.Errorf("with OpenCL, the id is %s twice", first)
	}
	t.Setenv("CLLINT_VET_CACHE", "1")
	if first, second := toolID(), toolID(); first != second {
		t.Errorf("with CLLINT_VET_CACHE, the ids are %s and %s", first, second)
	}
}
