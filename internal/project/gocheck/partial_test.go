package gocheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/rules"
)

const plainMod = "module example.com/app\ngo 1.26\n"

// elements is a cgo file with one fault: a number of elements stands for bytes.
const elements = `package app

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

import "unsafe"

func Upload(q C.cl_command_queue, m C.cl_mem, data []float32) C.cl_int {
	return C.clEnqueueWriteBuffer(q, m, C.CL_TRUE, 0,
		C.size_t(len(data)), unsafe.Pointer(&data[0]), 0, nil, nil)
}
`

var (
	bytesInstead = strings.Replace(elements, "len(data)", "4*len(data)", 1)
	suppressed   = strings.Replace(elements, "\treturn", "\t//cllint:ignore size-unit\n\treturn", 1)
)

func TestWhatDoesNotBuildCostsOnlyWhatDependsOnIt(t *testing.T) {
	const window = "// #include <absent/window.h>\nimport \"C\"\nfunc Show() { C.show() }\n"
	for _, test := range []struct {
		name  string
		files map[string]string
		want  string
	}{
		{"a test imports a missing module", map[string]string{
			"go.mod": plainMod, "app.go": elements,
			"app_test.go": "package app\nimport (\"testing\"; \"example.com/absent/assert\")\nfunc TestX(t *testing.T) { assert.True(t) }\n",
		}, "app.go size-unit, app_test.go gap"},
		{"one test does not compile", map[string]string{
			"go.mod": testtree.GoMod(t), "a_test.go": "package lib\nfunc helper() { gone() }\n", "b_test.go": contradictory, "c_test.go": "package lib\nfunc {",
			"lib.go": "package lib\n",
		}, "b_test.go mem-flags, a_test.go gap, c_test.go gap"},
		{"no go.mod, and the header of macOS", map[string]string{
			"app.go": strings.Replace(elements, "CL/cl.h", "OpenCL/opencl.h", 1),
		}, "app.go size-unit"},
		{"a name that only the header of macOS has", map[string]string{
			"app.go": strings.Replace(elements, "CL/cl.h", "OpenCL/opencl.h", 1) + "func Log() { C.clLogMessagesToStdoutAPPLE(nil, nil, 0, nil); C.gcl_free(nil) }\n",
		}, "app.go size-unit, app.go gap"},
		{"pkg-config finds nothing", map[string]string{
			"go.mod": plainMod, "app.go": strings.Replace(elements, "// #define", "// #cgo pkg-config: absent-library\n// #define", 1),
		}, "app.go size-unit"},
		{"no go.mod, and packages that import each other", map[string]string{
			"gpu/gpu.go": elements,
			"main.go":    "package main\nimport (gpu \"github.com/someone/tool/gpu\"; \"github.com/other/flags\")\nfunc main() { flags.Parse() }\nvar _ = gpu.Upload\n",
		}, "gpu.go size-unit, main.go gap"},
		{"a missing header in the package", map[string]string{
			"go.mod": plainMod, "app.go": elements, "window.go": "package app\n" + window + "func Twice() { Show(); Show() }\n",
		}, "app.go size-unit, window.go gap"},
		{"a missing header in an import", map[string]string{
			"go.mod": plainMod + "require example.com/ui v0.0.0\nreplace example.com/ui => ./_ui\n", "app.go": elements,
			"show.go": "package app\nimport \"example.com/ui\"\nfunc Show() { ui.Show() }\n", "_ui/go.mod": "module example.com/ui\n", "_ui/ui.go": "package ui\n" + window,
		}, "app.go size-unit, show.go gap"},
		{"a binding whose OpenCL code needs a tag", map[string]string{
			"go.mod": plainMod + "require example.com/fast v0.0.0\nreplace example.com/fast => ./_fast\n", "app.go": bytesInstead,
			"use.go": "package app\nimport _ \"example.com/fast\"\n", "_fast/go.mod": "module example.com/fast\n",
			"_fast/stub.go": "package app\n", "_fast/gpu.go": "//go:build gpu\n\n" + elements,
		}, "use.go gap"},
		{"a broken package that has nothing to do with OpenCL", map[string]string{
			"go.mod": plainMod, "app.go": elements, "tool/tool.go": "package tool\nvar _ int = \"\"\n",
		}, "app.go size-unit"},
		{"a comment in an excluded file is not unused", map[string]string{
			"go.mod": plainMod, "app.go": bytesInstead, "gpu.go": "//go:build gpu\n\n" + suppressed,
		}, "gpu.go gap"},
		{"nor is one in a broken package", map[string]string{
			"go.mod": plainMod, "app.go": suppressed + "var _ int = \"\"\n",
		}, "app.go gap, failure"},
		{"one in an analysed file is", map[string]string{
			"go.mod": plainMod, "app.go": strings.Replace(suppressed, "len(data)", "4*len(data)", 1),
		}, "app.go unused-suppression"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result := check(t, testtree.New(t, test.files))
			if got := summary(result); got != test.want {
				t.Errorf("got %q, want %q; gaps: %v; failures: %v", got, test.want, result.Coverage.Gaps, result.Failures)
			}
		})
	}
}

func TestWithoutCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	if got := summary(check(t, testtree.New(t, map[string]string{"go.mod": plainMod, "app.go": suppressed}))); got != "app.go gap, failure" {
		t.Errorf("got %q", got)
	}
}

func TestStandInsServeAsTheHeaders(t *testing.T) {
	const fixture = "../../../testdata/rules/golang/cgo"
	want := summary(check(t, fixture))
	dir, err := writeStandIns(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("CGO_CPPFLAGS", "-I "+dir) // ahead of this machine's headers
	if got := summary(check(t, fixture)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAVendoredBindingThatIsExcluded(t *testing.T) {
	t.Parallel()
	library, err := filepath.Abs("../../../testdata/go-library")
	if err != nil {
		t.Fatal(err)
	}
	dir := testtree.New(t, map[string]string{
		"go.mod":       plainMod + "require example.com/library v0.0.0\nreplace example.com/library => " + library + "\n",
		".cllint.toml": `exclude = ["vendor"]`,
		"app.go": `package app
import "example.com/library/gpu"
func Run(d *gpu.Device) {
	if b, err := d.Alloc(4); err == nil {
		d.Fill(b, 0, 8)
	}
}`,
	})
	vendor := exec.CommandContext(t.Context(), "go", "mod", "vendor")
	if vendor.Dir, vendor.Stderr = dir, os.Stderr; vendor.Run() != nil {
		t.Fatal("go mod vendor fails")
	}
	settings, err := config.Find(dir, rules.IDs())
	if err != nil {
		t.Fatal(err)
	}
	result, err := pipeline.Check(t.Context(), []string{dir}, pipeline.Options{Config: settings, LoadGo: Loader(nil)})
	if err != nil {
		t.Fatal(err)
	}
	if got := summary(result); got != "app.go buffer-range, app.go unchecked-error" || result.Coverage.CallsAnalysed != 2 {
		t.Errorf("got %q, with %+v", got, result.Coverage)
	}
	agree(t, dir, result)
}

func TestOpenCLThatIsLoadedAtRunTimeIsAGap(t *testing.T) {
	t.Parallel()
	const goMod = plainMod + "require example.com/purego v0.0.0\nreplace example.com/purego => ./_purego\n" +
		"require example.com/gpu v0.0.0\nreplace example.com/gpu => ./_gpu\n"
	loads := func(name, function string) string {
		return "package " + name + "\nimport \"example.com/purego\"\nvar F func()\nfunc init() { purego.RegisterLibFunc(&F, 0, \"" + function + "\") }\n"
	}
	result := check(t, testtree.New(t, map[string]string{
		"go.mod":         goMod,
		"_purego/go.mod": "module example.com/purego\n", "_purego/purego.go": "package purego\nfunc RegisterLibFunc(interface{}, uintptr, string) {}\n",
		"_gpu/go.mod": "module example.com/gpu\n", "_gpu/gpu.go": loads("gpu", "clFinish"),
		"direct/direct.go":   loads("direct", "clFlush"),
		"other/other.go":     loads("other", "puts"),
		"through/through.go": "package through\nimport \"example.com/gpu\"\nfunc Run() { gpu.F() }\n",
		"win/win_windows.go": "package win\nimport \"syscall\"\nvar dll = syscall.NewLazyDLL(\"OpenCL.dll\")\n",
	}))
	var files []string
	for _, gap := range result.Coverage.Gaps {
		if strings.Contains(gap.Reason, "'cllint run'") {
			files = append(files, filepath.Base(gap.Span.File))
		}
	}
	if got := strings.Join(files, " "); got != "direct.go through.go win_windows.go" {
		t.Errorf("got gaps in %q: %v %v", got, result.Coverage.Gaps, result.Failures)
	}
}
