package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const (
	particleHeader = `#ifndef PARTICLE_H
#define PARTICLE_H
typedef struct {
    char kind;
    float3 position; // in *metres* <b>
    real mass;
} Particle;
#endif
`
	physics = `#ifdef PRECISE
typedef double real;
#else
typedef float real;
#endif
#include "particle.h"
#define AREA (TILE * TILE)
#define AT(i) particles[(i) % AREA]
enum { SLOW = 3, FAST };

/* The pull of one
 * particle. */
real pull(Particle p, real distance) { return p.mass / (distance * distance); }

__kernel void move(__global Particle *particles, real dt) {
    size_t id = get_global_id(0);
    __local float tile[AREA];
    float4 speed = (float4)(0);
    for (int step = 0; step < FAST; step++) {
        real dt = pull(AT(step), 2);
        speed.xy += (float)dt;
    }
    /*😀*/ particles[id].position += clamp(speed.xyz, 0.0f, 1.0f) * (float)dt;
#ifdef TRACE
    int2 traced = (int2)(pull(AT(0), 1));
    printf("%d", traced.y);
#endif
    // next
}

int later(void) { Particle p = {.mass = 1}; goto out; out: return pull(p, 1); }
`
)

func physicsProject() map[string]string {
	return map[string]string{
		"physics.cl": physics, "include/particle.h": particleHeader,
		"host.c": hostOf(`load("physics.cl")`, "-I include -DTILE=8 -D PRECISE", ""),
	}
}

func TestHoverUsesTheHostsOptions(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	for piece, want := range map[string][]string{
		"(‸TILE *":           {"#define TILE 8", "The build options define it"},
		"tile[AR‸EA]":        {"#define AREA (TILE * TILE)", "(8 * 8)", "Value 64, of type int"},
		"define ‸AREA":       {"Value 64"},
		"‸AT(step)":          {"particles[(step) % (8 * 8)]"},
		"‸tile[":             {"__local float tile[64]", "Size 256 bytes"},
		"real ‸dt) {":        {"double dt", "Argument 1 of kernel move"},
		"‸real dt)":          {"typedef double real"},
		"= ‸pull(AT":         {"double pull(Particle p, double distance)", "The pull of one  \nparticle."},
		"__global ‸Particle": {"char kind;       // offset 0, size 1, then 15 bytes of padding", "double mass;     // offset 32, size 8", "Size 48 bytes, alignment 16"},
		"[id].‸position":     {"float3 position", "Offset 16 in Particle, which has 48 bytes", `in \*metres\* \<b\>`},
		"*/ ‸particles":      {"__global Particle *particles", "Each element has 48 bytes"},
		"speed.‸xy ":         {"float2 xy", "Lanes 0, 1 of float4"},
		"< ‸FAST":            {"FAST = 4"},
		"‸get_global_id":     {"size_t get_global_id(uint dim)", "index in the whole launch"},
		"‸clamp":             {"gentype clamp(gentype x, gentype low, gentype high)", "float3 clamp(float3, float, float)"},
		"‸float4 speed":      {"Size 16 bytes"},
		`", ‸traced`:         {"int2 traced", "The build leaves this code out"},
		"// ‸next":           {"!`"},
	} {
		expect(t, piece, c.hover(c.in("physics.cl", piece)), want...)
	}
}

func TestHoverFollowsAChangeOfOptions(t *testing.T) {
	files := physicsProject()
	c := edit(t, files)
	c.open("physics.cl", physics)
	expect(t, "at once", c.hover(c.in("physics.cl", "tile[‸AREA]")), "Value 64")
	c.open("host.c", strings.Replace(files["host.c"], "-DTILE=8 -D PRECISE", "-DTILE=4", 1))
	c.settle()
	expect(t, "the macro", c.hover(c.in("physics.cl", "tile[‸AREA]")), "Value 16")
	expect(t, "the type", c.hover(c.in("physics.cl", "real ‸dt) {")), "float dt")
}

func TestHoverShowsEachBuild(t *testing.T) {
	files := physicsProject()
	files["other.c"] = strings.Replace(hostOf(`load("physics.cl")`, "-I include -DTILE=2", ""), "void run", "void other", 1)
	c := edit(t, files, "physics.cl")
	expect(t, "two builds", c.hover(c.in("physics.cl", "real ‸dt) {")), "double dt", "float dt", "-DTILE=2", "-DTILE=8")
	expect(t, "one answer", c.hover(c.in("physics.cl", "‸speed =")), "float4 speed", "!-DTILE")
}

func TestHoverSaysWhatIsNotKnown(t *testing.T) {
	const text = "#define TWICE (2 * N)\n__kernel void k(__global REAL *out) { out[TWICE] = N; }\n"
	host := strings.Replace(hostOf(`load("k.cl")`, "@", ""), `clBuildProgram(program, 0, NULL, "@"`,
		`char options[64]; sprintf(options, "-DN=%d", n); clBuildProgram(program, 0, NULL, options`, 1)
	c := edit(t, map[string]string{"k.cl": text, "host.c": host}, "k.cl")
	expect(t, "N", c.hover(c.in("k.cl", "= ‸N")), "the host computes", "!cllint")
	expect(t, "TWICE", c.hover(c.in("k.cl", "[‸TWICE")), "the host computes", "!cllint")
	expect(t, "out", c.hover(c.in("k.cl", "{ ‸out")), "__global REAL *out", "!bytes")
}

func TestAHeaderOfKernelsIsReadInItsProgram(t *testing.T) {
	const header = "include/particle.h"
	files := physicsProject()
	c := edit(t, files, header)
	expect(t, "the member", c.hover(c.in(header, "real ‸mass")), "double mass", "Offset 32")

	files["host.c"] = "typedef double real;\n#include \"include/particle.h\"\n" + files["host.c"]
	c = edit(t, files, header)
	equal(t, "a header that the host shares", c.hover(c.in(header, "real ‸mass")), "")
}

func TestDefinitionInKernels(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	for piece, want := range map[string]string{
		"= ‸pull(AT":     "physics.cl:13:pull",
		"+= (float)‸dt":  "physics.cl:20:dt",
		"* (float)dt‸":   "physics.cl:15:dt",
		"‸real dt)":      "physics.cl:2:real",
		"p.‸mass":        "include/particle.h:6:mass",
		"{.‸mass":        "include/particle.h:6:mass",
		"(‸Particle p":   "include/particle.h:7:Particle",
		"% ‸AREA":        "physics.cl:7:AREA",
		"AT(‸step)":      "physics.cl:19:step",
		") ‸particles[(": "physics.cl:15:particles",
		"goto ‸out":      "physics.cl:31:out",
		"(‸TILE":         "host.c:4:TILE",
		`"par‸ticle.h"`:  "include/particle.h:1:",
		`", ‸traced`:     "physics.cl:25:traced",
		"‸get_global_id": "",
		"(float4)(‸0)":   "",
	} {
		equal(t, piece, c.definition(c.in("physics.cl", piece)), want)
	}
}

func TestDefinitionInAFileThatNoHostIsSeenToJoin(t *testing.T) {
	c := edit(t, map[string]string{
		"common.cl": "float twice(float x) { return 2 * x; }\n", "far/away/common.cl": "float twice(float x) { return x + x; }\n",
		"k.cl": "float linked(void);\n__kernel void k(__global float *v) { *v = twice(linked()); }\n", "library.cl": "float linked(void) { return 1; }\n",
	}, "k.cl")
	equal(t, "undeclared", c.definition(c.in("k.cl", "‸twice")), "common.cl:1:twice")
	equal(t, "only declared", c.definition(c.in("k.cl", "(‸linked")), "library.cl:1:linked")
}

func TestReferencesInKernels(t *testing.T) {
	files := physicsProject()
	files["weigh.cl"] = "typedef float real;\n#include \"include/particle.h\"\nfloat weigh(Particle p) { int mass = 2; return p.mass * mass; }\n"
	c := edit(t, files, "physics.cl")
	for piece, want := range map[string]string{
		"real ‸pull":     "physics.cl:13:pull physics.cl:20:pull physics.cl:25:pull physics.cl:31:pull",
		"real ‸dt =":     "physics.cl:20:dt physics.cl:21:dt",
		"*‸particles":    "physics.cl:8:particles physics.cl:15:particles physics.cl:23:particles",
		"define ‸AREA":   "physics.cl:7:AREA physics.cl:8:AREA physics.cl:17:AREA",
		"p.‸mass":        "include/particle.h:6:mass physics.cl:13:mass physics.cl:31:mass weigh.cl:3:mass",
		"‸get_global_id": "",
	} {
		equal(t, piece, c.references(c.in("physics.cl", piece), true), want)
	}
	equal(t, "without the declaration", c.references(c.in("physics.cl", "real ‸dt ="), false), "physics.cl:21:dt")
}

func TestDocumentSymbols(t *testing.T) {
	const text = "#define N 4\nstruct pair { int a, b; };\ntypedef struct { float x; } Point;\n__constant int table[N] = {0};\n" +
		"#ifdef EXTRA\n__kernel void extra(void) {}\n#endif\n#if 0\nvoid gone(void) {}\n#endif\nint helper(int n) {\n  int inner;\n}\n"
	c := edit(t, map[string]string{"k.cl": text}, "k.cl")
	var symbols []protocol.DocumentSymbol
	c.call(protocol.MethodTextDocumentDocumentSymbol, c.at("k.cl", 0, 0), &symbols)
	var got []string
	for _, s := range symbols {
		got = append(got, fmt.Sprintf("%s:%d-%d:%d", s.Name, s.Range.Start.Line+1, s.Range.End.Line+1, len(s.Children)))
	}
	equal(t, "the tree", strings.Join(got, " "), "N:1-1:0 pair:2-2:2 Point:3-3:1 table:4-4:0 extra:6-6:0 helper:11-13:0")

	simple := newClient(t, c.dir)
	simple.open("k.cl", text)
	var list []protocol.SymbolInformation
	simple.call(protocol.MethodTextDocumentDocumentSymbol, simple.at("k.cl", 0, 0), &list)
	if len(list) != 9 || simple.spell(list[2].Location) != "k.cl:2:a" || *list[2].ContainerName != "pair" {
		t.Errorf("the list is %+v", list)
	}
}

func TestWorkspaceSymbols(t *testing.T) {
	files := physicsProject()
	files["embedded.c"] = "int pull_in_host;\nconst char *text = \"__kernel void pull_all(__global int *v) {}\";\n"
	c := edit(t, files)
	for query, want := range map[string]string{
		"pull": "physics.cl:13:pull embedded.c:2:pull_all", "mass": "include/particle.h:6:mass", "Prtcl": "include/particle.h:2:PARTICLE_H include/particle.h:7:Particle", "run": "",
	} {
		var symbols []protocol.SymbolInformation
		c.call(protocol.MethodWorkspaceSymbol, object{"query": query}, &symbols)
		var got []string
		for _, s := range symbols {
			got = append(got, c.spell(s.Location))
		}
		equal(t, query, strings.Join(got, " "), want)
	}
}

func TestCompletionOfHalfTypedCode(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	for typed, want := range map[string]string{
		"‸":                                     "speed id particles pull AREA TILE FAST Particle float4 barrier return CLK_LOCAL_MEM_FENCE !traced !later !mass !work_group_barrier",
		"sp‸":                                   "speed !id !barrier",
		"get_l‸":                                "get_local_id get_local_size !get_local_linear_id",
		"id = conv‸":                            "convert_int4 !convert_int4_sat",
		"id = convert_int4_‸":                   "convert_int4_sat convert_int4_rte",
		"speed.‸":                               "x w xy lo s3 !s4 !speed",
		"speed.zy‸":                             "zy zyx zyw",
		"speed.xy.‸":                            "x y !z",
		"particles[id].‸":                       "kind position mass !x",
		"particles->‸":                          "kind position mass",
		"particles.‸":                           "!kind",
		"(particles + 1)->position.‸":           "z !w",
		"AT(id).m‸":                             "mass !kind",
		"if (id) (*particles).‸":                "mass",
		"sin(convert_float2(speed.lo)).‸":       "y !z",
		"((Particle *)0)->‸":                    "mass",
		"(int8)(0).‸":                           "s7 !s8",
		"float2 fresh = pull(a, \n fresh.‸":     "y !z",
		"int2 row[<n>] = {}; row[0].‸":          "y !z",
		"\n#ifdef TRACE\ntraced.‸\n#endif":      "y !z",
		"if (id > { uint3 inner; inner.‸ }":     "z !w",
		"for (short2 k = 0; k.‸":                "y !z",
		"{ int2 speed; speed.‸":                 "y !z",
		"{ int2 speed; } speed.‸":               "z",
		"}\nvoid next(half3 h, {\n h.‸":         "z !w",
		"}\nvoid next(void) { ‸":                "move pull !speed",
		"// spe‸":                               "!speed",
		"printf(\"spe‸":                         "!speed",
		"id = 1.‸":                              "!x !speed",
		"\n#if‸":                                "ifdef !id",
		"\n#ifdef A‸\n#endif":                   "AREA AT !abs",
		"\n#ifdef OFF\nint2 off; off.‸\n#endif": "y !z",
	} {
		expectLabels(t, typed, c.completions(c.typing("physics.cl", physics, "// next", typed)), want)
	}
}

func TestHoverAndDefinitionInHalfTypedCode(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	at := c.typing("physics.cl", physics, "// next", "\n\nreal sum = pull(particles[id].‸mass + ")
	expect(t, "the hover", c.hover(at), "double mass")
	equal(t, "the definition", c.definition(at), "include/particle.h:6:mass")
	equal(t, "the next function", c.definition(c.in("physics.cl", "return ‸pull(p")), "physics.cl:13:pull")
	expect(t, "the references", c.references(c.in("physics.cl", "size_t ‸id"), false), "physics.cl:30:id")
}

func TestSignatureHelp(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	for typed, want := range map[string]string{
		"pull(‸":                         "double pull([Particle p], double distance)",
		"pull(AT(fmax(1, 2)), (1 + ‸":    "double pull(Particle p, [double distance])",
		"pull(AT(‸":                      "AT([i])",
		"mix(speed, (float4)(1, 2, 3, ‸": "gentype mix(gentype x, [gentype y], gentype a)",
		"mix(tile[min(1, 2)], 0, ‸);":    "gentype mix(gentype x, gentype y, [gentype a])",
		"printf(\"%d, %d\", 1, ‸":        "int printf(__constant const char *format, [...])",
		"work_group_barrier(0, ‸":        "void work_group_barrier(cl_mem_fence_flags flags, [memory_scope scope])",
		"pull(AT(0), 1)‸":                "",
		"if (‸":                          "",
	} {
		var help struct {
			Signatures []struct {
				Label      string `json:"label"`
				Parameters []struct {
					Label [2]int `json:"label"`
				} `json:"parameters"`
			} `json:"signatures"`
			Signature int `json:"activeSignature"`
			Parameter int `json:"activeParameter"`
		}
		c.call(protocol.MethodTextDocumentSignatureHelp, c.typing("physics.cl", physics, "// next", typed), &help)
		got := ""
		if len(help.Signatures) > 0 {
			s := help.Signatures[help.Signature]
			at := s.Parameters[help.Parameter].Label
			got = s.Label[:at[0]] + "[" + s.Label[at[0]:at[1]] + "]" + s.Label[at[1]:]
		}
		equal(t, typed, got, want)
	}
}

func TestKernelsInHostStrings(t *testing.T) {
	const code = "float4 twice(float4 v) { return v * FACTOR; }\n__kernel void scale(__global float4 *data) {\n  data[0] = twice(data[1]);\n}\n"
	for name, text := range map[string]string{
		"lines.c":       `"` + strings.ReplaceAll(code, "\n", "\\n\"\n\"") + `"`,
		"raw.cpp":       `R"(` + code + `)"`,
		"stringified.c": "QUOTE(" + code + ")",
	} {
		host := "#define QUOTE(...) #__VA_ARGS__\n" + strings.Replace(hostOf(text, "-DFACTOR=2", ""), "= calloc", "= (char *)calloc", 1)
		c := edit(t, map[string]string{name: host}, name)
		expect(t, name, c.hover(c.in(name, "* ‸FACTOR")), "#define FACTOR 2")
		equal(t, name, c.definition(c.in(name, "= ‸twice")), name+":3:twice")
		equal(t, name, c.references(c.in(name, "*‸data"), false), name+":5:data "+name+":5:data")
		expectLabels(t, name, c.completions(c.typing(name, host, "data[1]", "data[1].‸")), "x w")
		expectLabels(t, name, c.completions(c.typing(name, "\n\n"+host, "data[1]", "tw‸")), "twice")
	}
}

func TestHostCodeIsLeftToItsOwnServer(t *testing.T) {
	host := hostOf(`"__kernel void k(int n) {}"`, "", "    struct { int x; } s;\n    int count = abs(s.x + n);\n    puts(\"k\");\n")
	c := edit(t, map[string]string{"host.c": host}, "host.c")
	for _, piece := range []string{"‸count", "s.‸x +", "abs(‸s", "+ ‸n", `puts("‸k`, "‸context, 1"} {
		for _, method := range []string{
			protocol.MethodTextDocumentHover, protocol.MethodTextDocumentDefinition, protocol.MethodTextDocumentReferences, protocol.MethodTextDocumentCompletion,
			protocol.MethodTextDocumentSignatureHelp, protocol.MethodTextDocumentPrepareRename, protocol.MethodTextDocumentRename,
		} {
			if response := c.try(method, c.in("host.c", piece)); response.Err() != nil || !strings.Contains("null []", string(response.Result())) {
				t.Errorf("%s at %s: got %s, %v", method, piece, response.Result(), response.Err())
			}
		}
	}
	var symbols []protocol.DocumentSymbol
	if c.call(protocol.MethodTextDocumentDocumentSymbol, c.at("host.c", 0, 0), &symbols); len(symbols) != 1 || symbols[0].Name != "k" {
		t.Errorf("the symbols are %+v", symbols)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, saved := range map[string]string{"CRLF": strings.ReplaceAll(physics, "\n", "\r\n"), "no last line end": strings.TrimSpace(physics)} {
		files := physicsProject()
		files["physics.cl"] = "\uFEFF" + saved
		c := edit(t, files)
		c.open("physics.cl", saved)
		c.settle()
		expect(t, name, c.hover(c.in("physics.cl", "= ‸pull(AT")), "double pull", "The pull of one  \nparticle.")
		equal(t, name, c.definition(c.in("physics.cl", "ifdef ‸PRECISE")), "host.c:4:PRECISE")
		expectLabels(t, name, c.completions(c.typing("physics.cl", saved, "// next", "speed.‸")), "x")
	}
}

func TestHoverOnAnonymousMembersAndRealConstants(t *testing.T) {
	const text = "typedef struct { int k; union { int u; float w; }; } S;\n__constant float HALF = 0.5;\nfloat f(S s) { return s.w * HALF; }\n"
	c := edit(t, map[string]string{"k.cl": text}, "k.cl")
	expect(t, "the member", c.hover(c.in("k.cl", "s.‸w")), "Offset 4 in S")
	expect(t, "the struct", c.hover(c.in("k.cl", "(‸S")), "union {...};")
	expect(t, "the constant", c.hover(c.in("k.cl", "* ‸HALF")), "HALF = 0.5")
	equal(t, "the first completion", c.completions(c.typing("k.cl", text, "* HALF", "* CLK_L‸"))[0], "CLK_LOCAL_MEM_FENCE")
}
