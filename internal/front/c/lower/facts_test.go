package lower_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/host/ir"
)

func instrsOf(unit *ir.Unit, op ir.Op) []ir.Instr {
	var found []ir.Instr
	for _, fn := range unit.Funcs {
		for _, block := range fn.Blocks {
			for _, in := range block.Instrs {
				if in.Op == op && !fn.Library {
					found = append(found, in)
				}
			}
		}
	}
	return found
}

// callsOf returns the user's calls that are, or stand for, a function.
func callsOf(unit *ir.Unit, name string) []*ir.Call {
	var calls []*ir.Call
	for _, in := range instrsOf(unit, ir.Invoke) {
		if in.Call.Func == name || in.Call.API == name {
			calls = append(calls, in.Call)
		}
	}
	return calls
}

func expect[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func collect[T, R any](items []T, part func(T) R) []R {
	parts := make([]R, len(items))
	for i, item := range items {
		parts[i] = part(item)
	}
	return parts
}

func TestCallsThatStandForOpenCL(t *testing.T) {
	for call, want := range map[string]bool{
		"clFinish(q)":             true,
		"table->clFinish(q)":      true,
		"unseen->api.clFinish(q)": true,
		"gegl_clFinish(q)":        true,
		"(*pfn_clFinish)(q)":      true,
		"CALL(clFinish, q)":       true,
		"drain(q)":                true,
		"hc_clFinish(table, q)":   false,
		"clFinishAll(q)":          false,
	} {
		for _, path := range []string{"/main.c", "/main.cpp"} {
			unit := lowerText(t, path, `#define CALL(f, q) table->f(q)
struct api { cl_int (*clFinish)(cl_command_queue); } *table;
cl_int (*pfn_clFinish)(cl_command_queue);
void f(cl_command_queue q) { `+call+`; }`, lower.Options{Wrappers: map[string]string{"drain": "clFinish"}})
			if calls := callsOf(unit, "clFinish"); (len(calls) == 1 && len(calls[0].Args) == 1) != want {
				t.Errorf("%s in %s counts as clFinish: want %t\n%v", call, path, want, unit)
			}
		}
	}
}

func TestArgumentsKeepTheirSpelling(t *testing.T) {
	unit := lowerText(t, "/main.c", `#define SET(k, v) clSetKernelArg(k, 0, sizeof(v), (void *)&v)
void f(cl_kernel kernel, float x) {
	clSetKernelArg(kernel, 1, sizeof x, (const void *)&x);
	SET(kernel, x);
}`, lower.Options{})
	describe := func(arg ir.Arg) string {
		return fmt.Sprint(arg.Text, "|", arg.Type.Name, "|", arg.Editable, "|", arg.ReadOnly)
	}
	calls := callsOf(unit, "clSetKernelArg")
	expect(t, "plain", collect(calls[0].Args, describe), []string{
		"kernel|cl_kernel|true|false", "1|int|true|false", "sizeof x|size_t|true|false", "&x|float *|true|true",
	})
	expect(t, "in a macro", collect(calls[1].Args, describe), []string{
		"kernel|cl_kernel|true|false", "0|int|false|false", "sizeof(x)|size_t|false|false", "&x|float *|false|true",
	})
	expect(t, "sites", collect(calls, func(c *ir.Call) string { return c.NameSpan.String() }), []string{"/main.c:3:2", "/main.c:1:19"})
}

func TestDiscardedResults(t *testing.T) {
	for statement, want := range map[string]bool{
		"clFinish(q);":                 true,
		"(void)(clFinish(q));":         true,
		"n++, clFinish(q);":            true,
		"n ? clFinish(q) : 0;":         true,
		"for (;; clFinish(q));":        true,
		"n = clFinish(q);":             false,
		"if (clFinish(q)) return;":     false,
		"assert(clFinish(q) == 0);":    false,
		"UNSEEN_CHECK(clFinish(q));":   false,
		"n = ({ n++; clFinish(q); });": false,
	} {
		unit := lowerText(t, "/main.c", "void f(cl_command_queue q, int n) { "+statement+" }", lower.Options{})
		if got := callsOf(unit, "clFinish")[0].Results[0].Reg == 0; got != want {
			t.Errorf("%s discards the status: got %t", statement, got)
		}
	}
}

func TestSizesAndConstantsStayFacts(t *testing.T) {
	unit := lowerText(t, "/main.c", `void f(float *p, struct unseen *u) {
	use(4 * sizeof(cl_float4), sizeof(p), sizeof *u, sizeof(mystery_t), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR);
}`, lower.Options{})
	expect(t, "sizes", collect(instrsOf(unit, ir.Sizeof), func(in ir.Instr) string { return in.Type.Name + "|" + in.Name }), []string{"cl_float4|", "float *|p"})
	expect(t, "constants", collect(instrsOf(unit, ir.Move), func(in ir.Instr) string { return in.Name }), []string{"CL_MEM_READ_ONLY", "CL_MEM_COPY_HOST_PTR"})
}

func TestAccessesAreNamed(t *testing.T) {
	unit := lowerText(t, "/main.c", `struct s { int n; };
void f(int *bill, struct s *ctx, int k) { bill[k] = 0; *(bill + 1) = 0; ctx->n = 0; }`, lower.Options{})
	expect(t, "stores", collect(instrsOf(unit, ir.Store), func(in ir.Instr) string { return in.Name }), []string{"bill", "ctx", "k", "bill", "bill", "ctx->n"})
}

func TestGlobalsAreAssignedOnlyIfTheyMayChange(t *testing.T) {
	for use, want := range map[string]bool{
		"puts(text[0]);": false,
		"clCreateProgramWithSource(0, 1, text, 0, 0);":     false,
		"clCreateProgramWithSource(0, 1, &text[1], 0, 0);": false,
		"reads(text);":                         false,
		"text[1] = 0;":                         true,
		"unseen(text);":                        true,
		"const char **alias = text;":           true,
		"clGetPlatformInfo(0, 0, 8, text, 0);": true,
		"text = = 1;":                          true,
	} {
		unit := lowerText(t, "/main.c", `static const char *text[] = {"a", "b"};
void reads(const char *const *);
void f(void) { `+use+` }`, lower.Options{})
		if got := unit.Globals[0].Assigned; got != want {
			t.Errorf("after %s Assigned is %t", use, got)
		}
	}
}

func TestLinkNames(t *testing.T) {
	unit := lowerText(t, "/main.cpp", `typedef unsigned count;
extern "C" void plain(int) {}
namespace n { void f(count, const char *) {} struct S { int get() const; }; static void own() {} }
int n::S::get() const { return 0; }
int main() {}`, lower.Options{})
	expect(t, "functions", collect(unit.Funcs, func(fn *ir.Func) string { return fmt.Sprint(fn.Name, " ", fn.Private) }), []string{
		"plain false", "n::f(unsigned int,char const*) false", "n::S::get() const false", "n::own() true", "main false",
	})
}

func TestMembersOfUnseenStructsAreStable(t *testing.T) {
	unit := lowerText(t, "/main.c", "void f(context_t *c) { c->queue = 0; c->kernel = 0; c->queue = 0; }", lower.Options{})
	offsets := collect(instrsOf(unit, ir.Add), func(in ir.Instr) int64 { return in.B.Int })
	if len(offsets) != 3 || offsets[0] != offsets[2] || offsets[0] == offsets[1] {
		t.Errorf("the offsets of queue, kernel and queue are %v", offsets)
	}
}

func TestOnlyHiddenOpenCLIsAGap(t *testing.T) {
	unit := lowerText(t, "/main.c", "void f(cl_command_queue q, int n) {\n n = = 1;\n clFinish(q, = );\n clFlush(q);\n}", lower.Options{})
	expect(t, "gaps", collect(instrsOf(unit, ir.Havoc), func(in ir.Instr) bool { return in.Name != "" && len(in.Args) == 1 }), []bool{false, true})
	if len(callsOf(unit, "clFlush")) != 1 {
		t.Errorf("the statement after them is lost:\n%v", unit)
	}
}

func TestTemplatesThatAreNeverUsedAreLowered(t *testing.T) {
	unit := lowerText(t, "/main.cpp", `template <class T> void f(cl_command_queue q, T) { clFinish(q); }
template <class T> struct S { void g(cl_command_queue q); };
template <class T> void S<T>::g(cl_command_queue q) { clFinish(q); }`, lower.Options{})
	if calls := callsOf(unit, "clFinish"); len(calls) != 2 {
		t.Errorf("got %d calls of clFinish, want 2", len(calls))
	}
}

func TestLargeTablesStaySmall(t *testing.T) {
	unit := lowerText(t, "/main.c", "float table[] = {"+strings.Repeat("1.5, -2,", 5000)+"};\nchar text[] = {"+strings.Repeat("0x41,", 5000)+"0};", lower.Options{})
	for _, g := range unit.Globals {
		if n := len(g.Init.Blocks[0].Instrs); n > 10 {
			t.Errorf("%s takes %d instructions", g.Name, n)
		}
	}
	if listing := unit.String(); !strings.Contains(listing, strings.Repeat("A", 5000)) {
		t.Errorf("the bytes did not become a text:\n%s", listing)
	}
}

func TestContainersAreMarked(t *testing.T) {
	unit := lowerText(t, "/main.cpp", "#include <vector>\nvoid f() { std::vector<float> v; }", lower.Options{})
	if got := unit.Funcs[0].Locals[0].Type; !got.Container || !got.Library || got.Elem.Name != "float" || got.Name != "std::vector<float>" {
		t.Errorf("got %+v", got)
	}
}

func TestUnseenAssertsEndThePath(t *testing.T) {
	for statement, want := range map[string]int{
		"g_assert(status == 0);":      1,
		"CV_Assert(status && other);": 1,
		"CL_ASSERT(status);":          0,
		"ASSERT_FALSE(status < 0);":   0,
	} {
		unit := lowerText(t, "/main.c", "void f(int status) { "+statement+" }", lower.Options{})
		if got := len(instrsOf(unit, ir.Abort)); got != want {
			t.Errorf("%s has %d aborts, want %d", statement, got, want)
		}
	}
}

func TestErrorNumbersArePositive(t *testing.T) {
	unit := lowerText(t, "/main.c", "int f(void) { return -EINVAL; }", lower.Options{})
	expect(t, "result", instrsOf(unit, ir.Return)[0].Args, []ir.Operand{ir.K(-22)})
}

func TestRootLimitsWhatIsLowered(t *testing.T) {
	unit := lowerText(t, "/main.c", "int table[] = {1};\nvoid used(void) {}\nvoid other(void) {}\nvoid edited(void) {\n used();\n}", lower.Options{
		Root: func(whole source.Span) bool { return whole.Line <= 5 && 5 <= whole.EndLine },
	})
	expect(t, "functions", collect(unit.Funcs, func(fn *ir.Func) string { return fn.Name }), []string{"edited", "used"})
	expect(t, "globals", unit.Globals, nil)
}

func TestUnknownSizesAreTheSameAtEveryUse(t *testing.T) {
	unit := lowerText(t, "/main.c", "void f(real_t *p, int i) { use(sizeof(real_t), sizeof *p, p[i], p[0]); }", lower.Options{})
	expect(t, "sizes", collect(instrsOf(unit, ir.GlobalAddr), func(in ir.Instr) string { return in.Name }), slices.Repeat([]string{"sizeof(real_t)"}, 3))
}

func TestCopyOfAnUnseenStructTakesItsMembersAlong(t *testing.T) {
	unit := lowerText(t, "/main.c", "job_t f(cl_mem m) { job_t job; job.input = m; return job; }", lower.Options{})
	if len(callsOf(unit, ir.Escape)) != 1 {
		t.Errorf("the handle in the copy is still tracked:\n%v", unit)
	}
}

func TestLargeUnitSkipsWhatIsFarFromOpenCL(t *testing.T) {
	long := strings.Repeat("n++;", 4000)
	unit := lowerText(t, "/main.c", `static int mode = 1, n;
void later(void);
void interface(void) { mode = 2; `+long+` }
void prepare(void) { `+long+` }
void caller(void) { later(); `+long+` }
void later(void) { prepare(); clFinish(queues[mode]); }
int brief(void) { return 1; }`, lower.Options{})
	names := collect(unit.Funcs, func(fn *ir.Func) string { return fn.Name })
	slices.Sort(names)
	expect(t, "functions", names, []string{"brief", "caller", "later", "prepare"})
	if i := slices.IndexFunc(unit.Globals, func(g *ir.Global) bool { return g.Name == "mode" }); !unit.Globals[i].Assigned {
		t.Error("a variable that a skipped function sets counts as constant")
	}
}

func TestFunctionsNamedLikeBuiltinsAreOrdinary(t *testing.T) {
	unit := lowerText(t, "/main.c", "void expect(int); void f(cl_command_queue q) { expect(clFinish(q)); }", lower.Options{})
	expect(t, "calls of clFinish and expect", []int{len(callsOf(unit, "clFinish")), len(callsOf(unit, "expect"))}, []int{1, 1})
}
