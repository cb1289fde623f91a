package lower_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
)

// checkWellFormed checks what the engine takes for granted.
func checkWellFormed(t testing.TB, unit *ir.Unit) {
	t.Helper()
	funcs := slices.Clone(unit.Funcs)
	for _, g := range unit.Globals {
		if g.Init != nil {
			funcs = append(funcs, g.Init)
		}
	}
	for _, fn := range funcs {
		for _, block := range fn.Blocks {
			for i, in := range block.Instrs {
				registers := []ir.Reg{in.Dst, in.A.Reg, in.B.Reg, in.C.Reg}
				if (in.Op >= ir.Jump) != (i == len(block.Instrs)-1) || int(slices.Max(registers)) > fn.Regs ||
					(in.Op == ir.Jump || in.Op == ir.Branch) && int(max(in.Index, in.Else)) >= len(fn.Blocks) ||
					(in.Op == ir.LocalAddr || in.Op == ir.Declare || in.Op == ir.EndScope) && int(in.Index) >= len(fn.Locals) {
					t.Fatalf("malformed %v in\n%v", in.Op, fn)
				}
			}
		}
	}
}

// lowerAnything lowers whatever the parser accepts. An internal fault is a panic.
func lowerAnything(t *testing.T, text string, cpp bool) {
	t.Helper()
	lang := token.C
	if cpp {
		lang = token.CPP
	}
	pre, err := pp.Run("/main", source.FileText("/main", text), pp.Config{Lang: lang})
	if err != nil {
		return
	}
	if file, err := parse.File(pre.Tokens, lang); err == nil {
		t.Setenv("CLLINT_PANIC", "1")
		checkWellFormed(t, lower.Unit(pre, file, lower.Options{}))
	}
}

func FuzzUnit(f *testing.F) {
	for path, text := range programs(f) {
		f.Add(text, strings.HasSuffix(path, ".cpp"))
	}
	f.Fuzz(lowerAnything)
}

// Code that is being typed is a working program with words missing, doubled or out of place.
func TestDamagedProgramsCauseNoFault(t *testing.T) {
	const rounds, edits = 60, 6
	texts := programs(t)
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		words := regexp.MustCompile(`\w+|::|->|\.\.\.|\s+|.`).FindAllString(texts[path], -1)
		for round := range uint64(rounds) {
			random, damaged := rand.New(rand.NewPCG(round, 0)), slices.Clone(words)
			for range edits {
				damaged[random.IntN(len(words))] = " " + words[random.IntN(len(words))] + " "
			}
			t.Run(fmt.Sprint(path, "/", round), func(t *testing.T) {
				lowerAnything(t, strings.Join(damaged, ""), strings.HasSuffix(path, ".cpp"))
			})
		}
	}
}

// chain repeats a declaration in which %[1]d is the number of each step, and %[2]d that of the one before.
func chain(steps int, declaration string) string {
	var text strings.Builder
	for i := 1; i <= steps; i++ {
		fmt.Fprintf(&text, declaration+"\n", i, i-1)
	}
	return text.String()
}

func TestRunawayCodeSparesTheRest(t *testing.T) {
	for name, text := range map[string]string{
		"endless class template":    "template<int N> struct S { static const int v = S<N+1>::v; }; int f() { int a[S<0>::v]; }",
		"endless function template": "template<class T> void g(T x) { g(&x); } void f() { g(1); }",
		"doubling template":         "template<class A, class B> struct P {}; template<class T> void g(T) { g(P<T, T>()); } void f() { g(1); }",
		"endless constexpr":         "constexpr int g(int n) { return g(n + 1) + g(n + 2); } int a[g(0)]; int f() { return g(1); }",
		"doubling members":          "struct S0 { S0(); ~S0(); };" + chain(60, "struct S%d { S%[2]d a, b; };") + "void f() { S60 s; sizeof(S60()); }",
		"doubling bases":            "struct A0 {}; struct B0 {};" + chain(60, "struct A%d : A%[2]d, B%[2]d {}; struct B%[1]d : A%[2]d, B%[2]d {};") + "void f(A60 a) { a.none; }",
		"doubling typedefs":         "typedef int T0;" + chain(60, "typedef T%[2]d (*T%[1]d)(T%[2]d, T%[2]d);") + "void f(T60) {}",
		"class within itself":       "struct A { A a; struct A::A { A b; } c; }; void f() { A a, b = a; }",
		"namespaces in a ring":      "namespace a {} namespace b { using namespace a; } namespace a { using namespace b; int f() { return none; } }",
		"default that calls itself": "int g(int n = g()); void f() { g(); }",
		"member made of its class":  "struct A { int n = A().n; }; void f() { A a; }",
		"converts to itself":        "struct A { operator A(); A operator->(); }; void f(A a) { int n = a; a->x; }",
		"long sum":                  "int f(int n) { return n" + strings.Repeat("+n", 5000) + "; }",
		"huge array":                "char a[1L << 62][1L << 62]; struct S { char b[1L << 62][8]; }; long f(S s) { return sizeof a; }",
	} {
		t.Run(name, func(t *testing.T) {
			unit := lowerText(t, "/main.cpp", text+"\nvoid last(cl_command_queue q) { clFinish(q); }", lower.Options{})
			if calls := callsOf(unit, "clFinish"); len(calls) != 1 {
				t.Errorf("the function after it has %d calls of clFinish, want 1", len(calls))
			}
		})
	}
}
