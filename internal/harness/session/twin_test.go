package session

import (
	"os/exec"
	"strings"
	"testing"
)

const fence = "barrier(CLK_LOCAL_MEM_FENCE);"

type givenKernel struct {
	name, helpers, body, options string
	want                         string // the rule and a part of the message of each finding, or of the only gap
}

func (k givenKernel) text() string {
	return k.helpers + "\nkernel void k(global int *a, global int *b, int n) {\nint g = get_global_id(0), l = get_local_id(0);\n" + k.body + "\n}\n"
}

var correctKernels = []givenKernel{
	{name: "reduction", body: "local int s[8]; s[l] = a[g];" + fence + "for (int i = 4; i > 0; i /= 2) { if (l < i) s[l] += s[l + i];" + fence + "} if (l == 0) b[get_group_id(0)] = s[0];"},
	{name: "loop on shared data", body: "local int left; if (l == 7) left = 3;" + fence + "while (left > 0) {" + fence + "if (l == 3) left--; b[g]++;" + fence + "} a[g] = left;"},
	{name: "strided loop with barriers", body: "local int s[8]; for (int i = l; i < 24; i += 8) { s[l] = i;" + fence + "b[g] += s[7 - l];" + fence + "}"},
	{name: "whole groups return", body: "local int s[8]; if (g >= 8) return; s[l] = a[g];" + fence + "b[g] = s[7 - l];"},
	{name: "barrier in a helper", helpers: "int swap(local int *s, int l, int v) { s[l] = v;" + fence + "v = s[l ^ 1];" + fence + "return v; }",
		body: "local int s[8]; if (a[get_group_id(0)] >= 0 && g < 99) b[g] = swap(s, l, g);"},
	{name: "packed", helpers: "typedef struct __attribute__((packed)) { char c; short s; char d; } odd;", body: "global odd *p = (global odd *)a; p[g].s += g; b[g] = p[g].s + p[g].d;"},
	{name: "chosen pointer", body: "global int *p = g & 1 ? a : b; p[g] = -g; int x = 1, y = 2, *q = n > 15 ? &x : &y; *q += g; p[g] += x * y;"},
	{name: "pointer through memory", body: "global int *list[2] = {a, b}; ulong at = (ulong)list[g & 1]; ((global int *)at)[g] = g;"},
	{name: "contraction", helpers: "#pragma OPENCL FP_CONTRACT OFF", body: "float x = 1 + a[g] / 4097.f, y = x * x; b[g] = as_int(x * x - y);"},
	{name: "options", options: "-DSTEP=3 -cl-std=CL1.1", body: "b[g] = a[g] * STEP + __OPENCL_C_VERSION__ + __OPENCL_VERSION__ + __LINE__;"},
	{name: "flattened rows", body: "int p[3][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}}; b[g] = ((int *)p)[l];"},
	{name: "own write through a const pointer", helpers: "int get(global const int *p, int i) { return p[i]; }",
		body: "a[g] = 2; for (int i = 0; i < get(a, g); i++)" + fence + "b[g] = 1;"},
	{name: "enumeration", helpers: "enum way { UP, DOWN };", body: "enum way w = g & 1; b[g] = (w - 4) / 2;"},
	{name: "literal", body: "b[g] = as_int(7.038531e-26f);"},
	{name: "same vector from all", body: "vstore4((int4)(1, 2, 3, n), 0, b);"},
	{name: "good values", helpers: "int way(int x) { switch (x & 1) { case 0: return 3; default: return -3; } }",
		body: "int2 v = g; b[g] = n / way(g) + mad24(g - 8, 1 << 22, 1 << 30) + (g ? n % g : 0) + select(n / (v | 1), v, v == 0).y + (v / (bool)n).x;"},
	{name: "dropped quotient and hash", body: "int q = n / g; b[g] = (g != 0 ? q : 0) + a[mul24(g * 40503u << 9, 9u) % 16];"},
	{name: "widened bool", body: "bool odd = g & 1; int2 cast = (int2)odd, literal = (int2)(odd), given = odd; b[g] = (cast & 100 | literal << 1 | given & 16).y;"},
	{name: "finite numbers", options: "-cl-fast-relaxed-math", body: "float2 x = a[g]; b[g] = isnan(x).y + isinf(x.x);"},
	{name: "copy", body: "local int s[8]; event_t e = async_work_group_copy(s, a, 8, 0); wait_group_events(1, &e); b[g] = s[7 - l];"},

	{name: "variable of the program", options: "-cl-std=CL2.0", helpers: "global int total;", body: "if (g == 0) b[0] = ++total;", want: "outlasts a launch"},
	{name: "private pointer in a struct", body: "int x = 1; struct { int *p; } s = {&x}; b[g] = *s.p;", want: "keeps pointers in memory"},
	{name: "renumbered lines", helpers: "#line 100", body: "b[g] = __LINE__;", want: "#line"},
	{name: "lowered alignment", helpers: "typedef int __attribute__((aligned(1))) loose;", body: "if (g < 15) b[g] = *(global loose *)((global char *)a + 4 * g + 1);", want: "lowered alignment"},
}

// The fault of each shows only when n is 16, in a launch that is checked lightly.
var lateFaults = []givenKernel{
	// This text is in no file, so that both findings lie on the call that hands it over.
	{name: "two buffers", body: strings.ToLower("B[G + N - 15] = A[G + N - 15];"), want: "kernel-bounds: work-item 15 wrote 'b[16]'; kernel-bounds: work-item 15 read 'a[16]'"},
	{name: "before the start", body: "b[g] = a[g + 15 - n];", want: "kernel-bounds: work-item 0 read 'a[-1]'"},
	{name: "through a helper", helpers: "void put(global int *p) { *p = 1; }", body: "global int *p = a + g; p += (n - 15) * 100; put(p);", want: "kernel-bounds: work-item 0 wrote 'a[100]'"},
	{name: "local", body: "local int s[8]; s[l + n - 15] = g;" + fence + "b[g] = s[7];", want: "kernel-bounds: work-item 7 wrote 's[8]', but 's' holds 8"},
	{name: "private", body: "int p[4] = {0}; p[g & 3] = 1; b[g] = p[n - 12];", want: "kernel-bounds: work-item 0 read 'p[4]', but 'p' holds 4"},
	{name: "constant", helpers: "constant int table[3] = {1, 2, 3};", body: "b[g] = table[n - 13];", want: "kernel-bounds: work-item 0 read 'table[3]'"},
	{name: "in no buffer", body: "global int *list[2] = {a, b}, *p = list[g & 1]; if (g == 0) p[(n - 15) << 28] = 1;", want: "kernel-bounds: lies in none of the kernel's buffers"},
	{name: "chosen array", body: "int x[4] = {0}, y[8] = {0}, *p = g ? y : x; p[n - 12] = 9; b[g] = x[g & 3] + y[l];", want: "kernel-bounds: work-item 0 wrote 'x[4]'"},
	{name: "increment of a lane", body: "int2 c = 0; if (n > 15) c[l & 1]++; if (c.x)" + fence + "b[g] = 1;", want: "barrier-divergence: reached this barrier once"},
	{name: "packed member", helpers: "typedef struct __attribute__((packed)) { int v; char c; } odd;", body: "global int *p = &((global odd *)a)[n - 15].v; b[g] = *p;", want: "misaligned-access: at offset 5 of 'a'"},
	{name: "misaligned", body: "int4 v = *(global int4 *)(a + n - 15); b[g] = v.y;", want: "misaligned-access: at offset 4 of 'a'"},
	{name: "early return", body: "if (g + n > 30) return;" + fence + "b[g] = 1;", want: "barrier-divergence: reached this barrier once, and work-item 15 of the same work-group never"},
}

func TestTwinsDoWhatCorrectKernelsDo(t *testing.T) {
	program := build(t, "gcc", "-g", "testdata/given.c")
	for _, k := range correctKernels {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			native, err := exec.Command(program, k.text(), k.options).Output()
			if err != nil {
				t.Fatal(err)
			}
			result, output := watched(t, patient, program, k.text(), k.options)
			expect(t, result, nil)
			if output != string(native) {
				t.Errorf("watched, it %q and printed\n%s\nand alone\n%s", result.Ending, output, native)
			}
			switch gaps, run := result.Coverage.Gaps, result.Coverage.Run; {
			case k.want == "" && len(gaps) == 0 && run.Checked == 3 && run.RaceChecked == 1:
			case k.want != "" && len(gaps) == 1 && strings.Contains(gaps[0].Reason, k.want) && (run.Checked == 3) == strings.Contains(gaps[0].Reason, "in part"):
			default:
				t.Errorf("got gaps %v and %+v, want %q", gaps, run, k.want)
			}
		})
	}
}

func TestTwinsFindFaultsInLaterLaunches(t *testing.T) {
	program := build(t, "gcc", "-g", "testdata/given.c")
	for _, k := range lateFaults {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			result, _ := watched(t, patient, program, k.text(), k.options)
			var got []string
			for _, f := range result.Findings {
				for _, note := range f.Notes {
					f.Message += "; " + note.Message
				}
				got = append(got, f.Rule+": "+f.Message)
			}
			all := strings.Join(got, "\n")
			for want := range strings.SplitSeq(k.want, "; ") {
				if rule, part, _ := strings.Cut(want, ": "); !strings.HasPrefix(all, rule) || !strings.Contains(all, part) || !strings.Contains(all, "launch 3") {
					t.Errorf("got %q and gaps %v, want %q in launch 3", got, result.Coverage.Gaps, want)
				}
			}
		})
	}
}
