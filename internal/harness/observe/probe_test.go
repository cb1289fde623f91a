package observe

import (
	"testing"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

func TestAHandledProbeIsANote(t *testing.T) {
	const newer = "__kernel void k(__global int *v) { int *p = v; *p = 1; }"
	const uneven, tooLarge = clapi.CL_INVALID_WORK_GROUP_SIZE, clapi.CL_INVALID_BUFFER_SIZE
	for name, test := range map[string]struct {
		run    func(p *program)
		ending Ending
		want   []string
	}{
		"a smaller buffer": {func(p *program) {
			p.refuse(p.buffer(1, 1<<40), tooLarge)
			p.create(p.buffer(1, 1<<20))
		}, Failed, []string{"1 call-failed note"}},
		"no smaller buffer":            {func(p *program) { p.refuse(p.buffer(1, 1<<40), tooLarge) }, Failed, []string{"1 call-failed error"}},
		"a buffer that was not needed": {func(p *program) { p.refuse(p.buffer(1, 1<<40), tooLarge) }, Succeeded, []string{"1 call-failed note"}},
		"an empty buffer": {func(p *program) {
			p.refuse(p.buffer(1, 0), tooLarge)
			p.create(p.buffer(2, 64))
		}, Succeeded, []string{"1 buffer-range error"}},
		"a missing buffer that is written": {func(p *program) {
			p.refuse(p.buffer(1, 1<<40), tooLarge)
			p.create(p.buffer(2, 64))
			p.refuse(p.write(3, 0, 1<<41, clapi.CL_TRUE), clapi.CL_INVALID_MEM_OBJECT)
		}, Succeeded, []string{"1 call-failed error", "1 unchecked-error warning"}},
		"a missing buffer that is an argument": {func(p *program) {
			p.refuse(p.buffer(1, 1<<40), tooLarge)
			p.create(p.buffer(2, 64))
			p.do(p.set(3, p.kernel, 0, 8, 0))
		}, Succeeded, []string{"1 call-failed warning"}},
		"other options": {func(p *program) {
			program := p.source(1, newer)
			p.refuse(p.build(2, program, "-cl-std=CL1.2"), clapi.CL_BUILD_PROGRAM_FAILURE)
			p.do(p.build(3, program, "-cl-std=CL2.0"))
		}, Succeeded, []string{"1 kernel-compile note"}},
		"no other options": {func(p *program) {
			p.refuse(p.build(2, p.source(1, newer), "-cl-std=CL1.2"), clapi.CL_BUILD_PROGRAM_FAILURE)
		}, Succeeded, []string{"1 kernel-compile error"}},
		"source after a stale binary": {func(p *program) {
			p.refuse(p.at(1, "clCreateProgramWithIL", p.context, textAt, 64, 0), clapi.CL_INVALID_BINARY)
			p.source(2, kernelText)
		}, Failed, []string{"1 call-failed note"}},
		"an optional kernel": {func(p *program) {
			p.refuse(p.newKernel(1, "step_"), clapi.CL_INVALID_KERNEL_NAME)
			p.create(p.newKernel(2, "step"))
		}, Succeeded, []string{"1 kernel-name note"}},
		"smaller groups": {func(p *program) {
			p.refuse(p.launch(1, p.kernel, 96, 128), uneven)
			p.refuse(p.launch(1, p.kernel, 96, 64), uneven)
			p.do(p.launch(1, p.kernel, 96, 32))
		}, Succeeded, []string{"1 work-size note"}},
		"smaller groups, but once": {func(p *program) {
			p.refuse(p.launch(1, p.kernel, 96, 64), uneven)
			p.do(p.launch(1, p.kernel, 96, 32))
			p.refuse(p.launch(1, p.kernel, 96, 64), uneven)
		}, Succeeded, []string{"1 work-size error"}},
		"a launch that fails in one round": {func(p *program) {
			p.refuse(p.launch(1, p.kernel, 96, 64), uneven)
			p.do(p.launch(1, p.kernel, 128, 64))
			p.do(p.launch(1, p.kernel, 96, 32))
		}, Succeeded, []string{"1 work-size error"}},
		"a transfer that fails in one round": {func(p *program) {
			small := p.create(p.buffer(1, 32))
			p.refuse(p.write(2, small, 1<<41, clapi.CL_TRUE), clapi.CL_INVALID_VALUE)
			p.do(p.write(2, p.in, 1<<41, clapi.CL_TRUE))
		}, Succeeded, []string{"2 buffer-range error"}},
		"an argument of another size": {func(p *program) {
			p.refuse(p.set(1, p.kernel, 2, 8, 1), clapi.CL_INVALID_ARG_SIZE)
			p.do(p.set(2, p.kernel, 2, 4, 1))
		}, Succeeded, []string{"1 arg-size note"}},
		"an argument that fails in one round": {func(p *program) {
			p.refuse(p.set(1, p.kernel, 2, 8, 1), clapi.CL_INVALID_ARG_SIZE)
			p.do(p.launch(2, p.kernel, 64, 16))
			p.do(p.set(3, p.kernel, 2, 4, 1))
		}, Succeeded, []string{"1 arg-size error"}},
		"a probe with another fault": {func(p *program) {
			p.release(1, "clReleaseMemObject", p.in)
			p.refuse(p.launch(2, p.kernel, 96, 64), uneven)
			p.do(p.launch(2, p.kernel, 96, 32))
		}, Succeeded, []string{"2 use-after-release error", "2 work-size note"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			test.run(p)
			expect(t, p.End(test.ending).Findings, test.want...)
		})
	}
}
