package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

// In these tests the bug is always a buffer that is released twice.
const (
	create  = "cl_mem b = clCreateBuffer(c, 0, 64, 0, 0);"
	release = "clReleaseMemObject(b);"
	buggy   = "void f(cl_context c) { " + create + release + release + " }\n"
	dropper = "void drop(cl_mem b) { " + release + " }\n"
	keeper  = "void drop(cl_mem b) {}\n"
	caller  = "void drop(cl_mem b);\nint main(void) { cl_context c = get(); " + create + " drop(b); " + release + " }\n"
)

type files = map[string]string

func run(t *testing.T, dir string, options Options, paths ...string) *Result {
	t.Helper()
	settings, err := config.Find(dir, rules.IDs())
	if err != nil {
		t.Fatal(err)
	}
	settings.Select, options.Config = []string{"use-after-release"}, settings
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	result, err := Check(t.Context(), paths, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary gives the places of the findings, the calls analysed and counted, and the places of the gaps.
func summary(dir string, r *Result) string {
	var words []string
	for _, f := range r.Findings {
		words = append(words, fmt.Sprintf("%s:%d", source.Relative(f.Span.File, dir), f.Span.Line))
	}
	words = append(words, fmt.Sprintf("%d/%d", r.Coverage.CallsAnalysed, r.Coverage.Calls))
	for _, gap := range r.Coverage.Gaps {
		words = append(words, "gap:"+source.Relative(gap.Span.File, dir))
	}
	return strings.Join(slices.Compact(words), " ")
}

func TestProjects(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"helper in another file": {files{"main.c": caller, "lib/drop.c": dropper}, "main.c:2 3/3"},
		"nearest helper": {files{
			"a/main.c": caller, "a/drop.c": dropper, "b/main.c": caller, "b/drop.c": keeper}, "a/main.c:2 5/5"},
		"two helpers equally near": {files{"main.c": caller, "x.c": dropper, "y.c": keeper}, "3/3"},
		"another program's helper": {files{"main.c": caller, "other.c": dropper + "int main(void) {}"}, "3/3"},
		"static helper":            {files{"main.c": caller, "x.c": "static " + dropper}, "3/3"},
		"C helper of a C++ file":   {files{"main.cpp": caller, "drop.c": dropper}, "main.cpp:2 3/3"},
		"helper without OpenCL": {files{
			"main.c": "void *same(void *p);\nvoid f(cl_context c) { " + create + release + " b = same(b); " + release + " }",
			"same.c": "void *same(void *p) { return p; }"}, "main.c:2 3/3"},
		"caller without OpenCL": {files{
			"main.c": "void *make(void); void drop(void *);\nint main(void) { void *b = make(); drop(b); drop(b); }",
			"gpu.c":  "cl_context c;\nvoid *make(void) { " + create + " return b; }\n" + dropper}, "gpu.c:3 2/2"},
		"main two files away": {files{
			"main.c": "int main(void) { job(2); }",
			"job.c":  "void job(int n) { void *b = make(); drop(b); if (n == 2) drop(b); }",
			"gpu.c":  "cl_context c;\nvoid *make(void) { " + create + " return b; }\n" + dropper}, "gpu.c:3 2/2"},
		"header alone":     {files{"gpu.hpp": "inline " + buggy}, "gpu.hpp:1 3/3"},
		"header elsewhere": {files{"src/main.c": "#include \"GPU\\Drop.h\"\n" + caller, "inc/gpu/drop.h": "static " + dropper}, "src/main.c:3 3/3"},
		"off by default":   {files{"a.c": "#ifdef HAVE_GPU\n" + buggy + "#endif"}, "a.c:2 3/3"},
		"every branch": {files{
			"a.c": "#define MODE 1\n#if MODE == 1\n" + buggy + "#elif MODE == 2\n" + buggy + "#else\n#if defined(A) && B\n" + buggy + "#endif\n#endif"},
			"a.c:3 a.c:5 a.c:8 9/9"},
		"switched off for good": {files{"a.c": "#if 0\n" + buggy + "#endif"}, "0/0"},
		"unused macro":          {files{"a.c": "#define SYNC(q) clFinish(q)\n" + buggy}, "a.c:2 3/3"},
		"name as macro argument": {files{
			"a.c": "#define CALL(f, x) api->f(x)\n#define LOAD(f, v) api->f = find(#f)\n" +
				"void f(cl_context c) { LOAD(clFinish, 1); " + create + " CALL(clReleaseMemObject, b); " + release + " }"}, "a.c:3 3/3"},
		"makefile": {files{
			"a.c":      "void f(cl_context c) { " + create + release + "\n#if ONCE != 1\nb = b;\n#else\nb = get();\n#endif\n" + release + " }",
			"Makefile": "FLAGS=-DONCE=1 # -DONCE=0\nifdef X\nFLAGS += -DONCE=0\nendif"}, "3/3"},
		"overload with other parameters": {files{"main.cpp": caller, "drop.cpp": "void drop(cl_mem b, int) { " + release + " }"}, "3/3"},
		"declared wrapper":               {files{"main.c": caller, config.FileName: "wrappers.drop = 'clReleaseMemObject'"}, "main.c:2 3/3"},
		"compile commands": {files{
			"a.c": "void f(cl_context c) { " + create + release + " AGAIN(b); }", "x/again.h": "#define AGAIN HOW",
			"build/compile_commands.json": `[{"directory": ".", "file": "../a.c", "command": "cc -include ../x/again.h '-DHOW=clReleaseMemObject' -c ../a.c"}]`},
			"a.c:1 2/2"},
		"what is passed over": {files{
			"A.C": buggy, ".cache/a.c": buggy, "old/a.c": buggy, "notes.txt": buggy, "out/CMakeCache.txt": "", "out/a.c": buggy, config.FileName: "exclude = ['old']",
			"CL/cl.hpp": "// Copyright The Khronos Group\n" + buggy}, "A.C:1 3/3"},
		"binary file":  {files{"a.c": buggy, "b.c": "\x7fELF\x00\x01", "k.cl": "\x00\x01"}, "a.c:1 3/3 gap:b.c gap:k.cl"},
		"CR line ends": {files{"a.c": "#include <CL/cl.h>\r\r\r\r" + buggy, "b.c": dropper}, "1/1 gap:a.c"},
		"past a limit": {files{
			"a.c": buggy, "deep.c": "int g(void) { return " + strings.Repeat("(", 1_000_000) + "clFinish(q); }"}, "a.c:1 3/4 gap:deep.c"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testtree.New(t, test.files)
			if result := run(t, dir, Options{}); summary(dir, result) != test.want || result.Failures != nil {
				t.Errorf("got %q, want %q\n%v %v", summary(dir, result), test.want, result.Coverage.Gaps, result.Failures)
			}
		})
	}
}

func TestFileAloneFindsTheSourceOfItsHeader(t *testing.T) {
	dir := testtree.New(t, files{"main.c": "#include \"lib/drop.h\"\n" + caller, "lib/drop.h": "", "lib/drop.c": dropper})
	if got := summary(dir, run(t, dir, Options{}, "main.c")); got != "main.c:3 2/2" {
		t.Errorf("got %q", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text := "/* é */\n#define DROP(b) \\\n" + release + "\nvoid f(cl_context c) { " + create + release + "\nDROP(b) }\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "é", "\xe9"), utf16} {
		dir := testtree.New(t, files{"my files/a b.c": saved})
		if got := summary(dir, run(t, dir, Options{})); got != "my files/a b.c:5 3/3" {
			t.Errorf("%q gives %q", saved[:12], got)
		}
	}
}

func TestLinks(t *testing.T) {
	dir := testtree.New(t, files{"src/a.c": buggy})
	for link, target := range map[string]string{"src/loop": "..", "twin.c": "src/a.c", "self.c": "self.c"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	if got := summary(dir, run(t, dir, Options{})); got != "src/a.c:1 3/3 gap:self.c" {
		t.Errorf("got %q", got)
	}
}

func TestCacheAndFocus(t *testing.T) {
	dir := testtree.New(t, files{"main.c": caller, "drop.c": "#include \"drop.h\"\nvoid drop(cl_mem b) { DROP(b); clFlush(q); }", "drop.h": "#define DROP(b)", "other.c": buggy})
	options := Options{Cache: new(Cache), Focus: filepath.Join(dir, "drop.c")}
	if got := summary(dir, run(t, dir, options)); got != "3/3" {
		t.Errorf("at first, got %q", got)
	}
	options.Overlay = files{filepath.Join(dir, "drop.h"): "#define DROP(b) " + release}
	if got := summary(dir, run(t, dir, options)); got != "main.c:2 4/4" {
		t.Errorf("after an edit of the header, got %q", got)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, []string{testtree.New(t, files{"a.c": buggy})}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestSameReportOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var reports []*Result
	for _, threads := range []int{1, 8} {
		runtime.GOMAXPROCS(threads)
		result, err := Check(t.Context(), []string{"../../../testdata/cases"}, Options{})
		if err != nil || len(result.Findings) == 0 {
			t.Fatalf("no findings: %v", err)
		}
		reports = append(reports, result)
	}
	if !reflect.DeepEqual(reports[0].Report, reports[1].Report) {
		t.Errorf("the reports differ:\n%s\n%s", summary("/", reports[0]), summary("/", reports[1]))
	}
}

func TestLargeLibraryIsOnlySkimmed(t *testing.T) {
	tree := files{
		"lib/gpu.c":  "void accelerate(cl_context c) { " + create + " log_0(); b = same(b); " + release + release + " }",
		"lib/same.c": "cl_mem same(cl_mem b) { return b; }",
	}
	for i := range 64 {
		tree[fmt.Sprintf("lib/user_%d.c", i)] = fmt.Sprintf("void log_%d(void) { accelerate(0); }", i)
		tree[fmt.Sprintf("tests/test_%d.c", i)] = "int main(void) { accelerate(0); }"
	}
	dir, cache := testtree.New(t, tree), new(Cache)
	if got := summary(dir, run(t, dir, Options{Cache: cache})); got != "lib/gpu.c:1 3/3" {
		t.Errorf("got %q", got)
	}
	var lowered []string
	for _, path := range cache.units.Paths() {
		lowered = append(lowered, filepath.Base(path))
	}
	if slices.Sort(lowered); !slices.Equal(lowered, []string{"gpu.c", "same.c"}) {
		t.Errorf("these files were lowered: %v", lowered)
	}
}

func TestHostAloneIsMatchedToTheKernelBesideIt(t *testing.T) {
	dir := testtree.New(t, files{
		"a.c":  `void f(cl_command_queue q, cl_program p) { clEnqueueTask(q, clCreateKernel(p, "idle", 0), 0, 0, 0); }`,
		"k.cl": "__kernel void idle(void) {}",
	})
	if c := run(t, dir, Options{}, "a.c").Coverage; c.LaunchesLinked != 1 || c.Files != 1 {
		t.Errorf("the coverage is %+v", c)
	}
}

func TestCacheSeesNewCompileCommands(t *testing.T) {
	dir, options := testtree.New(t, files{"a.c": "void f(cl_context c) { " + create + release + " AGAIN(b); }"}), Options{Cache: new(Cache)}
	before := len(run(t, dir, options).Findings)
	testtree.Write(t, filepath.Join(dir, "compile_commands.json"), `[{"file": "a.c", "arguments": ["cc", "-D", "AGAIN=clReleaseMemObject"]}]`)
	if after := len(run(t, dir, options).Findings); before != 0 || after != 1 {
		t.Errorf("%d findings before and %d after", before, after)
	}
}
