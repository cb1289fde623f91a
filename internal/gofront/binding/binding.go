// Package binding describes the Go bindings of OpenCL as tables onto its C API.
//
// A binding is known by the shape of its package, not by its import path, so
// that forks and vendored copies count.
package binding

import (
	"go/types"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
)

// A Family is a group of bindings that share one API.
type Family uint8

// The families.
const (
	None Family = iota
	// Objects is jgillich/go-opencl and its relatives: handles with methods and finalizers.
	Objects
	// Direct is go-gl/cl: the C functions without their prefix.
	Direct
)

// FamilyOf returns the family of a package.
func FamilyOf(pkg *types.Package) Family {
	if pkg == nil {
		return None
	}
	switch scope := pkg.Scope(); {
	case hasMethod(pkg, "Kernel", "SetArgBuffer") && hasMethod(pkg, "CommandQueue", "EnqueueNDRangeKernel") && scope.Lookup("MemObject") != nil:
		return Objects
	case scope.Lookup("ErrorCode") != nil && scope.Lookup("EnqueueNDRangeKernel") != nil && scope.Lookup("SetKernelArg") != nil:
		return Direct
	}
	return None
}

func hasMethod(pkg *types.Package, typeName, method string) bool {
	object := pkg.Scope().Lookup(typeName)
	if object == nil {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, method)
	return found != nil
}

// HandleOf returns the C type of the handle that values of a Go type stand for, or "".
func HandleOf(t types.Type) string {
	wanted := Direct
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t, wanted = pointer.Elem(), Objects
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return ""
	}
	handle := ""
	switch name := named.Obj().Name(); name {
	case "Platform", "PlatformID":
		handle = "cl_platform_id"
	case "Device", "DeviceId":
		handle = "cl_device_id"
	case "CommandQueue":
		handle = "cl_command_queue"
	case "MemObject", "Mem":
		handle = "cl_mem"
	case "Context", "Program", "Kernel", "Event", "Sampler":
		handle = "cl_" + strings.ToLower(name)
	}
	if handle == "" || FamilyOf(named.Obj().Pkg()) != wanted {
		return ""
	}
	return handle
}

// Key returns a function's name in the tables: "GetPlatforms" or "Kernel.SetArg".
func Key(fn *types.Func) string {
	receiver := fn.Signature().Recv()
	if receiver == nil {
		return fn.Name()
	}
	t := types.Unalias(receiver.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj().Name() + "." + fn.Name()
	}
	return fn.Name()
}

// APIOf returns the OpenCL call that a function of a binding makes, or nil.
func APIOf(fn *types.Func) *clapi.Function {
	switch FamilyOf(fn.Pkg()) {
	case Objects:
		if call, ok := Lookup(fn); ok {
			return clapi.Lookup(call.API)
		}
	case Direct:
		if api := clapi.Lookup("cl" + Key(fn)); api != nil && len(api.Params) == fn.Signature().Params().Len() {
			return api
		}
	}
	return nil
}

// ArgTypes returns the dynamic types that Kernel.SetArg accepts in a package of the Objects family.
func ArgTypes(pkg *types.Package) []types.Type {
	accepted := []types.Type{
		types.NewPointer(pkg.Scope().Lookup("MemObject").Type()),
		types.Typ[types.Int8], types.Typ[types.Uint8], types.Typ[types.Int32], types.Typ[types.Uint32],
		types.Typ[types.Float32],
	}
	if local := pkg.Scope().Lookup("LocalBuffer"); local != nil {
		accepted = append(accepted, local.Type())
	}
	// Forks differ in the rest, and have a typed setter for each one that they accept.
	for _, kind := range [...]types.BasicKind{types.Int16, types.Uint16, types.Int64, types.Uint64, types.Float64} {
		name := types.Typ[kind].Name()
		if hasMethod(pkg, "Kernel", "SetArg"+strings.ToUpper(name[:1])+name[1:]) {
			accepted = append(accepted, types.Typ[kind])
		}
	}
	return accepted
}
