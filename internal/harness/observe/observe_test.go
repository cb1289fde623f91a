package observe

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func TestAReusedAddressIsANewObject(t *testing.T) {
	for reuses, want := range map[bool][]string{false: {"3 use-after-release error"}, true: nil} {
		p := start(t)
		p.reuses = reuses
		p.release(1, "clReleaseMemObject", p.in)
		p.create(p.buffer(2, 64))
		p.release(3, "clReleaseMemObject", p.in)
		expect(t, p.End(Succeeded).Findings, want...)
	}
}

func TestACallCutShortIsStillJudged(t *testing.T) {
	p := start(t)
	p.release(1, "clReleaseMemObject", p.in)
	p.begin(p.read(2, p.in, 1<<41, clapi.CL_TRUE))
	expect(t, p.End(Crashed).Findings, "2 use-after-release error")

	p = start(t)
	p.begin(p.at(1, "clFinish", p.queue))
	expect(t, p.End(Crashed).Unfinished, "1 call-failed error")
}

func TestAReleaseCountsFromItsEntry(t *testing.T) {
	p := start(t)
	release := p.begin(p.at(1, "clReleaseMemObject", p.in))
	p.thread, p.freed = 2, []uint64{p.in}
	reused := p.create(p.buffer(2, 64))
	p.finish(release, 0, 0)
	p.do(p.write(3, reused, 1<<41, clapi.CL_TRUE))
	p.release(4, "clReleaseMemObject", reused)
	observed := p.End(Succeeded)
	expect(t, observed.Findings)
	if slices.ContainsFunc(observed.Findings, func(f finding.Finding) bool { return f.Span.Line == 2 }) {
		t.Errorf("the new buffer is taken to leak: %v", observed.Findings)
	}
}

func TestARefusedReleaseIsReportedAndTakenBack(t *testing.T) {
	p := start(t)
	p.refuse(p.at(1, "clReleaseMemObject", p.in), clapi.CL_OUT_OF_RESOURCES)
	p.do(p.write(2, p.in, 1<<41, clapi.CL_TRUE))
	expect(t, p.End(Succeeded).Findings, "1 call-failed warning")
}

func TestAReleaseDuringACallIsNoFaultOfThatCall(t *testing.T) {
	p := start(t)
	read := p.begin(p.read(1, p.in, 1<<41, clapi.CL_TRUE))
	p.begin(p.at(2, "clFinish", p.queue))
	p.thread = 2
	p.release(3, "clReleaseMemObject", p.in)
	p.release(4, "clReleaseCommandQueue", p.queue)
	p.finish(read, 0, 0)
	expect(t, p.End(Succeeded).Findings)
}

func TestWaitingNamesTheUserEvent(t *testing.T) {
	p := start(t)
	gate := p.create(p.at(1, "clCreateUserEvent", p.context, 0))
	held := p.eventOf(after(gate, p.launch(2, p.kernel, 64, 16)))
	for i := range uint64(100) { // more than the model keeps pending
		p.do(p.write(3, p.out, 1<<41+64*i, clapi.CL_FALSE))
	}
	p.begin(after(gate, p.at(4, "clWaitForEvents", 0, 0)))
	p.begin(after(held, p.at(5, "clWaitForEvents", 0, 0)))
	p.begin(p.at(6, "clFinish", p.queue))
	p.begin(p.read(7, p.in, 1<<42, clapi.CL_TRUE))
	p.begin(p.at(8, "clFlush", p.queue))
	check := func(want ...[2]int32) {
		t.Helper()
		var got [][2]int32
		for _, wait := range p.Waiting() {
			got = append(got, [2]int32{wait.Span.Line, wait.UserEvent.Line})
		}
		if !slices.Equal(got, want) || p.Waiting()[2].Function != "clFinish" {
			t.Errorf("got %v, want %v", p.Waiting(), want)
		}
	}
	check([2]int32{4, 1}, [2]int32{5, 1}, [2]int32{6, 1}, [2]int32{7, 1}, [2]int32{8, 0})
	set := p.begin(p.at(9, "clSetUserEventStatus", gate, 5))
	check([2]int32{4, 0}, [2]int32{5, 0}, [2]int32{6, 0}, [2]int32{7, 0}, [2]int32{8, 0}, [2]int32{9, 0})
	p.finish(set, clapi.CL_INVALID_VALUE, 0)
	check([2]int32{4, 1}, [2]int32{5, 1}, [2]int32{6, 1}, [2]int32{7, 1}, [2]int32{8, 0})
}

func TestATimeLimitIsNoFinding(t *testing.T) {
	const deadlock, stalled = "3 event-deadlock error", "3 call-failed error"
	for name, test := range map[string]struct {
		ending         Ending
		prepare        func(p *program, gate uint64)
		found, stalled []string
	}{
		"hung":        {Hung, func(*program, uint64) {}, []string{deadlock}, nil},
		"interrupted": {Interrupted, func(*program, uint64) {}, []string{deadlock}, nil},
		"slow":        {Hung, func(p *program, gate uint64) { p.do(p.at(4, "clSetUserEventStatus", gate, 0)) }, nil, []string{stalled}},
		"threads":     {Hung, func(p *program, _ uint64) { p.Concurrent = true }, nil, []string{deadlock, stalled}},
		"callback": {Interrupted, func(p *program, _ uint64) {
			p.do(p.at(5, "clSetEventCallback", p.eventOf(p.launch(4, p.kernel, 64, 16)), 0, 0x500, 0))
		}, nil, []string{deadlock}},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			gate := p.create(p.at(1, "clCreateUserEvent", p.context, 0))
			p.do(after(gate, p.launch(2, p.kernel, 64, 16)))
			test.prepare(p, gate)
			p.begin(p.at(3, "clFinish", p.queue))
			observed := p.End(test.ending)
			expect(t, slices.Concat(observed.Findings, observed.Unfinished), test.found...)
			expect(t, observed.Stalled, test.stalled...)
		})
	}
}

func TestNothingFollowsFromTheAbsenceOfAnExtensionsCalls(t *testing.T) {
	const unset, uneven = "8 arg-unset error", "9 work-size error"
	all := []string{"4 uninit-buffer warning", "5 uninit-buffer warning", "6 pending-transfer error", unset, uneven}
	for _, test := range []struct {
		name    string
		address uint64
		want    []string
		gaps    int
	}{
		{"clEnqueueCommandBufferKHR", 0, all, 0},
		{"clGetKernelSubGroupInfoKHR", 0x500, all, 0},
		{"clEnqueueCommandBufferKHR", 0x500, []string{unset, uneven}, 1},
		{"clSetKernelArgMemPointerINTEL", 0x500, []string{uneven}, 1},
	} {
		p := start(t)
		earlier := p.create(p.buffer(1, 64))
		for range 2 {
			p.finish(p.begin(reading(p.at(2, "clGetExtensionFunctionAddress", nameAt), text(nameAt, test.name))), 0, test.address)
		}
		later := p.create(p.buffer(3, 64))
		p.do(p.read(4, earlier, 1<<41, clapi.CL_TRUE))
		p.do(p.read(5, later, 1<<41, clapi.CL_FALSE))
		p.touch(6, trace.Touch, 1<<41)
		p.do(p.launch(8, p.create(p.newKernel(7, "step")), 64, 16))
		p.do(p.launch(9, p.kernel, 65, 16))
		p.do(p.at(10, "clFinish", p.queue))
		observed := p.End(Succeeded)
		expect(t, observed.Findings, test.want...)
		gaps := slices.DeleteFunc(observed.Coverage.Gaps, func(gap finding.Gap) bool { return gap.Span.Line != 2 || !strings.Contains(gap.Reason, test.name) })
		if len(gaps) != test.gaps {
			t.Errorf("%s gave the gaps %v", test.name, gaps)
		}
	}
}

// A program that corrupts its memory can put anything into its trace.
func FuzzFeed(f *testing.F) {
	functions := clapi.Functions()
	for i := range functions {
		f.Add(slices.Concat([]byte{0, byte(i)}, slices.Repeat([]byte{byte(i % 8)}, 16), []byte{byte(i % 16), byte(i / 2)}, slices.Repeat([]byte{5}, 16)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p := start(t)
		pool := []uint64{0, 1, p.context, p.queue, p.kernel, p.in, p.program, valueAt, 64, 1 << 63, 8, ^uint64(0)}
		for chunk := range slices.Chunk(data, 18) {
			if len(chunk) < 18 {
				break
			}
			function := functions[int(chunk[1])%len(functions)]
			word := func(i int) uint64 { return pool[int(chunk[2+i])%len(pool)] }
			call := p.at(uint64(chunk[1])+1, function.Name)
			for i := range function.Params {
				call.Args = append(call.Args, word(i))
			}
			memory := trace.Piece{Address: valueAt, Data: binary.LittleEndian.AppendUint64(nil, word(14))}
			switch kind := trace.Kind(chunk[0] % 16); {
			case trace.Read <= kind && kind <= trace.Fault:
				p.Feed(&trace.Event{Kind: kind, Address: word(0), Size: word(1)})
			case kind == 15:
				p.begin(reading(call, memory))
			default:
				p.finish(p.begin(reading(call, memory)), -int32(chunk[0]/16), word(15), memory)
			}
			p.Waiting()
		}
		for _, found := range p.End(Ending(len(data) % 5)).Findings {
			if found.Rule == "" {
				t.Error("a finding has no rule")
			}
		}
	})
}
