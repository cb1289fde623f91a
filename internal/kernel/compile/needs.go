package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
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
			if call, ok := node.(*tree.BuiltinCall); ok {
				n.call(call)
			}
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
	case t.Kind == tree.Image && t.Dims == 3 && t.Access != tree.ReadOnly:
		n.add("cl_khr_3d_image_writes", "a writable image3d_t", v.At)
	}
}

func (n *needs) call(call *tree.BuiltinCall) {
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
