package observe

import (
	"testing"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

const acquireGL, releaseGL = "clEnqueueAcquireGLObjects", "clEnqueueReleaseGLObjects"

func (p *program) handOver(line uint64, name string, object uint64, status int32) {
	p.finish(p.begin(reading(p.at(line, name, p.queue, 1, listAt, 0, 0, 0), words(listAt, object))), status, 0)
}

func (p *program) obtain(line uint64, name string) {
	p.create(reading(p.at(line, "clGetExtensionFunctionAddress", nameAt), text(nameAt, name)))
}

func TestGLObjectsAreUsedWhileAcquired(t *testing.T) {
	for name, test := range map[string]struct {
		before func(p *program, shared uint64)
		want   []string
	}{
		"acquired": {func(p *program, shared uint64) { p.handOver(3, acquireGL, shared, 0) }, nil},
		"never":    {func(*program, uint64) {}, []string{"9 gl-sharing error"}},
		"released": {func(p *program, shared uint64) {
			p.handOver(3, acquireGL, shared, 0)
			p.handOver(4, releaseGL, shared, 0)
		}, []string{"9 gl-sharing error"}},
		"twice": {func(p *program, shared uint64) {
			p.handOver(3, acquireGL, shared, 0)
			p.handOver(4, acquireGL, shared, 0)
		}, []string{"4 gl-sharing error"}},
		"tried again": {func(p *program, shared uint64) {
			p.handOver(3, acquireGL, shared, clapi.CL_OUT_OF_RESOURCES)
			p.handOver(4, acquireGL, shared, 0)
		}, []string{"3 call-failed warning"}},
		"by a pointer that is not watched": {func(p *program, _ uint64) { p.obtain(3, acquireGL) }, nil},
		"with only a fence":                {func(p *program, _ uint64) { p.obtain(3, "clCreateEventFromGLsyncKHR") }, []string{"9 gl-sharing error"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			shared := p.create(p.at(1, "clCreateFromGLBuffer", p.context, clapi.CL_MEM_READ_WRITE, 7, 0))
			p.do(p.set(2, p.kernel, 1, 8, shared))
			test.before(p, shared)
			p.do(p.launch(9, p.kernel, 64, 16))
			expect(t, p.End(Succeeded).Findings, test.want...)
		})
	}
}

func TestALaunchNeedsABuildForItsDevice(t *testing.T) {
	for built, want := range map[uint64][]string{1: {"7 unbuilt-program error"}, 2: nil} {
		p := start(t)
		devices := words(listAt, p.address(), p.address())
		second := p.next
		p.finish(p.begin(p.at(1, "clGetDeviceIDs", p.address(), clapi.CL_DEVICE_TYPE_GPU, 2, listAt, valueAt)), 0, 0, devices, words(valueAt, 2))
		p.context = p.create(reading(p.at(2, "clCreateContext", 0, 2, listAt, 0, 0, 0), devices))
		p.queue = p.create(p.at(3, "clCreateCommandQueue", p.context, second, 0, 0))
		p.program = p.source(4, "kernel void idle(void) {}")
		p.do(reading(p.at(5, "clBuildProgram", p.program, built, listAt, 0, 0, 0), devices))
		p.do(p.launch(7, p.create(p.newKernel(6, "idle")), 64, 16))
		expect(t, p.End(Succeeded).Findings, want...)
	}
}

func TestACallReadsItsSizesFromTheMiddleOfAPendingRead(t *testing.T) {
	const block = 1 << 41
	for blocking, want := range map[uint64][]string{clapi.CL_FALSE: {"2 pending-transfer error"}, clapi.CL_TRUE: nil} {
		p := start(t)
		p.do(p.read(1, p.in, block, blocking))
		p.do(reading(p.at(2, "clEnqueueNDRangeKernel", p.queue, p.kernel, 1, 0, block+8, 0, 0, 0, 0), words(block+8, 64)))
		p.do(p.at(3, "clFinish", p.queue))
		expect(t, p.End(Succeeded).Findings, want...)
	}
}

func TestACallWritesItsEventIntoAnEndedMapping(t *testing.T) {
	p := start(t)
	stale := p.mapAndUnmap(1, p.in)
	p.finish(p.begin(p.at(3, "clEnqueueMarkerWithWaitList", p.queue, 0, 0, stale+8)), 0, 0, words(stale+8, p.address()))
	expect(t, p.End(Succeeded).Findings, "3 use-after-unmap error")
}
