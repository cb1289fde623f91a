package compile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

func program(text, options string) clc.Program {
	return clc.Program{Source: source.FileText("/k.cl", text), Options: options, From: "/main.c"}
}

func build(text, options string) *Result { return Program(program(text, options), nil) }

// remarks returns the findings and gaps, a line for each.
func remarks(r *Result) string {
	var out strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&out, "%s: %s: %s; %s\n", f.Span, f.Severity, f.Message, f.Help)
	}
	for _, gap := range r.Gaps {
		fmt.Fprintf(&out, "%s: gap: %s\n", gap.Span, gap.Reason)
	}
	return out.String()
}

func TestUnknownNameIsAnErrorOnlyIfAllIsKnown(t *testing.T) {
	const text = "kernel void k(global int *out) { out[0] = WIDTH; }"
	for _, test := range []struct {
		name   string
		result *Result
		want   string
	}{
		{"all known", build(text, "-w"), "/k.cl:1:43: error"},
		{"defined", build(text, `-D WIDTH="(1 + 2)"`), ""},
		{"alone", File("/k.cl", text, "", nil), "gap"},
		{"unknown options", build(text, source.Hole), "gap"},
		{"unknown value", build(text, "-DWIDTH="+source.Hole), "gap: kernel code is analysed in part: it uses the value of 'WIDTH'"},
		{"unknown prelude", build(source.Hole+"\n"+text, ""), "gap"},
		{"missing header", build("#include \"sizes.h\"\n"+text, ""), "gap"},
		{"defined for some device", build("#ifdef cl_amd_printf\n#define WIDTH 1\n#endif\n"+text, ""), "gap"},
		{"a vendor's function", build(strings.Replace(text, "WIDTH", "amd_bfe(1, 2, 3)", 1), ""), "gap"},
	} {
		got := remarks(test.result)
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || strings.Contains(got, "error") != strings.Contains(test.want, "error") {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestAFileAloneDrawsNoErrorThatAHostCouldMend(t *testing.T) {
	for _, text := range []string{
		"kernel void k(global float *g) { float *p = g; }",
		"int counter; kernel void k() {}",
		"kernel void k(GLOBAL float *g, IMAGE_OUT image2d_t o) { write_imagef(o, (int2)(0), (float4)(0)); }",
		"KERNEL void k() { local int tile[4]; }",
		"kernel void k(global @TYPE@ *g) { g[0] = 1 }",
		"kernel void k(global float *g) { g[%d] = 1; }",
		"kernel void k(global float *g) { UNROLL for (;;) {} FOR_ALL(i) { g[i] = 0; break; } }",
		"#ifdef WIDE\ntypedef float4 real;\n#else\ntypedef float real;\n#endif\nkernel void k(global real *g) { g[0].x = 1; }",
		"#ifndef N\n#error define N\n#endif\nkernel void k() {}",
		"#if WIDE\n#define AS global\n#else\n#define AS\n#endif\nkernel void k(AS float *g) {}",
		"template <class T> T f(T x) { return x; }\nkernel void k(bool b) {}",
		"(defun square (x) (* x x)) ; Lisp has the same extension",
	} {
		if result := File("/k.cl", text, "", nil); len(result.Findings) > 0 {
			t.Errorf("%s\ngives %s", text, remarks(result))
		}
	}
}

func TestSignatures(t *testing.T) {
	result := build(`typedef struct { char c; float3 p; } item;
		__attribute__((reqd_work_group_size(N, 2, 1)))
		kernel void k(global const item *items, local int scratch[], constant half *c, write_only image2d_t o, sampler_t s, long3 n) {
			local double sums[N][2];
		}`, "-DN=8")
	k := result.Kernels[0]
	var got []string
	for _, p := range k.Params {
		got = append(got, fmt.Sprint(p.Name, " ", p.Class, " ", p.Type.Size))
	}
	want := fmt.Sprintf("[items %d 32 scratch %d 4 c %d 2 o %d 0 s %d 0 n %d 32]",
		launch.GlobalPointer, launch.LocalPointer, launch.ConstantPointer, launch.Image, launch.Sampler, launch.ByValue)
	if fmt.Sprint(got) != want || k.RequiredGroup != [3]int64{8, 2, 1} || k.Uncertain || !result.Unit.Complete {
		t.Errorf("got %v of %+v, want %s", got, k, want)
	}
	if needs := k.Needs(); needs.LocalBytes != 128 || len(needs.Extensions) != 2 || needs.Extensions[1].Extension != "cl_khr_fp64" {
		t.Errorf("needs %+v", needs)
	}
}

func TestSignatureIsUncertainIfUnseenMacrosShapeIt(t *testing.T) {
	for text, want := range map[string]bool{
		"kernel void k(int a\n#ifdef EXTRA\n, int b\n#endif\n) {}":                                          true,
		"#ifdef DOUBLE\ntypedef double real;\n#else\ntypedef float real;\n#endif\nkernel void k(real a) {}": true,
		"#ifndef T\n#define T float\n#endif\ntypedef struct { T x; } s;\nkernel void k(s a) {}":             true,
		"kernel void k(int a, MORE) {}":                               true,
		"kernel void k(int a, ARGS(b)) {}":                            true,
		"#ifndef K_CL\n#define K_CL\nkernel void k(int a) {}\n#endif": false,
		"kernel void k(int a) {\n#ifdef EXTRA\na++;\n#endif\n}":       false,
		"kernel void k(global T *a) {}":                               false,
	} {
		if kernels := File("/k.cl", text, "", nil).Kernels; len(kernels) != 1 || kernels[0].Uncertain != want {
			t.Errorf("%s\ngives %+v, want Uncertain %v", text, kernels, want)
		}
	}
}

func TestLinkedProgramsShareFunctions(t *testing.T) {
	main := program("int twice(int);\nkernel void k(global int *p) { *p = twice(*p); }", "")
	if got := remarks(Program(main, nil)); !strings.Contains(got, "never defined") {
		t.Errorf("without its library it gives %q", got)
	}
	main.Linked = []clc.Program{program("#include \"factor.h\"\nint twice(int x) { return FACTOR * x; }", "")}
	main.Linked[0].Headers = map[string]source.Text{"factor.h": source.FileText("/factor.h", "#define FACTOR 2\n")}
	result := Program(main, nil)
	if funcs := tree.Reachable(result.Unit.Kernel("k")); remarks(result) != "" || len(funcs) != 2 || funcs[1].Body == nil {
		t.Errorf("with it, it gives %q and %d functions", remarks(result), len(funcs))
	}
}

func TestHeadersAreFoundThroughRelativePaths(t *testing.T) {
	dir := t.TempDir()
	header := filepath.Join(dir, "include", "sizes.h")
	if err := os.Mkdir(filepath.Dir(header), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(header, []byte("#define N 4\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	p := clc.Program{Source: source.Text{Bytes: "#include <sizes.h>\nconstant int n = N;\x00"}, Options: "-I ./include", From: filepath.Join(dir, "main.c")}
	if result := Program(p, source.NewFiles(dir, nil)); remarks(result) != "" || len(result.Files) != 1 || result.Files[0] != header {
		t.Errorf("got %q from %v", remarks(result), result.Files)
	}
}

func TestRawStringWrapperIsReadThrough(t *testing.T) {
	result := File("/k.opencl", "// licence\nR\"cl(\nkernel void a() {}\n)cl\"\nR\"(kernel void b(bool x) {})\"\n", "", nil)
	if got := remarks(result); len(result.Kernels) != 2 || !strings.HasPrefix(got, "/k.opencl:5:18: error") {
		t.Errorf("got %d kernels and %q", len(result.Kernels), got)
	}
}

func FuzzProgram(f *testing.F) {
	for _, test := range rejected {
		f.Add(test.bad)
	}
	f.Add("struct s { struct s a[2]; int b; } x = {1, .a[0].b = 2}; const int c = c; int z[] = {[1 ... 2] = 1, {}};")
	f.Fuzz(checkAnyText)
}

func TestDamagedProgramsAreReported(t *testing.T) {
	text, err := os.ReadFile("testdata/language.cl")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`\w+|\s+|.`).FindAllString(string(text), -1)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		damaged := slices.Clone(words)
		for range 1 + random.IntN(12) {
			damaged[random.IntN(len(words))] = words[random.IntN(len(words))]
		}
		checkAnyText(t, strings.Join(damaged, ""))
	}
}

// checkAnyText checks what holds for every input: findings have a place, and what was not understood is said.
func checkAnyText(t *testing.T, text string) {
	for _, result := range []*Result{build(text, ""), File("/k.cl", text, "", nil)} {
		new(tree.Printer).TranslationUnit(result.Unit)
		for _, finding := range result.Findings {
			if !finding.Span.IsValid() {
				t.Errorf("%q has no place", finding.Message)
			}
		}
		for _, f := range result.Unit.Funcs {
			if f.Broken && remarks(result) == "" {
				t.Fatalf("nothing says that %s is not understood in\n%s", f.Name, text)
			}
		}
	}
}

func TestHostHeaderInAKernel(t *testing.T) {
	const text = "#include <math.h>\nkernel void k() {}"
	if got := remarks(build(text, "")); !strings.Contains(got, "warning: the kernel includes 'math.h'") {
		t.Errorf("got %q", got)
	}
	if result := build(text, "-I compat"); len(result.Findings) > 0 {
		t.Errorf("with an include path it gives %q", remarks(result))
	}
}

func TestCodeThatCannotBeTypedIsAGap(t *testing.T) {
	if got := remarks(build("void f() {}\nkernel void k(global int *p) { *p = *p ?: 1; }", "")); !strings.Contains(got, "/k.cl:2:37: gap") {
		t.Errorf("got %q", got)
	}
}

func TestAskingForTheLanguageLeavesNoDoubt(t *testing.T) {
	for condition, want := range map[string]bool{
		"#ifdef __OPENCL_VERSION__":                                  false,
		"#if defined(__OPENCL_C_VERSION__) && !defined(__cplusplus)": false,
		"#if __OPENCL_VERSION__ >= 120":                              true,
	} {
		result := build(condition+"\ntypedef float real;\n#else\ntypedef double real;\n#endif\nkernel void k(real x) {}", "")
		if got := result.Kernels[0].Uncertain; got != want {
			t.Errorf("%s: uncertain is %v", condition, got)
		}
	}
}

func TestKernelInsideKernelKeepsItsOwnParameters(t *testing.T) {
	kernels := build("kernel void outer(global int *a, image2d_t b) { kernel void inner() {} }", "").Kernels
	if len(kernels) == 0 || kernels[0].Params[1].Image.Type != "image2d_t" {
		t.Errorf("got %+v", kernels)
	}
}
