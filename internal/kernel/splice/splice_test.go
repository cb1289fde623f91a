package splice

import (
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

// lines returns pieces that are written one to a line of a host file.
func lines(pieces ...string) source.Text {
	texts := make([]source.Text, len(pieces))
	for i, piece := range pieces {
		texts[i] = source.Text{Bytes: piece, Runs: []source.Run{{File: "/main.c", Line: int32(i + 1), Col: 2, Boundary: true}}}
	}
	return source.Concat(texts...)
}

func TestFaults(t *testing.T) {
	for _, test := range []struct {
		pieces []string
		want   []Kind
	}{
		{[]string{"__kernel void", "add() {", "// index", "int i;", "}"}, []Kind{Glued, Comment}},
		{[]string{"void f() { if (a) b(); else", "c(); }"}, []Kind{Glued}},
		{[]string{"// one", "// two", "int x;\n"}, []Kind{Comment, Comment}},
		{[]string{"#pragma OPENCL EXTENSION cl_khr_fp64 : enable", "__kernel void f()", "{}"}, []Kind{Directive}},
		{[]string{"#define A 1", "#define B 2\n", "int x;"}, []Kind{Directive}},
		{[]string{"#define N 16 ", "float f() { return N; }"}, []Kind{Directive}},
		{[]string{"void f() {", "#pragma unroll\n", "for (;;); }"}, []Kind{Buried}},

		{[]string{"__kernel void ", "add() {\n", "// index\n", "int i;", "}"}, nil},
		{[]string{"float", "4 v; u", "int n; convert_", "int(x);"}, nil},
		{[]string{"float int", "ensity = 1; f(intensity);"}, nil},
		{[]string{"// a long remark, ", "in two pieces\n", "int x;"}, nil},
		{[]string{"#define SWAP(a, b) { int t = a; ", "a = b; ", "b = t; }\n", "int x;"}, nil},
		{[]string{"/* // */ int x;", `printf("//");`, "int y;"}, nil},
		{[]string{"#if A && ", "B\n", "#endif\n"}, nil},
		{[]string{"int x; // the end", ""}, nil},
	} {
		var got []Kind
		for _, fault := range Faults(lines(test.pieces...)) {
			got = append(got, fault.Kind)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q gives %v, want %v", test.pieces, got, test.want)
		}
	}
}

func TestAValueInsideAPieceIsNoBoundaryOfItsOwn(t *testing.T) {
	at := func(line int32, text string) source.Text {
		return source.Text{Bytes: text, Runs: []source.Run{{File: "/main.c", Line: line, Col: 2, Boundary: true}}}
	}
	commentedOut := source.Concat(at(20, "// "), at(3, "float"), at(20, " unused;\n"), at(21, "int x;"))
	if got := Faults(commentedOut); got != nil {
		t.Errorf("code that is commented out on one line gives %v", got)
	}
	computed := source.Concat(at(20, "#define N "), source.Text{Bytes: "16"}, at(21, "kernel void k() {}\n"))
	if got := Faults(computed); len(got) != 1 || got[0].Kind != Directive {
		t.Errorf("a directive that ends in a computed number gives %v", got)
	}
}
