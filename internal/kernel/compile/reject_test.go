package compile

import (
	"strings"
	"testing"
)

// inKernel puts statements into a kernel that has something of everything.
func inKernel(body string) string {
	return "struct pair { int a, b; };\nvoid takes(float *p) {}\n" +
		"kernel void k(global float *g, constant int *c, local int *l, global const int *in, image2d_t picture, int n, float4 v) {\n" + body + "\n}"
}

var rejected = []struct{ bad, good, message string }{
	{"kernel int k() { return 1; }", "kernel void k() {}", "must return void"},
	{"static kernel void k() {}", "static void f() {}", "cannot be static"},
	{"kernel void main() {}", "kernel void mainly() {}", "called 'main'"},
	{"kernel void k(float *p) {}", "void f(float *p) {}", "'p' must point to __global"},
	{"kernel void k(size_t n) {}", "kernel void k(global size_t *n) {}", "cannot take 'n' as size_t"},
	{"typedef bool flag; kernel void k(flag on) {}", "void f(bool on) {}", "cannot take 'on' as bool"},
	{"typedef struct { bool on; } s; kernel void k(s x) {}", "typedef struct { bool on; } s; kernel void k(global s *x) {}", "s holds a bool"},
	{"kernel void k(global float *global *rows) {}", "void f(global float **rows) {}", "pointer to a pointer"},
	{"kernel void k(global int n) {}", "kernel void k(private int n) {}", "passed by value"},
	{"int total;", "constant int total = 0;", "needs it in __constant"},
	{"constant int total;", "const sampler_t s = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP;", "needs an initialiser"},
	{"void f() { local int x; }", "void f() { local int *x; }", "which is not a kernel"},
	{"struct s { int on : 1; };", "struct s { int on; };", "bit-fields"},
	{"void f(int (*g)(int)) {}", "void f(int (*g)[2]) {}", "pointers to functions"},
	{"void f() {}\nvoid f() {}", "void f();\nvoid f() {}", "defined twice"},
	{"kernel void k(constant float *kernel) {}", "kernel void k(constant float *mask) {}", "'kernel' is a keyword"},
	{"kernel void k(int global) {}", "void f(const half *, int);", "'global' is a keyword"},
	{inKernel("int local = 0;"), inKernel("int uint = 0;"), "'local' is a keyword"},
	{inKernel("int half = n / 2;"), inKernel("global half *h;"), "'half' is a keyword"},
	{inKernel("v = float4(1, 2, 3, 4);"), inKernel("v = (float4){1, 2, 3, 4};"), "no constructors"},
	{inKernel("atomic_add(g, 1.0f);"), "void atomic_add(volatile global float *p, float x) {}\n" + inKernel("atomic_add(g, 1);"), "works on integers"},
	{"#error no\n", "#if 0\n#error no\n#endif\n", "preprocessor stops"},
	{inKernel("local int x = 0;"), inKernel("local int x; x = 0;"), "cannot have an initialiser"},
	{inKernel("if (n) { local int x; }"), inKernel("if (n) { local int *x = l; }"), "outermost block"},
	{inKernel("global int x;"), inKernel("global float *x = g;"), "cannot live in __global"},
	{inKernel("local int x[n];"), inKernel("const int m = 4; local int x[m];"), "variable-length"},
	{inKernel("int x[get_local_size(0)];"), inKernel("int x[sizeof n];"), "variable-length"},
	{inKernel("c[0] = 1;"), inKernel("c = c + 1;"), "in __constant memory"},
	{inKernel("in[0]++;"), inKernel("in++;"), "it is const"},
	{inKernel("takes(g);"), inKernel("float x; takes(&x); takes(0);"), "points to __global memory"},
	{inKernel("g = (global float *)l;"), inKernel("g = (global float *)in;"), "points to __local memory"},
	{inKernel("takes();"), inKernel("takes((void *)0);"), "takes 1 argument, but is called with 0"},
	{inKernel("barrier();"), inKernel("barrier(0);"), "takes 1 argument"},
	{inKernel("int4 i = v;"), inKernel("int4 i = n;"), "never converted implicitly"},
	{inKernel("int4 i = (int4)v;"), inKernel("int4 i = convert_int4(v);"), "cannot be cast"},
	{inKernel("v = v + v.xy;"), inKernel("v = v + v.x;"), "float4 and float2 meet"},
	{inKernel("g[0] = v;"), inKernel("g[0] = v.s3;"), "is float4 where float is needed"},
	{inKernel("g[0] = v.xy.z;"), inKernel("g[0] = v.xyz.z;"), "no component 'z'"},
	{inKernel("if (v > 0) return;"), inKernel("if (all(v > 0)) return;"), "not a scalar"},
	{inKernel("v = (float4)(1, 2, 3);"), inKernel("v = (float4)(v.xy, 2, 3);"), "has 3 components, but needs 4"},
	{inKernel("v = (float4)(v.xy);"), inKernel("v = (float4)(v.x);"), "has 2 components"},
	{inKernel("g[0] = g[1] % 2;"), inKernel("g[0] = n % 2;"), "use fmod"},
	{inKernel("g[v.x] = 1;"), inKernel("g[(int)v.x] = 1;"), "not an integer"},
	{inKernel("struct pair p; p.c = 1;"), inKernel("struct pair p; p.b = 1;"), "struct pair has no member 'c'"},
	{inKernel("write_imagef(picture, (int2)(0), v);"), inKernel("v = read_imagef(picture, (int2)(0));"), "read-only image"},
	{inKernel("atomic_inc(l[0]);"), inKernel("atomic_inc(&l[0]);"), "needs a pointer"},
	{inKernel("g[0] = sqrtf(2);"), inKernel("g[0] = sqrt(2.0f);"), "overloads 'sqrt'"},
	{inKernel("g[0] = sqrt(n);"), inKernel("g[0] = sqrt((float)n) + native_sin(n) + pow(g[0], 2);"), "ambiguous on a device with doubles"},
	{inKernel("n = min(n, 4u);"), inKernel("n = min(n, 4) + max(v, 0).x + max(get_local_id(0), 1ul);"), "'min' of int and uint"},
	{inKernel("g[0] = max(g[0], 0);"), inKernel("g[0] = fmax(g[0], 0);"), "'max' of float and int"},
	{inKernel("g[0] = pow(n, 2);"), inKernel("g[0] = pown(g[0], 2) + ldexp(g[0], n);"), "'pow' of int and int is ambiguous"},
	{inKernel("g[0] = clamp(g[0], 0, 1);"), inKernel("v = clamp(v, 0, 1);"), "'clamp' of float, int and int"},
	{inKernel("g[0] = abs(g[0]);"), inKernel("n = abs(n);"), "is for integers"},
	{inKernel("g[0] = dot(v, v.xyz);"), inKernel("v = select(v, v, v > 0) + shuffle(v.xy, (uint4)(0));"), "cannot take float4 and float3"},
	{inKernel("int2 p = 1; p = p * 0.5f;"), inKernel("v = v * n;"), "int2 and float meet"},
	{inKernel("v = vload4(g, 0);"), inKernel("v = vload4(0, g); vstore4(v, 0, g);"), "offset before the pointer"},
	{inKernel("v = read_imagef(picture, v.xy);"), inKernel("const sampler_t s = CLK_FILTER_LINEAR; v = read_imagef(picture, s, v.xy);"), "as its coordinate"},
	{"kernel void k(write_only image2d_t o) { write_imageui(o, (int2)(0), (float4)(0)); }", "kernel void k(write_only image2d_t o) { write_imageui(o, (int2)(0), 0); }", "int2 and float4"},
	{inKernel("atomic_inc(&n);"), inKernel("atomic_inc(l);"), "points to __private memory"},
	{inKernel("async_work_group_copy(l, l + 4, 4, 0);"), inKernel("async_work_group_copy(l, in, 4, 0);"), "both pointers are __local"},
	{inKernel("event_t e = async_work_group_copy(l, in, 4, 0); wait_group_events(1, e);"), inKernel("event_t e = async_work_group_copy(l, in, 4, 0); wait_group_events(1, &e);"), "is one event"},
	{inKernel("return n;"), inKernel("return takes(0);"), "cannot return a value"},
	{inKernel("n = get_globl_id(0);"), inKernel("n = get_global_id(0);"), "did you mean 'get_global_id'"},
	{inKernel("cl_int x;"), inKernel("uint x;"), "kernels say 'int'"},
	{inKernel("int n;"), inKernel("{ int n; }"), "'n' is defined twice"},
	{inKernel("if (n) continue;"), inKernel("while (n) continue;"), "not inside a loop"},
	{inKernel("n = n – 1;"), inKernel("n = n\u00a0- 1; // –"), "U+2013"},
	{inKernel("printf(“x”);"), inKernel(`printf("“x”");`), "curly quotes"},
	{inKernel("n = 1\ng[0] = 2;"), inKernel("n = 1;\ng[0] = 2;"), "does not parse"},
	{inKernel("n = min((short)n, 1);"), inKernel("n = mul24(get_local_id(0), 2) + min(n > 0, true);"), "error: 'min' of short and int"},
	{inKernel("n = min(get_local_id(0), 4u);"), inKernel("enum side { A } e = A; n = min(e, 4u) + max(1ULL, 2u);"), "warning: 'min' of size_t and uint"},
	{inKernel("v = select(v, v, n);"), inKernel("v = v * native_sqrt(2.0) + pow(v, 2.0);"), "'select' of float4, float4 and int"},
	{inKernel("v = read_imagef(picture, n);\nv = sincos(v, v);"), inKernel("atomic_add((global uint *)g, n);"), "'sincos' cannot take"},
	{inKernel("uchar4 u = 0; u = u + 1;"), inKernel("uchar4 u = 0; u = (u << n) + (uchar)1 + true;"), "warning: the int '1' outranks"},
	{inKernel("n = g;"), inKernel("bool b = g; g = 0;"), "warning: 'g' is __global float * where int"},
	{inKernel("n = (int)v;"), inKernel("(void)v;"), "float4 cannot be cast to int"},
	{inKernel("n = in == l;"), inKernel("n = in == g;"), "pointers to __global and to __local"},
	{inKernel("v.xx = 1;"), inKernel("v.yx = v.xx;"), "names one lane twice"},
	{inKernel("g[0] += v;"), inKernel("v += g[0];"), "cannot hold"},
	{inKernel("float length = length(v);"), inKernel("float size = length(v);"), "hides the built-in"},
	{inKernel("n = get_global_id;"), inKernel("int step = 1; n = step;"), "is a function, not a value"},
	{inKernel("switch (n) { case 1: case 2 - 1: ; }"), inKernel("switch (n) { case 0: default: ; }"), "twice"},
	{inKernel("switch (n) { case n: ; }"), inKernel("switch (n) { case sizeof n: ; }"), "not an integer constant"},
	{inKernel("goto end;"), inKernel("goto end; end: ;"), "no label 'end'"},
	{inKernel("float4 w = {1, 2, 3, 4, 5};"), inKernel("float4 w = {v.xy, 3, 4};"), "5 components"},
	{inKernel("struct pair p = {.c = 1};"), inKernel("struct pair p = {.b = 1};"), "has no part"},
	{inKernel("unsigned float x;"), inKernel("long unsigned int x;"), "is not a type"},
	{inKernel("struct other o;"), inKernel("struct other *o;"), "not defined here"},
	{inKernel("half h;"), "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + inKernel("half h;"), "does not enable"},
	{inKernel("n = (n ^ 1;"), inKernel("n = (n ^ 1);"), "does not parse"},
	{"int f() { return; }", "void f() { return f(); }", "has no value"},
	{"int f(int); int f(float x) { return 1; }", "int f(const int); int f(int x) { return 1; }", "other types than before"},
	{"typedef int t; typedef float t;", "typedef int t; typedef int t;", "declared twice"},
	{"struct s { int a; float a; };", "struct s { int a; }; struct t { int a; };", "member 'a' is declared twice"},
	{inKernel("n = intel_gain;"), inKernel("int intel_gain = 1;"), "'intel_gain' is not declared"},
	{inKernel("n = img_width;"), inKernel("int img_width = 1;"), "'img_width' is not declared"},
	{inKernel("barrier(CLK_LOCAL_FENCE);"), inKernel("barrier(CLK_LOCAL_MEM_FENCE);"), "'CLK_LOCAL_FENCE' is not declared"},
	{inKernel("atomic_fetch_inc(l);"), inKernel("atom_inc(l);"), "'atomic_fetch_inc' is not declared"},
	{"__kernal void k() {}", "__kernel void k() {}", "did you mean '__kernel'"},
}

func TestOnlyWhatClangRejectsIsAnError(t *testing.T) {
	for _, test := range rejected {
		t.Run(test.message, func(t *testing.T) {
			t.Parallel()
			result := build(test.bad, "")
			if got := remarks(result); len(result.Findings) != 1 || !strings.Contains(got, test.message) {
				t.Errorf("%s\ngives %q", test.bad, got)
			}
			if got := remarks(build(test.good, "")); got != "" {
				t.Errorf("%s\ngives %q", test.good, got)
			}
			if _, ok := clang(t, test.bad, "-fsyntax-only"); ok {
				t.Errorf("clang accepts %s", test.bad)
			}
			if log, ok := clang(t, test.good, "-fsyntax-only"); !ok {
				t.Errorf("clang rejects %s\n%s", test.good, log)
			}
		})
	}
}

func TestCommaListWhereAVectorIsMeant(t *testing.T) {
	for body, want := range map[string]bool{
		"v = (1, 2, 3, 4);":                      true,
		"float2 p = (g[0], g[1]);":               true,
		"v = v * (0.3f, 0.6f, 0.1f, 0.0f);":      true,
		"v += (1, 2, 3, 4);":                     true,
		"v = (float4)((1, 2, 3, 4));":            true,
		"v = read_imagef(picture, (n, n + 1));":  true,
		"v = fmax(v, (1.0f, 2.0f, 3.0f, 4.0f));": true,
		"v = (0, 0, 0, 0.0f);":                   false,
		"v = (n++, v);":                          false,
		"n = (1, 2);":                            false,
		"typedef float4 t; v = (t)(1, 2, 3, 4);": false,
	} {
		if got := remarks(build(inKernel(body), "")); strings.Contains(got, "comma operator") != want || !want && got != "" {
			t.Errorf("%s gives %q", body, got)
		}
	}
}

func TestRecursionIsAWarningOnceAKernelReachesIt(t *testing.T) {
	const cycle = "int odd(int n); int even(int n) { return !n || odd(n - 1); } int odd(int n) { return n && even(n - 1); }"
	if got := remarks(build(cycle+"kernel void k(global int *p) { *p = even(*p) + odd(*p); }", "")); strings.Count(got, "no recursion") != 1 {
		t.Errorf("a cycle gives %q", got)
	}
	if got := remarks(build(cycle+"int one() { return 1; } kernel void k(global int *p) { *p = one() + one(); }", "")); got != "" {
		t.Errorf("an unused cycle gives %q", got)
	}
}
