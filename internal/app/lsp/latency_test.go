package lsp

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

// The parts of a generated project. Each stage is 40 lines: it uploads, launches a kernel and reads back.
const (
	projectHeader = `#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct gpu { cl_context context; cl_command_queue queue; cl_program program; };
int failed(cl_int status, const char *what);
int open_gpu(struct gpu *gpu);
`
	projectCommon = `#include "gpu.h"
int failed(cl_int status, const char *what) {
    if (status != CL_SUCCESS) fprintf(stderr, "%s: %d\n", what, status);
    return status != CL_SUCCESS;
}
int open_gpu(struct gpu *gpu) {
    const char *text = "__kernel void scale(__global float *v, float by, int n) { int i = get_global_id(0); if (i < n) v[i] *= by; }";
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) exit(1);
    if (!(gpu->context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL))) exit(1);
    if (!(gpu->queue = clCreateCommandQueue(gpu->context, device, 0, NULL))) exit(1);
    if (!(gpu->program = clCreateProgramWithSource(gpu->context, 1, &text, NULL, NULL))) exit(1);
    return clBuildProgram(gpu->program, 0, NULL, NULL, NULL, NULL);
}
`
	projectStage = `/* Scales the data by its peak. */
static int stage_%d(struct gpu *gpu, float *data, int n)
{
    cl_int status;
    size_t bytes = n * sizeof(float);
    size_t local = 64;
    size_t global = (n + local - 1) / local * local;
    float peak = 0;

    for (int i = 0; i < n; i++) {
        if (fabsf(data[i]) > peak)
            peak = fabsf(data[i]);
    }
    float by = peak > 0 ? 1 / peak : 1;

    cl_kernel kernel = clCreateKernel(gpu->program, "scale", &status);
    if (failed(status, "kernel"))
        return 1;
    cl_mem buffer = clCreateBuffer(gpu->context, CL_MEM_COPY_HOST_PTR, bytes, data, &status);
    if (failed(status, "buffer"))
        goto release_kernel;

    status = clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    status |= clSetKernelArg(kernel, 1, sizeof by, &by);
    status |= clSetKernelArg(kernel, 2, sizeof n, &n);
    if (failed(status, "arguments"))
        goto release_buffer;
    status = clEnqueueNDRangeKernel(gpu->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
    if (failed(status, "launch"))
        goto release_buffer;
    status = clEnqueueReadBuffer(gpu->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL);
    failed(status, "read");

release_buffer:
    clReleaseMemObject(buffer);
release_kernel:
    clReleaseKernel(kernel);
    return status != CL_SUCCESS;
}

`
)

func module(number, stages int) string {
	text, calls := "#include \"gpu.h\"\n", ""
	for i := range stages {
		text += fmt.Sprintf(projectStage, i)
		calls += fmt.Sprintf("    if (stage_%d(gpu, data, n)) return 1;\n", i)
	}
	return text + fmt.Sprintf("int module_%d(struct gpu *gpu, float *data, int n) {\n%s    return 0;\n}\n", number, calls)
}

// generatedProject is one program of 100 files, whose main calls every module. Module 0 has 2,000 lines.
func generatedProject() map[string]string {
	files := map[string]string{"gpu.h": projectHeader, "gpu.c": projectCommon, "module_0.c": module(0, 49)}
	main := "#include \"gpu.h\"\nint main(int argc, char **argv) {\n    struct gpu gpu;\n    int n = atoi(argv[1]);\n" +
		"    float *data = calloc(n, sizeof(float));\n    if (open_gpu(&gpu)) return 1;\n"
	for i := range 97 {
		if i > 0 {
			files[fmt.Sprintf("module_%d.c", i)] = module(i, 5)
		}
		files["gpu.h"] += fmt.Sprintf("int module_%d(struct gpu *gpu, float *data, int n);\n", i)
		main += fmt.Sprintf("    if (module_%d(&gpu, data, n)) return 1;\n", i)
	}
	files["main.c"] = main + "    return 0;\n}\n"
	return files
}

// BenchmarkEditLatency puts a bug into a file and takes it out again. It times each edit until the
// diagnostics show it, and until the whole program is checked. Beside that it times gcc -fsyntax-only on the file.
func BenchmarkEditLatency(b *testing.B) {
	const name = "module_0.c"
	files := generatedProject()
	dir := testtree.New(b, files)
	texts := []string{files[name], strings.Replace(files[name], "release_kernel:\n", "clReleaseMemObject(buffer);\nrelease_kernel:\n", 1)}
	c := newClient(b, dir)
	c.open(name, texts[0])
	c.diagnostics(name, 0)

	var ours, settled, gcc []time.Duration
	for edit := 1; b.Loop(); edit++ {
		start := time.Now()
		c.change(name, texts[edit%2])
		c.diagnostics(name, edit%2)
		ours = append(ours, time.Since(start))
		c.diagnostics(name, edit%2)
		settled = append(settled, time.Since(start))

		start = time.Now()
		c.check(exec.Command("gcc", "-fsyntax-only", filepath.Join(dir, name)).Run())
		gcc = append(gcc, time.Since(start))
	}
	b.ReportMetric(percentile(ours, 50), "median-ms")
	b.ReportMetric(percentile(ours, 95), "p95-ms")
	b.ReportMetric(percentile(settled, 95), "settled-p95-ms")
	b.ReportMetric(percentile(gcc, 50), "gcc-median-ms")
}

func percentile(times []time.Duration, percent int) (milliseconds float64) {
	slices.Sort(times)
	return times[(len(times)-1)*percent/100].Seconds() * 1000
}
