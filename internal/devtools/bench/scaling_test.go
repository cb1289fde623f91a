//go:build linux

package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

const (
	prologue = `#include <CL/cl.h>
#define CHECK(call) if ((call) != CL_SUCCESS) exit(1)
`
	parameters = "(cl_context context, cl_command_queue queue, float *data, int n, const int *flags)"
	arguments  = "(context, queue, data, n, flags);\n"
	roundTrip  = `{
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, 0, n * sizeof(float), NULL, &status);
    CHECK(status);
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, n * sizeof(float), data, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, n * sizeof(float), data, 0, NULL, NULL));
    for (int i = 0; i < n; i++) data[i] += 1;
    clReleaseMemObject(buffer);
}
`
)

func repeat(n int, piece func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(piece(i))
	}
	return text.String()
}

func oneFunction(body string) map[string]string {
	return map[string]string{"a.c": prologue + "void run" + parameters + " {\n" + body + "}\n"}
}

func manyFiles(n int) map[string]string {
	files := map[string]string{}
	for i := range n {
		files[fmt.Sprintf("a%d.c", i)] = fmt.Sprintf("%svoid run%d%s %s", prologue, i, parameters, roundTrip)
	}
	return files
}

func longFunction(n int) map[string]string { return oneFunction(strings.Repeat(roundTrip, n)) }

func branchesInARow(n int) map[string]string {
	return oneFunction(repeat(n, func(i int) string { return fmt.Sprintf("if (flags[%d]) %s", i, roundTrip) }))
}

func deepCalls(n int) map[string]string {
	return map[string]string{"a.c": prologue + "static void level0" + parameters + " {}\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("void level%d%s {\n%slevel%d%s}\n", i+1, parameters, roundTrip, i, arguments)
	})}
}

// BenchmarkScaling reports how cost grows with ten times the input, for each way in which input can grow.
func BenchmarkScaling(b *testing.B) {
	const size = 100
	binary := build(b)
	for _, shape := range []struct {
		name     string
		generate func(n int) map[string]string
	}{{"files", manyFiles}, {"length", longFunction}, {"branches", branchesInARow}, {"depth", deepCalls}} {
		b.Run(shape.name, func(b *testing.B) {
			smallDir, largeDir := testtree.New(b, shape.generate(size)), testtree.New(b, shape.generate(10*size))
			var small, large cost
			for b.Loop() {
				small.add(lint(b, binary, smallDir))
				large.add(lint(b, binary, largeDir))
			}
			b.ReportMetric(large.milliseconds(b.N), "large-cpu-ms")
			b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "times-cpu")
			b.ReportMetric(large.peakMB/small.peakMB, "times-memory")
		})
	}
}
