// Package binding describes the Go bindings of OpenCL as tables onto its C API.
//
// A binding is known by the names and signatures in its package, not by its import
// path, so that forks and vendored copies count.
package binding

import (
	"go/types"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// HandleOf returns the C type of the handle that values of a Go type stand for, or "".
func HandleOf(t types.Type) string {
	wanted := Direct
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t, wanted = pointer.Elem(), Objects
	}
	handle := handleNamed(t)
	if handle == "" || FamilyOf(types.Unalias(t).(*types.Named).Obj().Pkg()) != wanted {
		return ""
	}
	return handle
}

// handleNamed returns the C type of the handle that the bindings know by a type's name, or "".
func handleNamed(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return ""
	}
	switch name := named.Obj().Name(); name {
	case "Platform", "PlatformID":
		return "cl_platform_id"
	case "Device", "DeviceId":
		return "cl_device_id"
	case "CommandQueue":
		return "cl_command_queue"
	case "MemObject", "Mem":
		return "cl_mem"
	case "Context", "Program", "Kernel", "Event", "Sampler":
		return "cl_" + strings.ToLower(name)
	}
	return ""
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
		return directAPI(fn)
	}
	return nil
}

// IsGetter reports whether a function of the Objects family that has no row in the table only describes something.
func IsGetter(fn *types.Func) bool {
	owner, _, _ := strings.Cut(Key(fn), ".")
	switch name := fn.Name(); {
	case strings.HasPrefix(name, "Create"):
		return false
	case name == "String", name == "Error", name == "ArgName", name == "GetSupportedImageFormats":
		return true
	}
	return owner == "Platform" || owner == "Device" || owner == "MappedMemObject"
}

// IsUnknown reports whether a function of a binding works on OpenCL objects in a way that its table does not say.
func IsUnknown(fn *types.Func) bool {
	switch FamilyOf(fn.Pkg()) {
	case Objects:
		if _, known := Lookup(fn); known || IsGetter(fn) {
			return false
		}
	case Direct:
		if directAPI(fn) != nil {
			return false
		}
	default:
		return false
	}
	values := slices.AppendSeq(Params(fn), fn.Signature().Results().Variables())
	return slices.ContainsFunc(values, func(v *types.Var) bool { return HandleOf(v.Type()) != "" })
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
