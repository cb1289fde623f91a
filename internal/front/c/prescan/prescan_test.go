package prescan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// describe lists each site as "function:name@line:column".
func describe(f *File) []string {
	var sites []string
	for _, fn := range f.Funcs {
		for _, s := range fn.Sites {
			sites = append(sites, fmt.Sprintf("%s:%s@%d:%d", fn.Name, s.Name, s.Span.Line, s.Span.Col))
		}
	}
	return sites
}

func TestSites(t *testing.T) {
	for name, test := range map[string]struct{ code, want string }{
		"direct":               {"void f() {\n  clFinish(q);\n}", "f:clFinish@2:3"},
		"returned":             {"int f() { return clFinish(q); }", "f:clFinish@1:18"},
		"table":                {"void f() { t->clFinish(q); my_clFlush(q); }", "f:clFinish@1:15 f:my_clFlush@1:28"},
		"in parentheses":       {"void f() { (t->my_clFinish)(q); if (t.clFlush) g(); }", "f:my_clFinish@1:16"},
		"old style":            {"int f(q, n) void *q; int n; { return clFinish(q); }", "f:clFinish@1:38"},
		"macro argument":       {"void f() { CALL(clFinish, q); }", "f:clFinish@1:17"},
		"macro body":           {"#define SYNC(q) \\\r\n  clFinish(q)\r\nint clFlush(int);", "SYNC:clFinish@2:3"},
		"method":               {"void A::f() : x{1}, y(2) { q.enqueueTask(k); k->setArg(0, b); }", "f:enqueueTask@1:30 f:setArg@1:49"},
		"wrapper":              {"void f() { drain(q); }", "f:drain@1:12"},
		"initialiser":          {"int status = clFinish(q);", ":clFinish@1:14"},
		"namespace and class":  {"namespace n { struct A { int f() const { return clFinish(q); } }; }", "f:clFinish@1:49"},
		"declarations":         {"cl_int clFinish(cl_command_queue);\nvoid f() { extern void *clSVMAlloc(int); cl_int clFlush(int); }", ""},
		"pointer table":        {"struct T { cl_int (*clFinish)(int); };\nvoid f() { t.clFinish = load(\"clFinish(\"); }", ""},
		"comments and strings": {"void f() { /* clFinish(q) */ g(R\"x(\" clFinish(q))x\", '\"', 1'000); // clFlush(q)\n}", ""},
		"if 0":                 {"void f() {\n#if 0\n#if A\n#else\n#endif\nclFlush(q);\n#else\nclFinish(q);\n#endif\n}", "f:clFinish@8:1"},
		"braces in branches":   {"#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nvoid g() { clFinish(q); }", "g:clFinish@7:12"},
	} {
		got := strings.Join(describe(Skim("a.c", test.code, map[string]string{"drain": "clFinish"})), " ")
		if got != test.want {
			t.Errorf("%s: sites are %q, want %q", name, got, test.want)
		}
	}
}

func TestDefinitions(t *testing.T) {
	f := Skim("a.c", `
		static int helper(void) { return 1; }
		__attribute__((cold)) char *load(const char *path) { Reader r; return slurp(path); }
		extern int elsewhere;
		int width = 4, table[] = {1, 2};
		typedef int length;`, nil)
	if helper := f.Funcs[1]; helper.Name != "helper" || !helper.Static {
		t.Errorf("the first function is %+v", helper)
	}
	if load := f.Funcs[2]; load.Name != "load" || load.Static || !slices.Equal(load.Uses, []string{"Reader", "slurp"}) {
		t.Errorf("the second function is %+v", load)
	}
	if !slices.Equal(f.Globals, []string{"width"}) || f.CPP {
		t.Errorf("globals are %v and CPP is %v", f.Globals, f.CPP)
	}
}

func FuzzSkim(f *testing.F) {
	f.Add("#define A(x) clFinish(x) \\\n#if 0\nvoid f() { R\"(\n#endif\nclFlush('\\")
	f.Add("void f() { g(clFinish\n#define B clFlush(q)\n(q)); }")
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		for _, fn := range Skim("a.c", text, nil).Funcs {
			for _, s := range fn.Sites {
				if got := lines[s.Span.Line-1][s.Span.Col-1 : s.Span.EndCol-1]; got != s.Name {
					t.Errorf("%v holds %q, not %q", s.Span, got, s.Name)
				}
			}
		}
	})
}
