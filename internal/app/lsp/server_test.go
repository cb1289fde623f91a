package lsp

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
)

const (
	quiet  = `ignore = ["unchecked-error", "leak"]`
	kernel = "__kernel void fill(__global int *out,\n int value) { out[get_global_id(0)] = value; }\n"
	host   = `void run(cl_context context, cl_command_queue queue) {
    const char *text = load("fill.cl");
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel k = clCreateKernel(program, "fill", NULL);
    cl_mem out = clCreateBuffer(context, 0, 64 * sizeof(int), NULL, NULL);
    int value = 7;
    size_t items = 64;
    clSetKernelArg(k, 0, sizeof out, &out);
    /*😀*/ clSetKernelArg(k, 1, sizeof value, &value);
    clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL);
}
static char *load(const char *path) {
    char *text = calloc(4096, 1);
    fread(text, 1, 4095, fopen(path, "r"));
    return text;
}
`
)

func start(t *testing.T) *client {
	return newClient(t, testtree.New(t, map[string]string{config.FileName: quiet, "host.c": host, "fill.cl": kernel}))
}

func TestEditingEitherSideUpdatesTheOther(t *testing.T) {
	c := start(t)
	c.open("host.c", host)
	c.open("fill.cl", kernel)
	c.diagnostics("host.c", 0)

	c.change("fill.cl", strings.Replace(kernel, " int value", " long value", 1))
	d := c.diagnostics("host.c", 1)[0]
	if d.Code != protocol.String("arg-size") || d.Range.Start.Line != 9 || d.RelatedInformation[0].Location.URI != c.uri("fill.cl") {
		t.Errorf("the host shows %+v", d)
	}
	c.change("fill.cl", kernel)
	c.diagnostics("host.c", 0)

	c.change("host.c", strings.Replace(host, "items = 64", "items = 65", 1))
	if d := c.diagnostics("host.c", 1)[0]; d.Range.Start.Line != 10 || !strings.HasPrefix(fmt.Sprint(d.Message), "fill.cl:2: ") {
		t.Errorf("the launch shows %+v", d)
	}
	if d := c.diagnostics("fill.cl", 1)[0]; d.Code != protocol.String("kernel-bounds") || d.Range.Start.Line != 1 {
		t.Errorf("the kernel shows %+v", d)
	}
	c.notify(protocol.MethodTextDocumentDidClose, c.at("host.c", 0, 0))
	c.diagnostics("fill.cl", 0)
}

func TestHoverAndDefinition(t *testing.T) {
	c := start(t)
	embedded := strings.Replace(host, `load("fill.cl")`, `"__kernel void fill(__global int *out, int value) {}"`, 1)
	for text, want := range map[string]string{host: "fill.cl:1", embedded: "host.c:1"} {
		c.open("host.c", text)
		var hover protocol.Hover
		c.call(protocol.MethodTextDocumentHover, c.at("host.c", 9, 11), &hover)
		if got := fmt.Sprint(hover.Contents); !strings.Contains(got, "int value") || !strings.Contains(got, "Argument 1 of kernel `fill`") {
			t.Errorf("the hover is %s", got)
		}
		var places []protocol.Location
		c.call(protocol.MethodTextDocumentDefinition, c.at("host.c", 9, 29), &places)
		if len(places) != 1 || !strings.HasSuffix(fmt.Sprintf("%s:%d", places[0].URI, places[0].Range.Start.Line), want) {
			t.Errorf("the argument leads to %+v, want %s", places, want)
		}
		c.call(protocol.MethodTextDocumentDefinition, c.at("host.c", 4, 45), &places)
		if len(places) != 1 {
			t.Errorf("the kernel's name leads to %+v", places)
		}
		if before := c.try(protocol.MethodTextDocumentHover, c.at("host.c", 9, 10)); string(before.Result()) != "null" {
			t.Errorf("one UTF-16 unit before the call, the hover is %s", before.Result())
		}
	}
}

func TestQuickFixAndSuppression(t *testing.T) {
	c := start(t)
	wrong := strings.Replace(host, "sizeof out,", "sizeof(int),", 1)
	c.open("unsaved.c", wrong)
	at := c.diagnostics("unsaved.c", 1)[0].Range.Start

	var hover protocol.Hover
	c.call(protocol.MethodTextDocumentHover, c.at("unsaved.c", int(at.Line), int(at.Character)), &hover)
	if !strings.Contains(fmt.Sprint(hover.Contents), "**arg-size**") {
		t.Errorf("the hover is %s", hover.Contents)
	}
	var actions []protocol.CodeAction
	c.call(protocol.MethodTextDocumentCodeAction, c.at("unsaved.c", int(at.Line), 0), &actions)
	if len(actions) != 2 || actions[1].Title != "Suppress arg-size here" {
		t.Fatalf("the actions are %+v", actions)
	}
	for _, action := range actions {
		c.change("unsaved.c", wrong)
		c.diagnostics("unsaved.c", 1)
		edit, lines := action.Edit.Changes[c.uri("unsaved.c")][0], strings.Split(wrong, "\n")
		line := &lines[edit.Range.Start.Line]
		*line = (*line)[:edit.Range.Start.Character] + edit.NewText + (*line)[edit.Range.End.Character:]
		c.change("unsaved.c", strings.Join(lines, "\n"))
		c.diagnostics("unsaved.c", 0)
	}
}

func TestBadInputNeverEndsTheServer(t *testing.T) {
	c := start(t)
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	for _, junk := range []string{
		frame("{"), frame("[]"), frame(""), frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":7}`),
		"Content-Length: many\r\n\r\n{}", "Content-Length: 99999999999\r\n\r\n", "no header at all",
	} {
		_, err := io.WriteString(c.raw, junk)
		c.check(err)
	}
	if c.try("no/such", object{}).Err() == nil || c.try(protocol.MethodTextDocumentHover, object{"position": "here"}).Err() == nil {
		t.Error("a bad request gets no error")
	}
	c.open("host.c", "")
	for end := 0; end < len(host); end += 13 {
		c.change("host.c", strings.ToValidUTF8(host[:end], ""))
		c.check(c.try(protocol.MethodTextDocumentHover, c.at("host.c", 99, 99)).Err())
	}
	c.check(c.try(protocol.MethodShutdown, nil).Err())
	c.notify(protocol.MethodExit, nil)
	c.check(<-c.ended)
}

func TestBadConfigurationIsShown(t *testing.T) {
	c := newClient(t, testtree.New(t, map[string]string{config.FileName: "\nlevle = 'note'"}))
	c.open("a.c", "")
	shown := notified(c, protocol.MethodWindowShowMessage, func(protocol.ShowMessageParams) bool { return true })
	if !strings.Contains(shown.Message, `:2: unknown key "levle"`) {
		t.Errorf("the message is %q", shown.Message)
	}
}

func TestPreviewKeepsWhatItDidNotAnalyse(t *testing.T) {
	const twice = "void %s(cl_context c) {\ncl_mem b = clCreateBuffer(c, 0, 4, 0, 0);\nclReleaseMemObject(b);\n%s}\n"
	text := func(first string) string {
		return fmt.Sprintf(twice, "edited", first) + "\n" + fmt.Sprintf(twice, "other", "clReleaseMemObject(b);\n")
	}
	c := start(t)
	c.open("a.c", text(""))
	c.diagnostics("a.c", 1)
	for _, edit := range []struct{ inserted, want string }{{"\nclReleaseMemObject(b);\n", "[4 10]"}, {"\n\n", "[10]"}} {
		c.change("a.c", text(edit.inserted))
		for _, pass := range []string{"preview", "whole check"} {
			var lines []uint32
			for _, d := range notified(c, protocol.MethodTextDocumentPublishDiagnostics, func(protocol.PublishDiagnosticsParams) bool { return true }).Diagnostics {
				lines = append(lines, d.Range.Start.Line)
			}
			if fmt.Sprint(lines) != edit.want {
				t.Errorf("the %s marks lines %v, want %s", pass, lines, edit.want)
			}
		}
	}
}

func TestGoIsCheckedOnSave(t *testing.T) {
	const good = `package app

import "github.com/jgillich/go-opencl/cl"

func Fill(context *cl.Context, queue *cl.CommandQueue) {
	buffer, _ := context.CreateEmptyBuffer(cl.MemReadWrite, 64)
	queue.EnqueueWriteBufferFloat32(buffer, true, 0, make([]float32, 16), nil)
}
`
	bad := strings.Replace(good, "16", "17", 1)
	c := newClient(t, testtree.New(t, map[string]string{config.FileName: quiet, "go.mod": testtree.GoMod(t), "app.go": bad}))
	c.open("app.go", bad)
	if d := c.diagnostics("app.go", 1)[0]; d.Code != protocol.String("buffer-range") || d.Range.Start.Line != 6 {
		t.Errorf("the diagnostic is %+v", d)
	}
	c.change("app.go", good)
	testtree.Write(t, c.uri("app.go").FsPath(), good)
	c.notify(protocol.MethodTextDocumentDidSave, c.at("app.go", 0, 0))
	c.diagnostics("app.go", 0)
}
