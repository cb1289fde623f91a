package slips

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// expressionHead opens a kernel that has a value of nearly every type.
const expressionHead = `typedef struct { int a; float b; } pair; enum side { LEFT, RIGHT };
kernel void k(global float *gf, global int *gi, volatile global uint *gu, constant int *ci, local int *li, local float4 *lv,
  global const uchar *bytes, global half *gh, global void *any_type, image2d_t in, write_only image2d_t out, image3d_t volume,
  image2d_array_t layers, sampler_t how, char c, uchar uc, short s, ushort us, int i, uint u, long l, ulong ul, float f, double d,
  float2 f2, float3 f3, float4 f4, float8 f8, double4 d4, int2 i2, int4 i4, uint4 u4, uchar4 uc4, short4 s4, long4 l4, pair p) {
bool b; size_t z; enum side e; event_t event;
`

// Operands are drawn from one group mostly, since few calls with unrelated arguments are legal.
var operandGroups = []string{
	"f f f d i 1 0 2.0 0.5f f4 f4 M_PI",
	"i i u u 1 0 2u z l ul c uc s us b e RIGHT true 'a' 1LL",
	"f4 f4 f4 f2 f3 f8 d4 f 0.5 i4 &f4 &i4 &f &i",
	"i4 i4 u4 uc4 s4 l4 i2 i u 1 uc",
	"gf gi gu ci li lv bytes gh any_type 0 1 i u z f f4 i4 &i NULL",
	"in out volume layers how i2 f2 i4 f4 u4 i 0.5f p event &event",
}

// calls holds functions, by the arguments that they are tried with. An x is any operand.
var calls = map[string]string{
	"x": "sqrt fabs floor native_sin half_exp abs clz popcount any all length fast_length normalize isnan signbit ilogb nan sign " +
		"convert_int convert_float4 convert_uchar4_sat as_int as_float4 as_ulong get_global_id barrier atomic_inc get_image_width",
	"x, x": "min max fmin pow powr native_powr native_divide fmod step dot cross distance ldexp pown rootn rotate mul24 mul_hi add_sat " +
		"abs_diff upsample isless copysign shuffle sincos frexp modf vload4 vload_half atomic_add atomic_xchg atom_min wait_group_events",
	"x, x, x":         "clamp mix mad fma smoothstep select bitselect mad24 mad_sat remquo shuffle2 vstore4 vstore_half4 atomic_cmpxchg",
	"x, 0, gh":        "vstore_half vstore_half4_rte",
	"in, x":           "read_imagef read_imageui",
	"in, how, x":      "read_imagef",
	"volume, x, x":    "read_imagei",
	"layers, how, x":  "read_imagef",
	"out, x, x":       "write_imagef write_imagei",
	"x, x, z, event":  "async_work_group_copy",
	"li, gi, x, x, x": "async_work_group_strided_copy",
}

// forms returns expressions in which each x stands for an operand, in a fixed order.
func forms() (all []string) {
	for _, args := range slices.Sorted(maps.Keys(calls)) {
		for name := range strings.FieldsSeq(calls[args]) {
			all = append(all, name+"( "+strings.ReplaceAll(args, ",", " ,")+" )")
		}
	}
	for op := range strings.FieldsSeq("+ - * / % << & && == < = += *= <<= ,") {
		all = append(all, "( x "+op+" x )", "( x "+op+" x )")
	}
	for t := range strings.FieldsSeq("int float bool size_t float4 int4 pair void") {
		all = append(all, "("+t+") x")
	}
	return append(all, "( x ? x : x )", "( i ? x : x )", "( i4 ? x : x )", "( - x )", "( ~ x )", "( ! x )", "( * x )", "( x )++", "( x )[ x ]")
}

// newExpression returns an expression that need not be legal. One operand in ten is such an expression too.
func newExpression(random *rand.Rand, forms []string) string {
	group := random.IntN(len(operandGroups))
	words := strings.Fields(forms[random.IntN(len(forms))])
	for i, word := range words {
		if word != "x" {
			continue
		}
		if random.IntN(8) == 0 {
			group = random.IntN(len(operandGroups))
		}
		operands := strings.Fields(operandGroups[group])
		if words[i] = operands[random.IntN(len(operands))]; random.IntN(10) == 0 {
			words[i] = newExpression(random, forms)
		}
	}
	return strings.Join(words, " ")
}
