package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
)

const (
	twoKernels = `__kernel void fill(__global int *out, int value) { out[0] = value; }
__kernel void scale(__global float *v, float by) { v[0] *= by; }
__kernel void spare(void) {}
`
	// usesBoth takes lines 5 to 15 of its host. The second kernel goes through wrappers.
	usesBoth = `    cl_kernel fill = clCreateKernel(program, "fill", NULL);
    clSetKernelArg(fill, 0, sizeof buffer, &buffer);
    clSetKernelArg(fill, 1, sizeof n, &n);
    size_t global[] = {640, n}, local[] = {16, 1};
    clEnqueueNDRangeKernel(queue, fill, 2, NULL, global, local, 0, NULL, NULL);
    float by = 2;
    cl_kernel scale = make(program, "scale"), again = make(program, "fill");
    set(scale, 0, sizeof buffer, &buffer);
    set(scale, 1, sizeof by, &by);
    start(queue, scale, 100);
    start(queue, fill, 4 * n);
`
	wrappers = `cl_kernel make(cl_program p, const char *name) { return clCreateKernel(p, name, NULL); }
void set(cl_kernel k, int i, size_t size, void *value) { clSetKernelArg(k, i, size, value); }
void start(cl_command_queue q, cl_kernel k, size_t n) { clEnqueueNDRangeKernel(q, k, 1, NULL, &n, NULL, 0, NULL, NULL); }
`
	cppHost = `#include <CL/opencl.hpp>
void run(cl::Context context, cl::CommandQueue queue, cl::Buffer buffer) {
    cl::Program program(context, R"(__kernel void fill(__global int *out, int value) {}
__kernel void scale(__global float *v, float by) {})", true);
    cl::Kernel fill(program, "fill");
    fill.setArg(0, buffer);
    fill.setArg(1, 7);
    queue.enqueueNDRangeKernel(fill, cl::NullRange, cl::NDRange(256), cl::NDRange(64));
    std::string name = "scale";
    cl::KernelFunctor<cl::Buffer, float> scale(program, name);
    scale(cl::EnqueueArgs(queue, cl::NDRange(8)), buffer, 2.0f);
}
`
	goHost = `package app

import "github.com/jgillich/go-opencl/cl"

const text = ` + "`\n__kernel void fill(__global int *out, int value) { out[0] = value; }\n`" + `

func Fill(context *cl.Context, buffer *cl.MemObject) {
	program, _ := context.CreateProgramWithSource([]string{text})
	program.BuildProgram(nil, "")
	kernel, _ := program.CreateKernel("fill")
	kernel.SetArg(0, buffer)
	kernel.SetArg(1, int32(7))
}
`
)

func twoKernelProject() map[string]string {
	return map[string]string{"k.cl": twoKernels, "host.c": hostOf(`load("k.cl")`, "", usesBoth) + wrappers}
}

func TestFromAKernelToItsHostLines(t *testing.T) {
	c := edit(t, twoKernelProject(), "k.cl", "host.c")
	const fill = "host.c:5:fill host.c:9:clEnqueueNDRangeKernel host.c:11:fill host.c:15:start"
	equal(t, "a kernel", c.references(c.in("k.cl", "‸fill"), false), fill)
	equal(t, "through wrappers", c.references(c.in("k.cl", "‸scale"), true), "k.cl:2:scale host.c:11:scale host.c:14:start")
	equal(t, "a parameter", c.references(c.in("k.cl", "int ‸value"), false), "k.cl:1:value host.c:7:clSetKernelArg")
	equal(t, "a parameter through a wrapper", c.references(c.in("k.cl", "*= ‸by"), false), "k.cl:2:by host.c:13:set")
	equal(t, "from its name in the host", c.references(c.in("host.c", `"fi‸ll"`), true), "k.cl:1:fill "+fill)
}

func TestFromHostLinesToTheKernel(t *testing.T) {
	c := edit(t, twoKernelProject(), "host.c")
	for piece, want := range map[string]string{
		`"sc‸ale"`: "k.cl:2:scale", "‸clEnqueueND": "k.cl:1:fill", "(scale, ‸1": "k.cl:2:float by",
		"‸set(scale": "", "NULL, ‸global": "", "queue, ‸fill": "",
	} {
		equal(t, piece, c.definition(c.in("host.c", piece)), want)
	}
	expect(t, "a launch", c.hover(c.in("host.c", "‸clEnqueueND")), "__kernel void fill(", "global 640 × n, local 16 × 1")
}

func (c *client) lenses(name string) (titles string, lenses []protocol.CodeLens) {
	c.t.Helper()
	c.call(protocol.MethodTextDocumentCodeLens, c.at(name, 0, 0), &lenses)
	for _, lens := range lenses {
		titles += fmt.Sprintf("%d: %s\n", lens.Range.Start.Line+1, lens.Command.Title)
	}
	return titles, lenses
}

func TestLensesAboveKernels(t *testing.T) {
	files := twoKernelProject()
	files["lonely.cl"], files["app.cpp"] = "\n__kernel void lonely(void) {}\n", cppHost
	c := edit(t, files, "k.cl", "lonely.cl", "app.cpp")
	titles, lenses := c.lenses("k.cl")
	expect(t, "k.cl", titles, "1: Launched at host.c:9 with global 640 × n, local 16 × 1\n", "1: Launched at host.c:15 with global 4 * n, local left to the driver\n",
		"1: Created at host.c:5\n", "2: Launched at host.c:14 with global 100,", "3: Not checked against a host: no host is seen to ask for it", "!1: Not", "!2: Not")
	titles, _ = c.lenses("lonely.cl")
	equal(t, "with no host", titles, "2: Not checked against a host: no C, C++ or Go host of the project is seen to name it or its file\n")
	titles, _ = c.lenses("app.cpp")
	expect(t, "in a string", titles, "3: Launched at app.cpp:8 with global 256, local 64\n")

	_, err := c.stream.Write(t.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(2), protocol.MethodWorkspaceExecuteCommand, c.encode(lenses[0].Command)))
	c.check(err)
	var shown protocol.ShowDocumentParams
	c.check(protocol.Unmarshal(c.asked(protocol.MethodWindowShowDocument).Params(), &shown))
	equal(t, "a click", c.spell(protocol.Location{URI: shown.URI, Range: *shown.Selection}), "host.c:9:clEnqueueNDRangeKernel")
}

// asked waits for a request from the server.
func (c *client) asked(method string) (call *jsonrpc2.Call) {
	c.t.Helper()
	c.await(func(message jsonrpc2.Message) bool {
		call, _ = message.(*jsonrpc2.Call)
		return call != nil && call.Method() == method
	})
	return call
}

// hinted returns the lines of a document that have hints, with those written in.
func (c *client) hinted(name string) string {
	c.t.Helper()
	whole := c.at(name, 0, 0)
	whole["range"] = object{"start": whole["position"], "end": object{"line": 1000, "character": 0}}
	var hints []protocol.InlayHint
	c.call(protocol.MethodTextDocumentInlayHint, whole, &hints)
	text, shown := c.text(name), ""
	for i := len(hints) - 1; i >= 0; i-- {
		off := c.offset(name, hints[i].Position)
		text = fmt.Sprintf("%s«%s»%s", text[:off], hints[i].Label, text[off:])
	}
	for line := range strings.Lines(text) {
		if strings.Contains(line, "«") {
			shown += strings.TrimSpace(line) + "\n"
		}
	}
	return shown
}

func TestInlayHints(t *testing.T) {
	files := twoKernelProject()
	files["app.cpp"] = cppHost
	files["loop.c"] = strings.Replace(hostOf(`load("k.cl")`, "", `cl_kernel k = clCreateKernel(program, "fill", NULL);
		void *values[] = {&buffer, &n}; size_t sizes[] = {sizeof buffer, sizeof n};
		for (int i = 0; i < 2; i++) clSetKernelArg(k, i, sizes[i], values[i]);
`), "void run", "void loop", 1)
	files["described.c"] = strings.Replace(hostOf(`load("k.cl")`, "", "cl_kernel k = clCreateKernel(program, \"fill\", NULL);\nset_all(k, buffer, n);\n"), "void run", "void described", 1)
	files[config.FileName] = "[functions.set_all]\nsets-arguments = { kernel = 1, from = 2 }\n"
	c := edit(t, files, "host.c", "app.cpp", "loop.c", "described.c")
	equal(t, "C", c.hinted("host.c"), `clSetKernelArg(fill, 0, sizeof buffer, &buffer)«__global int *out»;
clSetKernelArg(fill, 1, sizeof n, &n)«int value»;
set(scale, 0, sizeof buffer, &buffer)«__global float *v»;
set(scale, 1, sizeof by, &by)«float by»;
`)
	equal(t, "C++", c.hinted("app.cpp"), `fill.setArg(0, buffer)«__global int *out»;
fill.setArg(1, 7)«int value»;
`)
	equal(t, "a described function", c.hinted("described.c"), "set_all(k, buffer«__global int *out», n«int value»);\n")
	equal(t, "a call that sets several", c.hinted("loop.c"), "")

	c.open("k.cl", strings.Replace(twoKernels, "int value", "uint value", 1))
	c.asked(protocol.MethodWorkspaceInlayHintRefresh)
	expect(t, "after an edit of the kernel", c.hinted("host.c"), "«uint value»")
}

func TestGoHosts(t *testing.T) {
	c := edit(t, map[string]string{"go.mod": testtree.GoMod(t), "app.go": goHost}, "app.go")
	const hints = "kernel.SetArg(0, buffer)«__global int *out»\nkernel.SetArg(1, int32(7))«int value»\n"
	equal(t, "hints", c.hinted("app.go"), hints)
	expect(t, "a hover in the string", c.hover(c.in("app.go", "= ‸value")), "Argument 1 of kernel fill")
	changed, refusal := c.rename(c.in("app.go", "void ‸fill"), "flood")
	equal(t, "a new name"+refusal, changed["app.go"], strings.ReplaceAll(goHost, "fill", "flood"))

	expectLabels(t, "a kernel's name", c.completions(c.typing("app.go", goHost, `("fill")`, `("‸")`)), "fill")
	c.change("app.go", "// unsaved\n"+goHost)
	equal(t, "hints before saving", c.hinted("app.go"), hints)
	_, refusal = c.rename(c.in("app.go", "void ‸fill"), "flood")
	expect(t, "a new name before saving", refusal, "save app.go first")
}

func TestCompletionOfKernelNames(t *testing.T) {
	files := twoKernelProject()
	files["other.cl"], files["app.cpp"] = "__kernel void unrelated(void) {}\n", cppHost
	c := edit(t, files, "host.c", "app.cpp")
	for _, test := range []struct{ file, old, typed, want string }{
		{"host.c", `"fill", NULL)`, `"‸", NULL)`, "fill scale spare !unrelated"},
		{"host.c", `"fill", NULL);`, `"sc‸`, "scale"},
		{"host.c", `make(program, "scale")`, `make(program, "s‸")`, "scale spare !unrelated"},
		{"host.c", `program, "fill", NULL)`, `unseen(), "‸", NULL)`, "fill unrelated"},
		{"host.c", `load("k.cl")`, `load("‸k.cl")`, "!fill"},
		{"host.c", `"fill", NULL)`, `"fill"‸, NULL)`, "!fill"},
		{"app.cpp", `"fill"`, `"‸"`, "fill scale !spare"},
		{"app.cpp", `program, name`, `program, "‸"`, "fill scale !spare"},
	} {
		expectLabels(t, test.typed, c.completions(c.typing(test.file, files[test.file], test.old, test.typed)), test.want)
		c.change(test.file, files[test.file])
		c.settle()
	}
}

func TestAQueryThatWaitsCanEnd(t *testing.T) {
	// No check starts, so a lens waits for ever.
	c := newPausedClient(t, testtree.New(t, twoKernelProject()))
	c.open("k.cl", twoKernels)
	expect(t, "a hover meanwhile", c.hover(c.in("k.cl", "= ‸value")), "int value")
	for want, interrupt := range map[string]func(){
		"cancelled": func() { c.notify(protocol.MethodCancelRequest, object{"id": 7}) },
		"changed":   func() { c.change("k.cl", "\n"+c.text("k.cl")) },
	} {
		_, err := c.stream.Write(t.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(7), protocol.MethodTextDocumentCodeLens, c.encode(c.at("k.cl", 0, 0))))
		c.check(err)
		interrupt()
		expect(t, want, fmt.Sprint(c.response().Err()), want)
	}
}

func TestHostsThatGetAKernelFromAnotherFile(t *testing.T) {
	const uses = "clCreateKernel(program, NAME, NULL);\n"
	for way, files := range map[string]map[string]string{
		"a header": {"names.h": "#define FILE_NAME \"k.cl\"\n#define NAME \"fill\"\n", "host.c": "#include \"names.h\"\n" + hostOf("load(FILE_NAME)", "", uses)},
		"variables": {
			"names.c": "const char path[] = \"k.cl\";\nconst char NAME[] = \"fill\";\n", "host.c": "extern const char path[], NAME[];\n" + hostOf("load(path)", "", uses),
		},
		"a macro's quotes": {"host.c": "#define QUOTE(x) #x\n" + hostOf("load(given)", "", strings.Replace(uses, "NAME", "QUOTE(fill)", 1))},
	} {
		files["k.cl"] = twoKernels
		titles, _ := edit(t, files, "k.cl").lenses("k.cl")
		expect(t, way, titles, "1: Created at host.c:")
	}
}

func TestTheWorkingFolderDoesNotWidenTheProject(t *testing.T) {
	const text = "#include \"beside.h\"\n__constant int n = N;\n"
	top := testtree.New(t, map[string]string{"project/k.cl": text, "another/beside.h": "#define N 1\n"})
	t.Chdir(top)
	c := newClient(t, filepath.Join(top, "project"))
	c.open("k.cl", text)
	equal(t, "a macro of another project", c.hover(c.in("k.cl", "= ‸N")), "")
}
