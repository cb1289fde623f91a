package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

type needs launch.Needs

// needsOf leaves out the functions in doubt: a test for the extension is what puts them there.
func needsOf(kernel *tree.Func) launch.Needs {
	var n needs
	for _, f := range tree.Reachable(kernel) {
		if f.Uncertain || f.Body == nil {
			continue
		}
		for _, v := range f.Vars {
			if v.Space == tree.Local {
				n.LocalBytes += v.Type.Size
			}
			n.variable(v)
		}
		tree.Inspect(f.Body, func(node tree.Node) bool {
			n.node(node)
			return true
		})
	}
	return launch.Needs(n)
}

func (n *needs) add(extension, what string, at source.Span) {
	if !slices.ContainsFunc(n.Extensions, func(use launch.ExtensionUse) bool { return use.Extension == extension }) {
		n.Extensions = append(n.Extensions, launch.ExtensionUse{Extension: extension, What: what, Span: at})
	}
}

// variable looks at declarations only, since a device without doubles reads 0.5 as a float.
func (n *needs) variable(v *tree.Var) {
	t := v.Type
	for t.Elem != nil {
		t = t.Elem
	}
	switch {
	case t == tree.DoubleType:
		n.add("cl_khr_fp64", "double", v.At)
	case t == tree.HalfType && v.Type.Kind != tree.Pointer:
		n.add("cl_khr_fp16", "half", v.At)
	case t.Kind == tree.Image:
		n.add("__opencl_c_images", t.Name, v.At)
		if t.Dims == 3 && t.Access != tree.ReadOnly {
			n.add("cl_khr_3d_image_writes", "a writable image3d_t", v.At)
		}
		if t.Access == tree.ReadWrite {
			n.add("__opencl_c_read_write_images", "a read_write image", v.At)
		}
	}
	if v.Type.Kind == tree.Pipe {
		n.add("__opencl_c_pipes", "a pipe", v.At)
	}
}

func (n *needs) node(node tree.Node) {
	switch node := node.(type) {
	case *tree.BuiltinCall:
		if extension := extensionOf(node); extension != "" {
			n.add(extension, node.Name, node.At)
		}
		n.atomic(node)
	case *tree.Ref:
		if v := node.Var; v.Static && v.Space == tree.Global && v.Type.Kind != tree.Sampler {
			n.add("__opencl_c_program_scope_global_variables", "the program-scope variable '"+v.Name+"'", node.At)
		}
	case *tree.Convert:
		// Without the feature, a pointer that names no address space is private.
		from, to := node.X.Type(), node.T
		if from.Kind == tree.Pointer && to.Kind == tree.Pointer && to.Target.Space == tree.Generic &&
			(from.Target.Space == tree.Global || from.Target.Space == tree.Local) {
			n.add("__opencl_c_generic_address_space", "a generic pointer to __"+from.Target.Space.String()+" memory", node.At)
		}
	}
}

// extensionOf returns the extension or optional feature that has a built-in function, or "".
func extensionOf(call *tree.BuiltinCall) string {
	switch name := call.Name; {
	case call.Family == tree.GroupCall:
		return "__opencl_c_work_group_collective_functions"
	case call.Family == tree.AddressCast:
		return "__opencl_c_generic_address_space"
	case strings.Contains(name, "sub_group"):
		return "__opencl_c_subgroups"
	case name == "enqueue_kernel" || name == "enqueue_marker" || name == "get_default_queue":
		return "__opencl_c_device_enqueue"
	case strings.HasPrefix(name, "dot") && call.T.IsInteger():
		return "cl_khr_integer_dot_product"
	case strings.HasPrefix(name, "bitfield_") || name == "bit_reverse":
		return "cl_khr_extended_bit_ops"
	case strings.HasPrefix(name, "clock_read_"):
		return "cl_khr_kernel_clock"
	}
	return ""
}

// ordering finds the memory orders and scopes that an operation on an atomic type asks for, or has by default.
func (n *needs) ordering(call *tree.BuiltinCall) {
	order, scope := "memory_order_seq_cst", "memory_scope_device"
	if strings.HasSuffix(call.Name, "_explicit") {
		order = ""
	}
	for _, arg := range call.Args {
		switch x := tree.StripConversions(arg).(type) {
		case *tree.IntLit:
			if strings.HasPrefix(x.Name, "memory_scope_") {
				scope = x.Name
			} else if strings.HasPrefix(x.Name, "memory_order_") && order == "" {
				order = x.Name
			}
		case *tree.Ref:
			if arg == call.Args[len(call.Args)-1] && order != "memory_order_seq_cst" {
				scope = "" // a variable may hold it
			}
		}
	}
	for _, name := range [...]string{order, scope} {
		if feature := atomicFeatures[name]; feature != "" {
			n.add("__opencl_c_atomic_"+feature, call.Name+" with "+name, call.At)
		}
	}
}

var atomicFeatures = map[string]string{
	"memory_order_acquire": "order_acq_rel", "memory_order_release": "order_acq_rel", "memory_order_acq_rel": "order_acq_rel",
	"memory_order_seq_cst": "order_seq_cst", "memory_scope_device": "scope_device",
	"memory_scope_all_svm_devices": "scope_all_devices", "memory_scope_all_devices": "scope_all_devices",
}

func (n *needs) atomic(call *tree.BuiltinCall) {
	if strings.HasPrefix(call.Name, "atomic_") && call.Name != "atomic_init" {
		if t := call.Args[0].Type(); t.Kind == tree.Pointer && t.Elem.Atomic {
			n.ordering(call)
		}
	}
	operation, ok := strings.CutPrefix(call.Name, "atom_")
	if !ok || call.T.Size != 8 {
		return
	}
	extension := "cl_khr_int64_base_atomics"
	if slices.Contains([]string{"min", "max", "and", "or", "xor"}, operation) {
		extension = "cl_khr_int64_extended_atomics"
	}
	n.add(extension, call.Name+" on "+call.T.Name, call.At)
}
