package compile

import (
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// describeParams adds to a kernel's signature what only its body and its helpers show.
func describeParams(k *launch.Kernel, f *tree.Func) {
	for i, v := range f.Params {
		switch v.Type.Kind {
		case tree.Image:
			k.Params[i].Image = imageUse(f, v)
		case tree.Pointer:
			k.Params[i].Followed = followedMembers(f, v.Type.Elem)
		}
	}
}

// imageUse says how a kernel, and the helpers that it hands an image parameter to, treat that image.
func imageUse(kernel *tree.Func, image *tree.Var) launch.ImageUse {
	use := launch.ImageUse{Type: image.Type.Name, ReadOnly: image.Type.Access == tree.ReadOnly}
	varies := false
	inspectImageCalls(kernel, image, map[*tree.Var]bool{}, func(call *tree.BuiltinCall) {
		switch {
		case call == nil:
			varies = true
		case call.Family == tree.ImageQuery:
			varies = varies || call.Name == "get_image_channel_data_type"
		case use.Function == "":
			use.Function, use.Span = call.Name, call.Span()
		default:
			varies = varies || call.Name != use.Function
		}
	})
	if varies {
		use.Function = ""
	}
	return use
}

// inspectImageCalls visits the built-ins that get an image. Nil stands for code that may differ from what was read, or that is defined elsewhere.
func inspectImageCalls(f *tree.Func, image *tree.Var, seen map[*tree.Var]bool, visit func(*tree.BuiltinCall)) {
	if seen[image] = true; f.Uncertain || f.Body == nil {
		visit(nil)
		return
	}
	tree.Inspect(f.Body, func(n tree.Node) bool {
		switch call := n.(type) {
		case *tree.BuiltinCall:
			if len(call.Args) > 0 && tree.Root(call.Args[0]) == image {
				visit(call)
			}
		case *tree.Call:
			for i, param := range call.Func.Params {
				if i < len(call.Args) && tree.Root(call.Args[i]) == image && !seen[param] {
					inspectImageCalls(call.Func, param, seen, visit)
				}
			}
		}
		return true
	})
}

// followedMembers returns the pointer members of a struct that a kernel reads and never sets.
func followedMembers(kernel *tree.Func, t *tree.Type) []string {
	var names []string
	for _, field := range t.Fields {
		if field.Type.Kind == tree.Pointer && isOnlyRead(kernel, field) {
			names = append(names, field.Name)
		}
	}
	return names
}

func isOnlyRead(kernel *tree.Func, field *tree.Field) bool {
	names := func(n tree.Node) bool {
		member, ok := n.(*tree.Member)
		return ok && member.Field == field
	}
	read, set := false, false
	for _, f := range tree.Reachable(kernel) {
		if f.Body == nil {
			continue
		}
		tree.Inspect(f.Body, func(n tree.Node) bool {
			assign, ok := n.(*tree.Assign)
			read, set = read || names(n), set || ok && names(assign.Target)
			return true
		})
	}
	return read && !set
}
