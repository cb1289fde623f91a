package search

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

type sources map[string]string

func (p sources) compiler(t *testing.T) *Compiler {
	root := t.TempDir()
	var kernels, hosts []string
	for name, content := range p {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if filepath.Ext(name) == ".cl" {
			kernels = append(kernels, path)
		} else {
			hosts = append(hosts, path)
		}
	}
	return NewCompiler(Config{
		Reader: source.NewFiles(root, nil), Files: kernels, Hosts: func() []string { return hosts },
		Checked: func(path string) bool { return filepath.Base(path) != "near.cl" },
	})
}

// spellList gives each parameter as its class and size, such as "g4" for a global pointer to floats, and "?" for doubt.
func spellList(k *launch.Kernel) string {
	var words []string
	for _, p := range k.Params {
		word := string("?vgclispq"[p.Class])
		if p.Type.Size > 0 && p.Class <= launch.LocalPointer {
			word += fmt.Sprint(p.Type.Size)
		}
		words = append(words, word)
	}
	return "(" + strings.Join(words, " ") + ")"
}

func spellSignatures(t *testing.T, k *launch.Kernel) string {
	if k == nil {
		return ""
	}
	var all []string
	for _, signature := range k.Signatures() {
		if signature.Uncertain || !signature.Span.IsValid() || slices.ContainsFunc(signature.Params, func(p launch.Param) bool { return !p.Span.IsValid() }) {
			t.Errorf("a signature is uncertain or has no place: %+v", signature)
		}
		all = append(all, spellList(signature))
	}
	slices.Sort(all)
	return strings.Join(all, "")
}

func (p sources) check(t *testing.T, want string) {
	t.Helper()
	var got []string
	for _, d := range p.compiler(t).Definitions() {
		_, k := d.Compile()
		got = append(got, fmt.Sprintf("%s:%d %s%s", filepath.Base(d.Span.File), d.Span.Line, d.Name, spellSignatures(t, k)))
	}
	if strings.Join(got, "; ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "; "), want)
	}
}

var signatureTests = map[string]struct{ text, want string }{
	"certain":           {"kernel void k(global float *a, int n) {}", "(g4 v4)"},
	"unknown types":     {"kernel void k(global T *a, SIZE n, int m) {}", "(g ? v4)"},
	"unknown qualifier": {"kernel void k(GLOBAL float *a, global float *RESTRICT b, P(x) c) {}", "(? g4 ?)"},
	"repeated macro":    {"kernel void k(UNUSED global int *a, UNUSED long b) {}", "(g4 v8)"},
	"macro in front":    {"kernel void k(PARAMS int x) {}", ""},
	"macro behind":      {"kernel void k(int x MORE) {}", ""},
	"macro alone":       {"kernel void k(int x, MORE) {}", ""},
	"call alone":        {"kernel void k(TENSOR(a), int x) {}", ""},
	"empty default":     {"#ifndef A\n#define A\n#endif\nkernel void k(A int x) {}", ""},
	"include in list":   {"kernel void k(int x\n#include \"more.h\"\n) {}", ""},
	"default type":      {"#ifndef T\n#define T float\n#endif\nkernel void k(T x, int n) {}", "(? v4)(v4 v4)"},
	"typedefs":          {"#if A\ntypedef float T;\n#elif B\ntypedef double T;\n#endif\nkernel void k(T x, global T *p, int n) {}", "(v g v4)"},
	"struct":            {"typedef struct { int a;\n#if A\nint b;\n#endif\n} S;\ntypedef struct { long c; } R;\nkernel void k(S s, R r) {}", "(v v8)"},
	"packed struct":     {"#pragma pack(1)\nstruct S { char a; int b; };\nkernel void k(struct S s\n#if A\n, int n\n#endif\n) {}", "(v v4)(v)"},
	"if in list":        {"kernel void k(int a\n#ifdef A\n, long b\n#endif\n#ifdef B\n, char c\n#endif\n) {}", "(v4 v1)(v4 v8 v1)(v4 v8)(v4)"},
	"same condition":    {"kernel void k(\n#ifdef A\nchar a,\n#endif\nint b\n#if !defined(A)\n, long c\n#endif\n) {}", "(v1 v4)(v4 v8)"},
	"comparisons":       {"kernel void k(int a\n#if A > 2\n, long b\n#endif\n#if A > 3\n, char c\n#endif\n) {}", "(v4 v8 v1)(v4 v8)(v4)"},
	"two heads":         {"#if A\nkernel void k(int a)\n#else\nkernel void k(long a)\n#endif\n{}", "(v4)(v8)"},
	"two tails":         {"kernel void k(int a,\n#if A\nchar b) {\n#else\nlong b) {\n#endif\n}", "(v4 v1)(v4 v8)"},
	"two definitions":   {"#if A\nkernel void k(int a) {}\n#else\nkernel void k(long a) {}\n#endif", "(v4)(v8)"},
	"list macro":        {"#ifdef A\n#define MORE global int *e,\n#else\n#define MORE\n#endif\nkernel void k(MORE long n) {}", "(g4 v8)(v8)"},
	"derived switch":    {"#if A || B\n#define C 1\n#else\n#define C 0\n#endif\nkernel void k(int a\n#if C\n, long b\n#endif\n) {}", "(v4 v8)(v4)"},
	"redefined later":   {"#if A\n#define T int\n#else\n#define T long\n#endif\nkernel void k(T a) {}\n#undef T\n#define T char", "(v4)(v8)"},
	"device macro":      {"kernel void k(\n#ifdef cl_khr_fp16\nshort a\n#else\nint a\n#endif\n) {}", "(v2)(v4)"},
	"body is ignored":   {"#if A\nchannel int c;\nkernel __attribute__((task)) void k(int a) { @ }\n#endif", "(v4)"},
	"too many":          {"kernel void k(int a" + numbered("\n#ifdef A%[1]d\n, int a%[1]d\n#endif", 7) + "\n) {}", ""},
	"many type macros": {
		numbered("#if A%[1]d\n#define T%[1]d int\n#else\n#define T%[1]d long\n#endif\n", 7) + "kernel void k(" + numbered("T%[1]d a%[1]d, ", 7) + "int n) {}",
		"(v v v v v v v v4)",
	},
	"other conditions": {numbered("#if A%[1]d\n#define B%[1]d\n#endif\n", 40) + "#if A\nkernel void k(int a) {}\n#endif", "(v4)"},
}

func numbered(format string, n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i)
	}
	return text
}

func TestSignatures(t *testing.T) {
	for name, test := range signatureTests {
		t.Run(name, func(t *testing.T) {
			definitions := sources{"k.cl": test.text}.compiler(t).Definitions()
			if len(definitions) == 0 {
				t.Fatal("no definition")
			}
			for _, d := range definitions {
				if _, k := d.Compile(); spellSignatures(t, k) != test.want {
					t.Errorf("got %s, want %s", spellSignatures(t, k), test.want)
				}
			}
		})
	}
}

// The compiler, given all options, is the reference.
func TestEachBuildHasAListedSignature(t *testing.T) {
	compared := 0
	for name, test := range signatureTests {
		c := sources{"k.cl": test.text}.compiler(t)
		_, k := c.Definitions()[0].Compile()
		if test.want == "" {
			continue
		}
		for _, options := range []string{"", "-DA", "-DB", "-DA -DB", "-DA=0", "-DA=3", "-DA=4", "-DA1 -DA5", "-DT=short -DSIZE=long"} {
			m := c.Compile(clc.Program{Source: source.FileText("/k.cl", test.text), Options: options})
			if !m.Complete() || len(m.Kernels()) == 0 || len(m.(*Module).Findings) > 0 {
				continue
			}
			compared++
			fits := func(listed, built launch.Param) bool {
				return listed.Class == launch.UnknownClass || listed.Class == built.Class && (listed.Type.Size == 0 || listed.Type.Size == built.Type.Size)
			}
			if !slices.ContainsFunc(k.Signatures(), func(s *launch.Kernel) bool { return slices.EqualFunc(s.Params, m.Kernels()[0].Params, fits) }) {
				t.Errorf("%s: with %q it is %s, which is not listed", name, options, spellList(m.Kernels()[0]))
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d builds compiled", compared)
	}
}

func TestSignaturesOfBuiltPrograms(t *testing.T) {
	const text = "kernel void k(T a\n#ifdef A\n, long b\n#endif\n#if B > 1\n, char c\n#endif\n) {}"
	for _, test := range []struct{ text, options, want string }{
		{text, "-DT=int -DA", "(v4 v8)"},
		{text, "-DT=int -DA " + source.Hole, "(v4 v8 v1)(v4 v8)"},
		{text, "-DT=" + source.Hole + " -DA -DB=0", "(? v8)"},
		{source.Hole + "\n" + text, "-DT=int -DB=2", "(v4 v1)(v4 v8 v1)"},
		{"kernel void k(int a" + source.Hole + ") {}", "", ""},
	} {
		kernels := NewCompiler(Config{}).Compile(clc.Program{Source: source.FileText("/k.cl", test.text), Options: test.options}).Kernels()
		got := ""
		if len(kernels) > 0 {
			got = spellSignatures(t, kernels[0])
		}
		if got != test.want {
			t.Errorf("%q with %q: got %s, want %s", test.text, test.options, got, test.want)
		}
	}
}

func TestDefinitionsInKernelFiles(t *testing.T) {
	for name, test := range map[string]struct {
		sources
		want string
	}{
		"comments and declarations": {sources{"a.cl": "// kernel void a(int x) {}\n/* kernel void b() {} */\nkernel void c(int x);\nvoid kernel d(void) {}"}, "a.cl:4 d()"},
		"if 0":                      {sources{"a.cl": "#if 0\nkernel void a(int x) {}\nkernel void b(int x) {}\n#endif\nkernel void a(long x) {}"}, "a.cl:3 b(v4); a.cl:5 a(v8)"},
		"attribute":                 {sources{"a.cl": "kernel void __attribute__((reqd_work_group_size(N, 1, 1)))\na(int x) {}"}, "a.cl:2 a(v4)"},
		"raw string":                {sources{"a.cl": "R\"(\nkernel void a(int x) {}\n)\""}, "a.cl:2 a(v4)"},
		"quoted lines":              {sources{"a.cl": "\"kernel void a(\"\n\"int x) {}\""}, "a.cl:1 a(v4)"},
		"stringified":               {sources{"a.cl": "TEXT(\n\\n#define T long\\n\nkernel void a(T x) {}\n)"}, "a.cl:3 a(v8)"},
		"pasted names": {
			sources{"a.cl": "#define MAKE(T) kernel void fill_##T(T x) { x; }\nMAKE(int)\n#if A\nMAKE(long)\n#endif"},
			"a.cl:2 fill_int(v4); a.cl:4 fill_long(v8)",
		},
		"template": {
			sources{"t.cl": "kernel void NAME(T x) {}", "a.cl": "#define NAME a\n#define T int\n#include \"t.cl\"\n#undef NAME\n#undef T\n#define NAME b\n#define T long\n#include \"t.cl\""},
			"t.cl:1 a(v4); t.cl:1 b(v8)",
		},
		"includer's types": {sources{"t.cl": "kernel void a(T x) {}", "a.cl": "typedef long T;\n#include \"t.cl\""}, "t.cl:1 a(v8)"},
		"head from a header": {
			sources{
				"inc/head.h": "#ifndef HEAD_H\n#define HEAD_H\n#ifdef __CUDACC__\n#define ENTRY __global__\n#else\n#define ENTRY __kernel\n#endif\n#define ARGS(T) global T *p, int n\n#endif",
				"a.cl":       "#ifdef STATIC\n#include QUOTE(ROOT/head.h)\n#endif\nENTRY void a(ARGS(long)) {}",
			},
			"a.cl:4 a(g8 v4)",
		},
		"fragment": {
			sources{"base.cl": "#define ENTRY(n) kernel void\n#define P(T) global T *\ntypedef uint word;", "a.cl": "ENTRY(64) a(P(int) p, word w) {}"},
			"a.cl:1 a(g4 v)",
		},
		"another file's list":    {sources{"b.cl": "#define ARGS int x, long y\nkernel void b(ARGS) {}", "a.cl": "kernel void a(ARGS) {}"}, "a.cl:1 a(v4 v8); b.cl:2 b(v4 v8)"},
		"another program's type": {sources{"b.cl": "#define T int\nkernel void b(T x) {}", "a.cl": "kernel void a(T x) {}"}, "a.cl:1 a(?); b.cl:2 b(v4)"},
		"generated copy":         {sources{"a.cl": "kernel void k(long x) {}", "a_cl.h": `const char *s = "kernel void k(int x) {}";`}, "a.cl:1 k(v8)"},
		"a host's own version": {
			sources{"a.cl": "kernel void k(long x) {}", "a.c": `const char *s = "kernel void k(int x) {}"; void f() { clFinish(0); }`},
			"a.c:1 k(v4); a.cl:1 k(v8)",
		},
	} {
		t.Run(name, func(t *testing.T) { test.check(t, test.want) })
	}
}

var hostTests = map[string]struct{ file, text, want string }{
	"adjacent":     {"h.c", "char *s = \"__kernel \\n\"\n\"void a(int x,\"\n\"long y) {}\";", "h.c:2 a(v4 v8)"},
	"list":         {"h.c", "char *s[] = {\"typedef long T;\",\n\"kernel void a(T x)\", \"{}\"};", "h.c:2 a(v8)"},
	"continued":    {"h.c", "char *s = \"\\\nkernel void a(\\\nint x) {}\";", "h.c:2 a(v4)"},
	"raw":          {"h.cpp", "auto s = R\"cl(\n// kernel void b() {}\nkernel void a(int x) {}\n)cl\";", "h.cpp:3 a(v4)"},
	"define":       {"h.h", "#define S \"kernel void a(\" \\\n \"int x) {}\"\n#define R \"kernel void b(long x) {}\"", "h.h:1 a(v4); h.h:3 b(v8)"},
	"appended":     {"h.cpp", "void f() { s += \"kernel void a(int x,\";\ns += \"global \" + type + \" *y) {}\"; }", "h.cpp:1 a(v4 g)"},
	"streamed":     {"h.cpp", "void f() { s << \"kernel void a(int x,\" << std::endl;\ns << \"long y) {}\"; }", "h.cpp:1 a(v4 v8)"},
	"maybe added":  {"h.cpp", "void f() { s += \"kernel void a(int x\";\nif (b) s += \", int y\";\ns += \") {}\"; }", "h.cpp:1 a"},
	"computed":     {"h.cpp", `auto s = "kernel void a(int x" + more + ") {}", r = "kernel void b_" + name + "(int x) {}";`, "h.cpp:1 a"},
	"format":       {"h.c", `void f() { sprintf(s, "kernel void a(global %s *p, int n) {} kernel void %s() {}", t, n); }`, "h.c:1 a(g v4)"},
	"host's if":    {"h.c", "char *s =\n#ifdef D\n\"typedef double T;\"\n#else\n\"typedef float T;\"\n#endif\n\"kernel void a(T x\"\n#if E\n\", int y\"\n#endif\n\") {}\";", "h.c:7 a(v v4)(v)"},
	"host's ?:":    {"h.cpp", `auto s = string(b ? "#define A\n" : "") + "\nkernel void a(int x\n#ifdef A\n, int y\n#endif\n) {}";`, "h.cpp:1 a(v4 v4)(v4)"},
	"closed ?:":    {"h.c", `char *s = DEFINE(M, (a ? b : c)) "typedef long T; kernel void a(T x) {}";`, "h.c:1 a(v8)"},
	"unseen else":  {"h.c", "char *s = IF(D) S(typedef double T;) ELSE() S(typedef float T;) END()\nS(kernel void a(T x) {});", "h.c:2 a(v)"},
	"stringified":  {"h.c", "char *s = S(\\n#define T long\\n\nkernel void a(T x) { f(1, 2); });", "h.c:2 a(v8)"},
	"in pieces":    {"h.cpp", "string f() { return R(kernel void a)+\"(\"+R(int x // )\n)+\"#ifdef B\"+R(, long y)+\"#endif\"+R()+\") {\"+R(}); }", "h.cpp:1 a(v4 v8)(v4)"},
	"macro":        {"h.h", "#define TEXT typedef long T; \\n \\\nkernel void a(T x) {}", "h.h:2 a(v8)"},
	"header":       {"h.h", "__kernel void a(int x) {}", "h.h:1 a(v4)"},
	"not a kernel": {"h.c", "// \"kernel void a() {}\"\nchar *s = \"kernel void b(device float *p [[buffer(0)]]) {}\", *r = \"__kernel void\";", ""},
	"go":           {"h.go", "package p\nconst s = `\nkernel void a(int x,` + \"\\tlong y) {}\"\nvar r = \"kernel void b(\" + more + \") {}\"", "h.go:3 a(v4 v8); h.go:4 b"},
}

func TestDefinitionsInHosts(t *testing.T) {
	for name, test := range hostTests {
		t.Run(name, func(t *testing.T) { sources{test.file: test.text}.check(t, test.want) })
	}
}

func TestDefinitionPlacesAndModules(t *testing.T) {
	definitions := sources{
		"h.c":     "#ifndef H\nchar *s = \"\\tkernel void a(int x) {}\";\n#endif",
		"near.cl": "#ifdef B\nkernel void b(int x) {}\n#endif",
	}.compiler(t).Definitions()
	var got []string
	for _, d := range definitions {
		m, k := d.Compile()
		got = append(got, fmt.Sprint(d.Span.Col, d.Span.EndCol, k.Params[0].Span.Col, k.Span == d.Span, d.Checked, m != nil))
	}
	if want := []string{"26 27 28 true true true", "13 14 15 true false false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzDefinitions(f *testing.F) {
	for _, test := range signatureTests {
		f.Add(test.text)
	}
	for _, test := range hostTests {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := source.NewFiles("/none", map[string]string{"/none/k.cl": text, "/none/h.c": text, "/none/h.go": text})
		hosts := func() []string { return []string{"/none/h.c", "/none/h.go"} }
		for _, d := range NewCompiler(Config{Reader: files, Files: []string{"/none/k.cl"}, Hosts: hosts}).Definitions() {
			if _, k := d.Compile(); k != nil && slices.ContainsFunc(k.Signatures(), func(s *launch.Kernel) bool { return s.Uncertain || s.Name != d.Name }) {
				t.Errorf("a signature of %s is uncertain or another kernel's", d.Name)
			}
		}
	})
}
