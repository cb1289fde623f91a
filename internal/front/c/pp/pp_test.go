package pp

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front/c/token"
)

type memory map[string]string

func (m memory) Read(path string) (string, error) {
	if content, ok := m[path]; ok {
		return content, nil
	}
	return "", fs.ErrNotExist
}

func (memory) Locate(string, string) (string, bool) { return "", false }

func run(t *testing.T, text string, config Config) *Result {
	t.Helper()
	unit, err := Run("/p/main.c", source.FileText("/p/main.c", text), config)
	if err != nil {
		t.Fatal(err)
	}
	return unit
}

func words(unit *Result) string {
	var texts []string
	for _, t := range unit.Tokens[:len(unit.Tokens)-1] {
		texts = append(texts, t.Text)
	}
	return strings.Join(texts, " ")
}

func TestOutput(t *testing.T) {
	linux, _ := target.Lookup("linux/amd64")
	config := Config{Target: linux, Defines: []string{"ON", "N=3", "SQ(x)=x*x", "OFF", "-OFF"}}
	for text, want := range map[string]string{
		"ON N SQ(2) OFF": "1 3 2 * 2 OFF",
		"#define P(f, ...) g(f, ##__VA_ARGS__)\nP(a) P(a, b)":                                                     "g ( a ) g ( a , b )",
		"#define P(args...) g(args)\nP(a, b)":                                                                     "g ( a , b )",
		"#define P(...) g(0 __VA_OPT__(,) __VA_ARGS__)\nP() P(a)":                                                 "g ( 0 ) g ( 0 , a )",
		"#define F(x) [x]\nF(a\n#ifdef ON\nb\n#else\nc\n#endif\n)":                                                "[ a b ]",
		"#define F(x) [x]\nF(a, \nnext(b);":                                                                       "[ a ] next ( b ) ;",
		"__COUNTER__ __COUNTER__\n__LINE__":                                                                       "0 1 2",
		"#if __linux__ && !defined _WIN32 && INT_MAX > 1\nyes\n#endif":                                            "yes",
		"#if __has_include(<stdio.h>) && !__has_include(\"no.h\")\nyes\n#endif":                                   "yes",
		"#if UNKNOWN(1, 2)\nno\n#elifdef ON\nyes\n#endif":                                                         "yes",
		"#pragma pack(push, N)\n#pragma omp for\n_Pragma(\"OPENCL X\")":                                           "pack(push, 3) OPENCL X",
		"#pragma push_macro(\"N\")\n#undef N\nN\n#pragma pop_macro(\"N\")\nN":                                     "N 3",
		"#pragma push_macro(\"\")\nN":                                                                             "3",
		"assert(x) EXIT_FAILURE \"%\" PRIu64":                                                                     `( ( x ) ? ( void ) 0 : abort ( ) ) 1 "%" "llu"`,
		"#include <CL/cl.h>\n#if defined CL_VERSION_2_0 && CL_MEM_READ_ONLY == 4\nCL_CALLBACK CL_SUCCESS\n#endif": "CL_SUCCESS",
		"#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl.h>\nCL_VERSION_1_2 CL_VERSION_2_0":                 "1 CL_VERSION_2_0",
	} {
		if got := words(run(t, text, config)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRangesShowWhatTheUserWrote(t *testing.T) {
	const text = "#define N (1 + 2)\n#define CHECK(x) test(x)\n#define ADD(a, b) a + b\nCHECK(f(n * N)); ADD(p, q)"
	tokens := token.Range(run(t, text, Config{}).Tokens) // test ( f ( n * ( 1 + 2 ) ) ) ; p + q
	for _, test := range []struct {
		from, to int
		want     string
	}{
		{0, 13, "4:1-16 CHECK(f(n * N)) true"},
		{0, 1, "4:1-16 test false"},
		{2, 12, "4:7-15 f(n * N) true"},
		{4, 11, "4:9-14 n * N true"},
		{6, 11, "4:13-14 N true"},
		{7, 10, "4:13-14 1 + 2 false"},
		{14, 17, "4:18-27 ADD(p, q) true"},
		{16, 17, "4:25-26 q true"},
	} {
		r := tokens[test.from:test.to]
		span := r.Span()
		if got := fmt.Sprintf("%d:%d-%d %s %t", span.Line, span.Col, span.EndCol, r.Source(), r.Editable()); got != test.want {
			t.Errorf("%s: got %s, want %s", r.Spell(), got, test.want)
		}
	}
	if first := tokens[0]; first.Macro() != "CHECK" || first.Spelling().Line != 2 || tokens[2].Macro() != "" {
		t.Errorf("got macro %q, spelled at %v", first.Macro(), first.Spelling())
	}
}

func TestIncludes(t *testing.T) {
	files := memory{
		"/p/sub/a.h":     "#ifndef A\n#define A\na\n#endif",
		"/inc/b.h":       "#pragma once\nb",
		"/p/opencl.h":    "own",
		"/p/cl.h":        "/* Copyright (c) 2008 The Khronos Group Inc. */ vendored",
		"/p/CL/cl.hpp":   "vendored",
		"/inc/stdio.h":   "system",
		"/p/far/found.h": "found",
		"/p/blob.h":      "a\x00b",
	}
	var text string
	for _, name := range []string{`"sub\a.h"`, `"sub/a.h"`, "<b.h>", "<b.h>", `"opencl.h"`, `"cl.h"`, `"CL/cl.hpp"`, "<stdio.h>", `"FOUND.H"`, `"blob.h"`, `"given.h"`, "NAME"} {
		text += "#include " + name + "\n"
	}
	unit := run(t, text, Config{
		Reader: files, IncludeDirs: []string{"/inc"}, Cache: &Cache{},
		Headers:    map[string]source.Text{"given.h": {Bytes: "given"}},
		FindHeader: func(name, _ string) (string, bool) { return "/p/far/found.h", name == "FOUND.H" },
	})
	if got, want := words(unit), "a b own found given"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	missing := slices.DeleteFunc(unit.Includes, func(i Include) bool { return !i.Missing() })
	if len(missing) != 2 || missing[0].Name != "blob.h" || missing[1].Name != "NAME" {
		t.Errorf("missing: %+v", missing)
	}
	if len(unit.Problems) != 1 || unit.Problems[0].Kind != Unreadable || len(unit.Inactive) != 0 {
		t.Errorf("problems %+v, inactive %+v", unit.Problems, unit.Inactive)
	}
}

func TestCacheNoticesChanges(t *testing.T) {
	cache := &Cache{}
	for _, content := range []string{"one", "one", "two"} {
		if got := words(run(t, `#include "a.h"`, Config{Reader: memory{"/p/a.h": content}, Cache: cache})); got != content {
			t.Errorf("got %s, want %s", got, content)
		}
	}
}

func TestInactiveBranches(t *testing.T) {
	const text = "#if defined(A) && (B || C)\na\n#endif\n#ifndef D\nb\n#else\nc\n#endif\n#if 0\nd\n#endif\n#if V > 5\ne\n#endif"
	unit := run(t, text, Config{})
	var got []string
	for _, b := range unit.Inactive {
		got = append(got, fmt.Sprint(b.Tokens.Spell(), b.Enable, b.Never))
	}
	if want := []string{"a[A B] false", "c[D] false", "d[] true", "e[] false"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if got := token.Range(unit.Undefined).Spell(); strings.ReplaceAll(got, " ", "") != "ABCDV" {
		t.Errorf("undefined: %s", got)
	}
	forced := run(t, text, Config{Force: map[BranchID]bool{unit.Inactive[1].ID: true, unit.Inactive[3].ID: true}})
	if got := words(forced); got != "c e" {
		t.Errorf("forced: got %s, want c e", got)
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]ProblemKind{
		"#error no":                       ErrorDirective,
		"#if 1":                           Malformed,
		"#endif":                          Malformed,
		"#if 1 +\n#endif":                 Malformed,
		"#defin X":                        Malformed,
		"#define F(a,) a":                 Malformed,
		"#define F(a) a\nF(1, 2)":         Malformed,
		"/* open":                         Malformed,
		"f(“a”)":                          CurlyQuote,
		"#if " + source.Hole + "\n#endif": Undecided,
		"#define " + source.Hole + " 1":   Undecided,
	} {
		if got := run(t, text, Config{}).Problems; len(got) != 1 || got[0].Kind != want {
			t.Errorf("%q: got %+v, want kind %d", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := func(seed string) string {
		text := "#define M0 " + seed + "\n"
		for i := range 40 {
			text += fmt.Sprintf("#define M%d M%d M%d\n", i+1, i, i)
		}
		return text + "M40"
	}
	nest := func(open string, n int) string { return strings.Repeat(open, n) + "x" + strings.Repeat(")", n) }
	for name, text := range map[string]string{
		"macro bomb":        bomb("x"),
		"bomb of nothing":   bomb(""),
		"bomb of arguments": "#define D(x) x x\n" + nest("D(", 40),
		"bomb of pastes":    "#define C(x) x##x\n#define D(x) C(x)\n" + nest("D(", 40),
		"bomb of strings":   "#define S(x) #x\n#define D(x) S(x)\n" + nest("D(", 40),
		"bomb of literals":  bomb(`"` + strings.Repeat("x", 1<<20) + `"`),
		"nested calls":      "#define F(x) x\n" + nest("F(", 5000),
		"nested condition":  "#if " + nest("(", 5000),
		"include cycle":     `#include "main.c"`,
		"binary":            "\x7fELF\x00\x01",
		"large":             strings.Repeat(" ", MaxFileSize+1),
	} {
		_, err := Run("/p/main.c", source.FileText("/p/main.c", text), Config{Reader: memory{}})
		if limit := (*LimitError)(nil); !errors.As(err, &limit) || !limit.Span.IsValid() {
			t.Errorf("%s: got %v, want a refusal with a place", name, err)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, text := range standardCases {
		f.Add(text)
	}
	f.Add("#define P(a, ...) #a __VA_OPT__(, ## __VA_ARGS__) _Pragma(\"pack()\")\nP(R\"(x)\", ‘y’)\n#include \"main.c\"")
	f.Fuzz(func(t *testing.T, text string) {
		unit, err := Run("/p/main.c", source.FileText("/p/main.c", text), Config{Lang: token.CPP})
		if err != nil {
			return
		}
		tokens := token.Range(unit.Tokens)
		if tokens.Last().Kind != token.EOF {
			t.Fatal("the tokens do not end with EOF")
		}
		for i := range min(len(tokens)-1, 1000) {
			if r := tokens[i : i+2]; !r.Span().IsValid() {
				t.Fatalf("%q is nowhere", r.Source())
			}
		}
	})
}

func TestBuffersServeOneUnitAfterAnother(t *testing.T) {
	buffers := Borrow()
	defer buffers.Return()
	for _, want := range []string{"a b c d", "e", strings.Repeat("f ", 1000) + "g"} {
		if got := words(run(t, want, Config{Buffers: buffers})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
