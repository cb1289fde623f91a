package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/opencl/launch"
)

func spell(use launch.Use) string {
	var words []string
	for word, holds := range map[string]bool{
		"mayRead": use.MayRead, "mayWrite": use.MayWrite, "read": use.Read.IsValid(), "write": use.Write.IsValid(),
		"first": use.ReadFirst.IsValid(), "conditional": use.Conditional,
	} {
		if holds {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestUses(t *testing.T) {
	for body, want := range map[string]string{
		"":                                     "",
		"global int *end = &p[64];":            "",
		"\n#ifdef OTHER\np[i] = 1;\n#endif\n":  "mayWrite",
		"p[i] = 1;":                            "mayWrite write",
		"q[i] = p[i];":                         "first mayRead read",
		"p[i] += 1;":                           "first mayRead mayWrite read write",
		"p[i] = 1; q[i] = p[i];":               "mayRead mayWrite read write",
		"atomic_inc(p);":                       "first mayRead mayWrite read write",
		"atomic_xchg(p + i, 1);":               "mayRead mayWrite write",
		"vstore2((int2)(1), i, p);":            "mayWrite write",
		"set(p + i);":                          "mayWrite write",
		"if (off) p[i] = 1;":                   "mayWrite",
		"if (unknown) p[i] = 1;":               "mayWrite",
		"if (i < unknown) p[i] = 1;":           "mayWrite write",
		"if (q[i] == 12345) *p = i;":           "conditional mayWrite write",
		"int v = q[i]; if (v > 999) p[1] = v;": "conditional mayWrite write",
		"if (q[i] == 12345) p[i] = i;":         "mayWrite write",
		"if (q[i]) p[i] = 1; else p[i] = 0;":   "mayWrite write",
		"if (q[i]) p[i] = 1;":                  "mayWrite write",
		"if (i == 0) *p = 1;":                  "mayWrite write",
		"struct { global int *to; } s = {p}; s.to[i] = 1;":                              "mayWrite write",
		"for (int k = 0; k < 9999; k++) p[i * 9999 + k] = 0; q[i] = p[i * 9999 + 500];": "mayRead mayWrite read write",
		"p[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); q[i] = p[i ^ 5];":                     "mayRead mayWrite read write",
	} {
		a := analysed(t, `void set(global int *to) { *to = 1; }
			// cllint:launch global(64) local(16) off=0
			kernel void k(global int *p, global int *q, int off, int unknown) { int i = get_global_id(0); `+body+"}")
		if got := spell(a.Launch.Module.Uses(a.Launch)[0]); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

// The index of a fault shows the value that the interpreter computed.
func TestValuesAreThoseOfOpenCL(t *testing.T) {
	for code, want := range map[string]int64{
		"r = (uchar)300 + (char)200 + 100;":                                                      88,
		"r = (0u - 1) >> 28;":                                                                    15,
		"r = 20 + -7 / 2 + -7 % 2;":                                                              16,
		"r = 1 << 35;":                                                                           8,
		"r = (int)(16777217.0f - 16777216.0f) + (int)2.9f;":                                      2,
		"r = convert_int_rte(2.5f) + convert_uchar_sat(999);":                                    257,
		"r = as_int(1.0f) >> 23;":                                                                127,
		"int4 v = (int4)(1, 2, 3, 4); v.xy = v.yx; r = v.x * 10 + v.hi.y;":                       24,
		"int2 v = (int2)(1, 5) > 2; r = 3 - v.y + v.x + any(v) + all(v);":                        5,
		"r = select((int2)(1), (int2)(7), (int2)(1, -1)).x + select(1, 7, 1);":                   8,
		"r = mad24(3, 4, 5) + clamp(9, 0, 4) + abs(-2) + popcount(7) + clz(1);":                  57,
		"r = rotate(0x80000001u, 1u) + mul_hi(1 << 20, 1 << 14) + hadd(3, 5);":                   11,
		"r = bitselect(0x0f, 0xf0, 0x3c) + sub_sat(1u, 2u) + (int)length((float2)(3, 4));":       56,
		"r = convert_uint_sat(ULONG_MAX) >> 28;":                                                 15,
		"r = 1 + convert_ulong_sat(-5) + (convert_long_sat(ULONG_MAX) >> 60);":                   8,
		"r = convert_ulong_sat(1e19f) >> 60;":                                                    8,
		"r = (ulong)(float)(1UL << 63) >> 60;":                                                   8,
		"r = as_uint(convert_float_rtz(UINT_MAX)) & 255;":                                        255,
		"r = as_uint(convert_float_rtp(1.00000001)) & 255;":                                      1,
		"r = as_uint((float)(1L << 60 | 1L << 36 | 1)) & 255;":                                   1,
		"r = ((ushort2)(0x8000) ? (short2)(3) : (short2)(9)).x;":                                 3,
		"r = 2 + (hadd(1UL << 63, 0UL) >> 60) + rhadd(1, 2);":                                    8,
		"r = sub_sat(LONG_MAX, -1L) >> 60;":                                                      7,
		"r = add_sat((uchar)200, (uchar)100) + add_sat((char)-100, (char)-100);":                 127,
		"r = as_uchar4(0x01020304).y + (as_uint((ushort2)(1, 2)) >> 16);":                        5,
		"int a[4] = {5, 6}; int *p = a + 3; r = p[-2] + *p + (p - a);":                           9,
		"union { uint w; uchar b[4]; } u; u.w = 0x01020304; r = u.b[1];":                         3,
		"Pair p = swapped((Pair){1, 2}); r = p.a * 10 + swapped(p).a;":                           21,
		"int k = 1; r = k++; r += ++k; r *= k--;":                                                12,
		"switch (2) { case 1: r += 1; case 2: r += 2; default: r += 4; break; case 3: r += 8; }": 6,
		"for (int k = 0; k < 9; k++) { if (k == 2) continue; if (k == 5) break; r += k; }":       8,
		"do r += 3; while (0); goto end; r = 99; end:;":                                          3,
		"int k = 7; for (; k < 1000000; k += 3) {} r = k;":                                       1000000,
		"for (int k = 999999; k >= 0; k -= 2) r += 5;":                                           2500000,
	} {
		a := analysed(t, `typedef struct { char a; int b; } Pair;
			Pair swapped(Pair p) { Pair q = {p.b, p.a}; return q; }
			// cllint:launch global(1) out[1]
			kernel void k(global char *out) { int r = 0; `+code+" out[r] = 0; }")
		if len(a.Faults) != 1 || a.Faults[0].Offset != want {
			t.Errorf("%s: got %s, want one fault at %d", code, offsets(a), want)
		}
	}
}

func offsets(a *Analysis) (list []string) {
	for _, f := range a.Faults {
		list = append(list, fmt.Sprint(f.Offset))
	}
	return list
}

func TestWitnessHoldsTheDataThatShowsTheFault(t *testing.T) {
	a := analysed(t, `// cllint:launch global(64) local(16) offset(8) in[72] count[1] limit=500
		kernel void k(global const short *in, global int *count, int limit, local float *scratch) {
			if (in[get_global_id(0)] > limit) ++*count;
		}`)
	if len(a.Faults) == 0 || a.Faults[0].Kind != interp.Race {
		t.Fatalf("got %v, want a race", a.Faults)
	}
	w := a.Witness(a.Faults[0])
	if got, want := fmt.Sprintf("%s %d %d %d %d %x", w.Kernel, w.Global, w.Local, w.Offset, w.Args[0].Size, w.Args[2].Data), "k [64] [16] [8] 144 f4010000"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if scratch := w.Args[3]; scratch.Kind != repro.LocalBytes || scratch.Size <= 0 {
		t.Errorf("the local argument is %+v", scratch)
	}
	if len(w.Items) != 2 || w.Items[0] == w.Items[1] {
		t.Fatalf("the work-items are %v", w.Items)
	}
	for _, item := range w.Items {
		if data := w.Args[0].Data[2*item[0]:]; int16(data[0])|int16(data[1])<<8 <= 500 {
			t.Errorf("work-item %d does not pass the test", item[0])
		}
	}
}

func TestOneBufferForTwoParameters(t *testing.T) {
	a := analysed(t, `// cllint:launch global(99) in[100] out[100]
		kernel void k(global const int *in, global int *out) { out[get_global_id(0)] = in[get_global_id(0) + 1]; }`)
	if len(a.Faults) != 0 {
		t.Fatalf("distinct buffers gave %v", a.Faults)
	}
	aliased := *a.Launch
	aliased.Args = []launch.Arg{a.Launch.Args[0], a.Launch.Args[0]}
	if faults := aliased.Module.(*Module).Analyse(&aliased).Faults; len(faults) != 1 || faults[0].Kind != interp.Race {
		t.Errorf("one buffer gave %v, want a race", faults)
	}
}

func BenchmarkLaunch(b *testing.B) {
	for name, text := range map[string]string{
		"vector sum": `// cllint:launch global(1000192) local(256) a[1000003] c[1000003] n=1000003
			kernel void k(global const float *a, global float *c, int n) { int i = get_global_id(0); if (i < n) c[i] += a[i]; }`,
		"reduction": `// cllint:launch global(1048576) local(256) in[1048576] out[4096] s[256]
			kernel void k(global const float *in, global float *out, local float *s) {
				int l = get_local_id(0);
				s[l] = in[get_global_id(0)];
				for (int h = 128; h > 0; h /= 2) { barrier(CLK_LOCAL_MEM_FENCE); if (l < h) s[l] += s[l + h]; }
				if (l == 0) out[get_group_id(0)] = s[0];
			}`,
		"arithmetic": `// cllint:launch global(1024) local(1024) out[1024]
			kernel void k(global float8 *out) {
				float8 x = get_global_id(0), sum = 0;
				for (int i = 0; i < 4; i++) sum += 4 / (1 + x * x);
				barrier(CLK_GLOBAL_MEM_FENCE);
				out[get_global_id(0)] = sum;
			}`,
		"tiled product": `// cllint:launch global(4096, 4096) local(16, 16) a[4096*4096] b[4096*4096] c[4096*4096] n=4096
			kernel void k(global const float *a, global const float *b, global float *c, int n) {
				local float ta[16][16], tb[16][16];
				int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
				float sum = 0;
				for (int t = 0; t < n; t += 16) {
					ta[y][x] = a[row * n + t + x];
					tb[y][x] = b[(t + y) * n + col];
					barrier(CLK_LOCAL_MEM_FENCE);
					for (int k = 0; k < 16; k++) sum += ta[y][k] * tb[k][x];
					barrier(CLK_LOCAL_MEM_FENCE);
				}
				c[row * n + col] = sum;
			}`,
	} {
		b.Run(name, func(b *testing.B) {
			l := analysed(b, text).Launch
			m := l.Module.(*Module)
			for b.Loop() {
				NewCompiler(Config{}).newModule(m.program, m.Result).Analyse(l)
			}
		})
	}
}
