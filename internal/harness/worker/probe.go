package worker

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// An Answer is what a driver said to the last call of a probe.
type Answer struct {
	Call   string
	Status int32
	Log    string // of a build
}

// The room behind a probe's pointer is at least enough for any struct or list of the API.
const (
	leastRoom = 4096
	mostRoom  = 1 << 28
)

// A prober holds the objects and the memory of a probe until the process ends.
type prober struct {
	*server
	objects map[int]uintptr
	memory  [][]byte
	texts   runtime.Pinner
}

func (s *server) probe(probe *repro.Probe) (Answer, error) {
	p := &prober{server: s, objects: map[int]uintptr{repro.ProbeDevice: s.device.handle, repro.ProbePlatform: s.device.platform}}
	defer p.texts.Unpin()
	var answer Answer
	for i, call := range probe.Calls {
		result, err := p.perform(call)
		p.objects[call.Result], answer.Call = result, call.Name
		if err == nil {
			continue
		}
		refused, ok := errors.AsType[refusal](err)
		if !ok {
			return answer, err
		}
		if i < len(probe.Calls)-1 {
			return answer, fmt.Errorf("the calls that lead up to it failed: %w", err)
		}
		answer.Status = refused.status
		if call.Name == "clBuildProgram" {
			answer.Log = s.buildLog(p.objects[call.Args[0].Object], s.device.handle)
		}
	}
	return answer, nil
}

func (p *prober) perform(call repro.ProbeCall) (uintptr, error) {
	function := clapi.Lookup(call.Name)
	if function == nil || len(call.Args) != len(function.Params) {
		return 0, fmt.Errorf("%s cannot be put to a driver", call.Name)
	}
	switch {
	case call.Program != nil && call.Name == "clCreateProgramWithSource":
		return p.createProgram(p.objects[call.Args[0].Object], call.Program.Source.Bytes)
	case call.Program != nil && call.Name == "clBuildProgram":
		return p.call(call.Name, p.objects[call.Args[0].Object], 0, nil, buildOptions(call.Program), nil, nil)
	case call.Program != nil && call.Name == "clCompileProgram":
		return p.call(call.Name, p.objects[call.Args[0].Object], 0, nil, buildOptions(call.Program), 0, nil, nil, nil, nil)
	}
	var args []any
	for i, param := range function.Params {
		if param.Role == clapi.ErrcodeOut {
			continue
		}
		arg, err := p.argument(call, i, param)
		if err != nil {
			return 0, err
		}
		args = append(args, arg)
	}
	if strings.HasPrefix(call.Name, "clEnqueue") && (strings.HasSuffix(call.Name, "Kernel") || call.Name == "clEnqueueTask") {
		return 0, p.enqueueUnrun(call.Name, args)
	}
	return p.call(call.Name, args...)
}

// enqueueUnrun makes a launch wait for an event that never completes. The driver
// judges the call, and the kernel, which is not instrumented, never runs.
func (p *prober) enqueueUnrun(name string, args []any) error {
	context := new(uintptr)
	if err := p.do("clGetCommandQueueInfo", args[0], clapi.CL_QUEUE_CONTEXT, wordSize, context, nil); err != nil {
		return fmt.Errorf("the launch cannot be held back: %v", err) // not wrapped: it is no answer to the probe
	}
	never, err := p.call("clCreateUserEvent", *context)
	if err != nil {
		return fmt.Errorf("the launch cannot be held back: %v", err)
	}
	// A wait list that disagrees with its count is the fault itself, and stops the launch.
	if count, list := len(args)-3, len(args)-2; (args[count] == int64(0)) == (args[list] == int64(0)) {
		args[count], args[list] = 1, []uintptr{never}
	}
	return p.do(name, args...)
}

func (p *prober) argument(call repro.ProbeCall, index int, param clapi.Param) (any, error) {
	arg := call.Args[index]
	switch {
	case param.Role == clapi.Callback:
		return nil, nil
	case !arg.Pointer && arg.Object != 0:
		return p.objects[arg.Object], nil
	case !arg.Pointer:
		return arg.Int, nil
	case param.Name == "strings" && int64(len(arg.Data)) == call.Args[param.Length].Int:
		return p.sources(arg.Data), nil
	case param.Type.Pointers > 1:
		// The driver would refuse the zeroes that stand for the program's pointers, whatever the fault.
		return nil, fmt.Errorf("what the program gives %s as %s cannot be made up again", call.Name, param.Name)
	}
	room := int64(leastRoom)
	if param.Length >= 0 {
		room += max(call.Args[param.Length].Int, 0)
	}
	if param.Role == clapi.HostPointer && (param.Length < 0 || call.Args[param.Length].Pointer) {
		room = mostRoom // the extent of an image or rectangle; untouched pages cost nothing
	}
	if room < 0 || room > mostRoom {
		return nil, fmt.Errorf("%s needs too much memory", call.Name)
	}
	memory := make([]byte, room+int64(len(arg.Data)))
	copy(memory, arg.Data)
	for i, object := range arg.Objects {
		if object != 0 {
			binary.NativeEndian.PutUint64(memory[i*wordSize:], uint64(p.objects[object]))
		}
	}
	p.memory = append(p.memory, memory)
	return memory, nil
}

// sources returns a list with a blank text for each byte, and NULL for each that is 0.
func (p *prober) sources(present []byte) []uintptr {
	list := make([]uintptr, len(present)+1)
	for i := range present {
		if present[i] != 0 {
			list[i] = word(" ", &p.texts)
		}
	}
	return list
}
