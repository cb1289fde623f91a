package lower_test

import (
	"fmt"
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func assumptionsOf(unit *ir.Unit) []string {
	var all []string
	add := func(a *evidence.Assumption) {
		if a != nil {
			all = append(all, fmt.Sprintf("%s %d: %s", a.Kind, a.Span.Line, a.Message))
		}
	}
	for _, f := range unit.Funcs {
		add(f.Assumed)
		for in := range f.Instrs() {
			add(in.Assumed)
		}
	}
	return all
}

func TestGuessesAreAssumedAndFactsAreNot(t *testing.T) {
	options := lower.Options{
		Wrappers: map[string]string{"drain": "clFinish"},
		Pointers: func(name string, _ source.Span) *clapi.Function {
			if name == "loaded_clFinish" {
				return clapi.Lookup("clFinish")
			}
			return nil
		},
	}
	for text, want := range map[string][]string{
		`void f() { gegl_clFinish(q); }`:                                                        {"api-name 2: 'gegl_clFinish' calls clFinish"},
		`void f() { table->clFinish(q); }`:                                                      {"api-name 2: 'clFinish' calls clFinish"},
		`void f() { clFinish(q); drain(q); }`:                                                   nil,
		`void f() { loaded_clFinish(q); }`:                                                      nil,
		`void f() { ((Fn)dlsym(lib, "clFinish"))(q); }`:                                         nil,
		`void my_clFinish(int) {} void f() { my_clFinish(1); }`:                                 nil,
		`cl_kernel (*make)(cl_program, const char *, cl_int *); void f() { make(0, "k", &n); }`: {"api-name 2: 'make' calls clCreateKernel"},

		`void g(int); void g(float); void f() { g(N); }`:               {"overload 2: the call goes to the 'g' of line 2"},
		`struct S { S(int); S(long); }; void f() { S s(N); }`:          {"overload 2: the call goes to the 'S::S' of line 2"},
		`void g(int); void g(char *); void f() { g(2 * N); }`:          nil,
		`void g(int); void g(Mat); void f(Mat m) { g(m); }`:            nil,
		`void g(int, int); void g(int, char *); void f() { g(N, 1); }`: nil,

		`void f() { FOREACH(x, list) { n++; } }`:                  {"macro 2: 'FOREACH' is the head of a loop"},
		`void f() { g_assert(n == 1); }`:                          {"macro 2: 'g_assert' stops the program if its condition is false"},
		`struct Fix { int m; }; TEST_F(Fix, a) { m = 1; }`:        {"macro 2: 'TEST_F' starts a method of 'Fix'"},
		`struct Fix { int m; }; TEST(Fix, a) { Fix x; x.m = 1; }`: nil,

		`void f() { if (MODE == 2) n++; }`:                      {"undeclared 2: 'MODE' can have any value"},
		`void f() { if (sizeof(real) > 4) n++; }`:               {"undeclared 2: 'real' can have any size"},
		`void f() { if (n < LIMIT) n = LIMIT * sizeof(real); }`: nil,

		`template <class T> void f(T t) { clRetainMemObject(t.data()); }`: {
			"template 2: 'f' is used, with any template arguments",
			"template-argument 2: each call of a method of 'T' can give another value",
		},
		`template <int N> void f() { if (N > 1) clFinish(q); }`: {
			"template 2: 'f' is used, with any template arguments", "template-argument 2: 'N' can have any value",
		},
		`template <int N> void f() { if (N > 1) clFinish(q); } template void f<2>();`: nil,
	} {
		unit := lowerText(t, "/main.cpp", "cl_command_queue q; int n;\n"+text, options)
		expect(t, text, assumptionsOf(unit), want)
	}
}
