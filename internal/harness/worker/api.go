package worker

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A refusal is a status other than CL_SUCCESS.
type refusal struct {
	call   string
	status int32
}

func (r refusal) Error() string { return r.call + " returned " + clapi.ErrorName(int64(r.status)) }

// api is the system's OpenCL loader.
type api struct{ loader uintptr }

// call makes an OpenCL call. Arguments are integers, nil, strings, slices or pointers.
// A last errcode_ret is supplied here and must be left out.
func (a api) call(name string, args ...any) (uintptr, error) {
	address, err := findSymbol(a.loader, name)
	if err != nil {
		return 0, fmt.Errorf("the OpenCL loader has no %s", name)
	}
	function, status := clapi.Lookup(name), new(int32)
	if function.Index(clapi.ErrcodeOut) >= 0 {
		args = append(args, status)
	}
	var pinned runtime.Pinner
	defer pinned.Unpin()
	words := make([]uintptr, len(args))
	for i, arg := range args {
		words[i] = word(arg, &pinned)
	}
	result, _, _ := purego.SyscallN(address, words...)
	if function.Status {
		*status = int32(result)
	}
	if *status != clapi.CL_SUCCESS {
		return result, refusal{call: name, status: *status}
	}
	return result, nil
}

func word(arg any, pinned *runtime.Pinner) uintptr {
	if text, ok := arg.(string); ok {
		arg = append([]byte(text), 0)
	}
	switch v := reflect.ValueOf(arg); {
	case arg == nil:
		return 0
	case v.CanInt():
		return uintptr(v.Int())
	case v.CanUint():
		return uintptr(v.Uint())
	case v.IsNil():
		return 0
	default:
		pinned.Pin(v.UnsafePointer())
		return v.Pointer()
	}
}

// do is call for a function whose result is only its status.
func (a api) do(name string, args ...any) error {
	_, err := a.call(name, args...)
	return err
}

// release gives up an object. A failure to do so changes no verdict.
func (a api) release(name string, object uintptr) { _ = a.do(name, object) }

// query returns the answer of a clGet*Info call, or nil if it fails.
func (a api) query(name string, subject ...any) []byte {
	size := new(uintptr)
	if a.do(name, append(subject, 0, nil, size)...) != nil {
		return nil
	}
	answer := make([]byte, *size)
	if *size > 0 && a.do(name, append(subject, len(answer), answer, nil)...) != nil {
		return nil
	}
	return answer
}

// text asks for a string. It is empty if the query fails.
func (a api) text(name string, subject ...any) string {
	return strings.Trim(string(a.query(name, subject...)), "\x00 \n")
}

// handles asks for a list of platforms or devices. A failure means that there are none.
func (a api) handles(name string, subject ...any) []uintptr {
	count := new(uint32)
	if a.do(name, append(subject, 0, nil, count)...) != nil || *count == 0 {
		return nil
	}
	list := make([]uintptr, *count)
	if a.do(name, append(subject, len(list), list, nil)...) != nil {
		return nil
	}
	return list
}
