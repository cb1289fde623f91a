package observe

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

const kernelText = `__kernel void step(__global const float *in, __global float *out, int n) {
	size_t i = get_global_id(0);
	out[i] = in[i] + n;
}`

const bufferSize = 1 << 24

// The addresses of the program's variables.
const (
	valueAt = 0x7000 + 0x100*iota
	globalAt
	localAt
	listAt
	eventAt
	stringsAt
	nameAt
	textAt
)

// A program makes up the events of a process. It has no debug information, so the address of a call is its line.
type program struct {
	*Recording
	thread, serial, next uint64
	// freed holds the addresses of released objects, if the driver is to use them again.
	freed  []uint64
	reuses bool

	context, queue, program, kernel, in, out uint64
}

func newRecording(dir string) *Recording {
	symbols := symbol.New(dir)
	symbols.Add(trace.Module{Path: filepath.Join(dir, "app"), End: 0x1000})
	return New(symbols, source.NewFiles(dir, nil), filepath.Clean)
}

// start returns a program that is ready to launch its kernel. Its lines are those from 900 on.
func start(t testing.TB) *program {
	p := &program{Recording: newRecording(t.TempDir()), thread: 1, next: 1 << 32}
	device := p.address()
	p.context = p.create(reading(p.at(900, "clCreateContext", 0, 1, listAt, 0, 0, 0), words(listAt, device)))
	p.queue = p.create(p.at(901, "clCreateCommandQueue", p.context, device, clapi.CL_QUEUE_PROFILING_ENABLE, 0))
	p.program = p.source(902, kernelText)
	p.do(p.build(903, p.program, ""))
	p.kernel = p.create(p.newKernel(904, "step"))
	p.in, p.out = p.create(p.buffer(905, bufferSize)), p.create(p.buffer(906, bufferSize))
	p.do(p.write(907, p.in, 1<<40, clapi.CL_TRUE))
	p.do(p.write(908, p.out, 1<<40, clapi.CL_TRUE))
	p.setAll(909, p.kernel, p.in, p.out)
	return p
}

func (p *program) at(line uint64, name string, args ...uint64) *trace.Call {
	p.serial++
	return &trace.Call{Serial: p.serial, Function: clapi.Lookup(name), Args: args, Stack: []trace.Frame{{PC: line}}}
}

func words(address uint64, list ...uint64) trace.Piece {
	piece := trace.Piece{Address: address}
	for _, word := range list {
		piece.Data = binary.LittleEndian.AppendUint64(piece.Data, word)
	}
	return piece
}

func reading(call *trace.Call, pieces ...trace.Piece) *trace.Call {
	call.Before = append(call.Before, pieces...)
	return call
}

func text(address uint64, s string) trace.Piece {
	return trace.Piece{Address: address, Data: append([]byte(s), 0)}
}

func (p *program) begin(call *trace.Call) *trace.Call {
	p.Feed(&trace.Event{Kind: trace.Enter, Thread: p.thread, Stack: call.Stack, Call: call})
	return call
}

func (p *program) finish(call *trace.Call, status int32, result uint64, after ...trace.Piece) {
	call.Returned, call.Status, call.Result, call.After = true, status, result, after
	p.Feed(&trace.Event{Kind: trace.Leave, Thread: p.thread, Stack: call.Stack, Call: call})
}

func (p *program) do(call *trace.Call)                   { p.finish(p.begin(call), 0, 0) }
func (p *program) refuse(call *trace.Call, status int32) { p.finish(p.begin(call), status, 0) }

func (p *program) address() (address uint64) {
	if n := len(p.freed); n > 0 {
		address, p.freed = p.freed[n-1], p.freed[:n-1]
		return address
	}
	p.next += 0x1000
	return p.next
}

func (p *program) create(call *trace.Call) uint64 {
	p.finish(p.begin(call), 0, p.address())
	return call.Result
}

func (p *program) release(line uint64, name string, object uint64) {
	if p.do(p.at(line, name, object)); p.reuses {
		p.freed = append(p.freed, object)
	}
}

func (p *program) source(line uint64, code string) uint64 {
	return p.create(reading(p.at(line, "clCreateProgramWithSource", p.context, 1, stringsAt, 0, 0), words(stringsAt, textAt), text(textAt, code)))
}

func (p *program) build(line, program uint64, options string) *trace.Call {
	return reading(p.at(line, "clBuildProgram", program, 0, 0, nameAt, 0, 0), text(nameAt, options))
}

func (p *program) newKernel(line uint64, name string) *trace.Call {
	return reading(p.at(line, "clCreateKernel", p.program, nameAt, 0), text(nameAt, name))
}

func (p *program) buffer(line, size uint64) *trace.Call {
	return p.at(line, "clCreateBuffer", p.context, 0, size, 0, 0)
}

func (p *program) write(line, buffer, from, blocking uint64) *trace.Call {
	call := p.at(line, "clEnqueueWriteBuffer", p.queue, buffer, blocking, 0, 64, from, 0, 0, 0)
	call.Heap = []trace.HeapBlock{{Address: from, Size: 64}}
	return call
}

func (p *program) read(line, buffer, to, blocking uint64) *trace.Call {
	call := p.write(line, buffer, to, blocking)
	call.Function = clapi.Lookup("clEnqueueReadBuffer")
	return call
}

func (p *program) set(line, kernel, index, size, value uint64) *trace.Call {
	piece := words(valueAt, value)
	piece.Data = piece.Data[:size]
	return reading(p.at(line, "clSetKernelArg", kernel, index, size, valueAt), piece)
}

func (p *program) setAll(line, kernel, in, out uint64) {
	p.do(p.set(line, kernel, 0, 8, in))
	p.do(p.set(line+1, kernel, 1, 8, out))
	p.do(p.set(line+2, kernel, 2, 4, 1))
}

func (p *program) launch(line, kernel, global, local uint64) *trace.Call {
	call := p.at(line, "clEnqueueNDRangeKernel", p.queue, kernel, 1, 0, globalAt, localAt, 0, 0, 0)
	return reading(call, words(globalAt, global), words(localAt, local))
}

// after makes a call wait for an event, unless that is 0.
func after(event uint64, call *trace.Call) *trace.Call {
	if list := call.Function.Index(clapi.WaitList); event != 0 {
		call.Args[list-1], call.Args[list] = 1, listAt
		reading(call, words(listAt, event))
	}
	return call
}

func (p *program) eventOf(call *trace.Call) uint64 {
	event := p.address()
	call.Args[call.Function.Index(clapi.EventOut)] = eventAt
	p.finish(p.begin(call), 0, 0, words(eventAt, event))
	return event
}

// mapAndUnmap returns the address of the shadow.
func (p *program) mapAndUnmap(line, buffer uint64) uint64 {
	call := p.at(line, "clEnqueueMapBuffer", p.queue, buffer, clapi.CL_TRUE, clapi.CL_MAP_WRITE, 0, 64, 0, 0, 0, 0)
	call.Shadowed, p.next = true, p.next+0x1000
	p.finish(p.begin(call), 0, p.next)
	p.do(p.at(line+1, "clEnqueueUnmapMemObject", p.queue, buffer, call.Result, 0, 0, 0))
	return call.Result
}

func (p *program) touch(line uint64, kind trace.Kind, address uint64) {
	p.Feed(&trace.Event{Kind: kind, Thread: p.thread, Stack: []trace.Frame{{PC: line}}, Address: address, Size: 1})
}

// expect compares findings, other than leaks, with lines such as "12 work-size error".
func expect(t *testing.T, findings []finding.Finding, want ...string) {
	t.Helper()
	var got, messages []string
	for _, f := range findings {
		if f.Rule != "leak" {
			got, messages = append(got, fmt.Sprintf("%d %s %v", f.Span.Line, f.Rule, f.Severity)), append(messages, f.Message)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q\nmessages: %q", got, want, messages)
	}
}
