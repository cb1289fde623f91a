package observe

import (
	"flag"
	"runtime"
	"testing"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

var rounds = flag.Uint64("rounds", mostRetired+1000, "the shorter length of the loops that test for a bound on memory")

type loop struct {
	name string
	// round gets what the last round returned.
	round func(p *program, i, last uint64) uint64
}

func scalarRound(p *program, i, _ uint64) uint64 {
	p.do(p.set(1, p.kernel, 2, 4, i+1))
	p.do(p.launch(2, p.kernel, 64, 16))
	return 0
}

var loops = []loop{
	{"scalar", scalarRound},
	{"events", func(p *program, i, last uint64) uint64 {
		p.do(p.set(1, p.kernel, 2, 4, i+1))
		event := p.eventOf(after(last, p.launch(2, p.kernel, 64, 16)))
		if last != 0 {
			p.release(3, "clReleaseEvent", last)
		}
		if i%100 == 0 {
			p.do(p.at(4, "clFinish", p.queue))
		}
		return event
	}},
	{"swapped", func(p *program, i, _ uint64) uint64 {
		p.in, p.out = p.out, p.in
		p.do(p.set(1, p.kernel, 0, 8, p.in))
		p.do(p.set(2, p.kernel, 1, 8, p.out))
		p.do(p.launch(3, p.kernel, 16*(i+1), 16))
		return 0
	}},
	{"buffers", func(p *program, i, _ uint64) uint64 {
		buffer, heap := p.create(p.buffer(1, 256+i)), 1<<41+128*i
		p.do(p.write(2, buffer, heap, clapi.CL_FALSE))
		p.do(p.set(3, p.kernel, 0, 8, buffer))
		p.do(p.launch(4, p.kernel, 64, 16))
		p.mapAndUnmap(5, buffer)
		p.do(p.read(7, buffer, heap+64, clapi.CL_TRUE))
		p.release(8, "clReleaseMemObject", buffer)
		return 0
	}},
	{"kernels", func(p *program, _, _ uint64) uint64 {
		kernel := p.create(p.newKernel(1, "step"))
		p.setAll(2, kernel, p.in, p.out)
		p.do(p.launch(5, kernel, 64, 16))
		p.release(6, "clReleaseKernel", kernel)
		return 0
	}},
	{"finish", func(p *program, _, _ uint64) uint64 {
		p.do(p.at(1, "clFinish", p.queue))
		return 0
	}},
	{"profiling", func(p *program, i, event uint64) uint64 {
		if event == 0 {
			event = p.eventOf(p.write(1, p.in, 1<<41, clapi.CL_TRUE))
		}
		p.do(p.at(2, "clGetEventProfilingInfo", event, clapi.CL_PROFILING_COMMAND_START+i%2, 8, valueAt, 0))
		return event
	}},
	{"timed", func(p *program, _, _ uint64) uint64 {
		event := p.eventOf(p.launch(1, p.kernel, 64, 16))
		p.do(after(event, p.at(2, "clWaitForEvents", 0, 0)))
		p.do(p.at(3, "clGetEventProfilingInfo", event, clapi.CL_PROFILING_COMMAND_START, 8, valueAt, 0))
		p.do(p.at(4, "clGetEventProfilingInfo", event, clapi.CL_PROFILING_COMMAND_END, 8, valueAt, 0))
		p.release(5, "clReleaseEvent", event)
		return 0
	}},
}

func eachLoop(run func(name string, l loop, reuses bool)) {
	for _, l := range loops {
		run(l.name+"/fresh", l, false)
		run(l.name+"/reused", l, true)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryDoesNotGrowWithTheRun(t *testing.T) {
	const noise = 256 << 10 // tables whose entries come and go change their size
	eachLoop(func(name string, l loop, reuses bool) {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			p.reuses = reuses
			var i, last uint64
			var live [2]int64
			for j, length := range []uint64{*rounds, max(4**rounds, *rounds/100_000*1_000_000)} {
				for ; i < length; i++ {
					last = l.round(p, i, last)
				}
				live[j] = liveHeap()
			}
			if t.Logf("%d KiB, then %d KiB", live[0]>>10, live[1]>>10); live[1] > live[0]+noise {
				t.Error("the live heap has grown")
			}
			expect(t, p.End(Succeeded).Findings)
		})
	})
}

func TestALateFaultIsFound(t *testing.T) {
	for want, fault := range map[string]func(p *program){
		"1 arg-size error":  func(p *program) { p.do(p.set(1, p.kernel, 2, 8, 7)) },
		"2 work-size error": func(p *program) { p.do(p.launch(2, p.kernel, 64, 48)) },
		"2 use-after-release error": func(p *program) {
			p.release(3, "clReleaseMemObject", p.in)
			scalarRound(p, 7, 0)
		},
		"909 use-after-release error": func(p *program) {
			p.release(3, "clReleaseMemObject", p.in)
			p.do(p.set(909, p.kernel, 0, 8, p.in))
		},
		"5 use-after-unmap error": func(p *program) { p.touch(5, trace.Write, p.mapAndUnmap(3, p.in)) },
		"2 call-failed warning":   func(p *program) { p.refuse(p.launch(2, p.kernel, 64, 16), clapi.CL_OUT_OF_RESOURCES) },
		"1 call-failed warning":   func(p *program) { p.refuse(p.set(1, p.kernel, 2, 4, 7), clapi.CL_OUT_OF_RESOURCES) },
		"1 pending-transfer error": func(p *program) {
			read := p.read(3, p.in, valueAt, clapi.CL_FALSE)
			read.Heap = nil
			p.do(read)
			scalarRound(p, 7, 0)
			p.do(p.at(4, "clFinish", p.queue))
		},
	} {
		t.Run(want, func(t *testing.T) {
			p := start(t)
			for i := range *rounds {
				scalarRound(p, i, 0)
			}
			fault(p)
			expect(t, p.End(Succeeded).Findings, want)
		})
	}
}

func TestAKernelsUsesOutlastItsStudy(t *testing.T) {
	p := start(t)
	for i := range uint64(100) {
		p.do(p.launch(1, p.kernel, 16*(i+1), 16))
	}
	p.do(p.set(3, p.kernel, 0, 8, p.create(p.buffer(2, bufferSize))))
	p.do(p.launch(1, p.kernel, 1<<16, 16))
	expect(t, p.End(Succeeded).Findings, "1 uninit-buffer warning")
}

func TestAUseThatDependsOnALateValueIsNotCertain(t *testing.T) {
	p := start(t)
	p.program = p.source(1, "__kernel void add(__global const float *in, __global float *out, int n) { out[get_global_id(0)] = n > 0 ? in[0] : 0; }")
	p.do(p.build(2, p.program, ""))
	kernel := p.create(p.newKernel(3, "add"))
	p.setAll(4, kernel, p.in, p.out)
	for i := range uint64(100) {
		p.do(p.launch(7, kernel, 16*(i+1), 16))
	}
	p.do(p.set(9, kernel, 0, 8, p.create(p.buffer(8, bufferSize))))
	p.do(p.set(10, kernel, 2, 4, 0))
	p.do(p.launch(7, kernel, 64, 16))
	expect(t, p.End(Succeeded).Findings)
}

func TestOnlyIdenticalLaunchesRace(t *testing.T) {
	for step, want := range map[uint64][]string{0: {"3 missing-dependency warning"}, 1: nil} {
		p := start(t)
		p.queue = p.create(p.at(1, "clCreateCommandQueue", p.context, p.address(), clapi.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0))
		p.program = p.source(4, "__kernel void add(__global const float *in, __global float *out, int n) { out[get_global_id(0) + n] += *in; }")
		p.do(p.build(5, p.program, ""))
		p.kernel = p.create(p.newKernel(6, "add"))
		p.setAll(7, p.kernel, p.in, p.out)
		for i := range uint64(2 * mostValues) {
			p.do(p.set(2, p.kernel, 2, 4, 1+step*i))
			p.do(p.launch(3, p.kernel, 64, 16))
		}
		expect(t, p.End(Succeeded).Findings, want...)
	}
}

func TestAnObjectIsKnownForAWhileAfterItsRelease(t *testing.T) {
	for later, want := range map[int][]string{mostRetired / 2: {"4 use-after-release error"}, mostRetired: nil} {
		p := start(t)
		p.release(1, "clReleaseMemObject", p.in)
		for range later {
			p.release(3, "clReleaseMemObject", p.create(p.buffer(2, 64)))
		}
		p.do(p.read(4, p.in, 1<<41, clapi.CL_TRUE))
		expect(t, p.End(Succeeded).Findings, want...)
	}
}

// BenchmarkLoops includes the making of the events, which the reader of a trace has to do too.
func BenchmarkLoops(b *testing.B) {
	eachLoop(func(name string, l loop, reuses bool) {
		b.Run(name, func(b *testing.B) {
			p := start(b)
			p.reuses = reuses
			var i, last uint64
			for ; i < 2*mostValues; i++ {
				last = l.round(p, i, last)
			}
			calls := p.serial
			for b.ReportAllocs(); b.Loop(); i++ {
				last = l.round(p, i, last)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(p.serial-calls), "ns/call")
		})
	})
}
