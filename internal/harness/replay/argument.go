package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// maxBytes bounds the memory of a launch's arguments.
const maxBytes = 1 << 30

func arguments(kernel *tree.Func, given []repro.Arg) ([]worker.Arg, error) {
	if len(given) != len(kernel.Params) {
		return nil, fmt.Errorf("kernel '%s' takes %d arguments, and the launch has %d", kernel.Name, len(kernel.Params), len(given))
	}
	args, total := make([]worker.Arg, len(given)), int64(0)
	for i, param := range kernel.Params {
		arg, t := worker.Arg{Arg: given[i]}, param.Type
		switch {
		case t.Kind == tree.Sampler:
			arg = worker.Arg{Sampler: true}
		case t.Kind == tree.Image && arg.Kind == repro.ImageArg && imageType(t) != 0:
			arg.ImageType, arg.ChannelType = imageType(t), channelType(kernel, param)
			total += worker.PixelBytes * min(max(arg.Extent[0], 1)*max(arg.Extent[1], 1)*max(arg.Extent[2], 1), maxBytes)
		case t.Kind == tree.Pointer && slices.Contains([]repro.ArgKind{repro.Buffer, repro.NullBuffer, repro.LocalBytes}, arg.Kind):
			total += min(arg.Size, maxBytes+1)
		case t.Kind < tree.Pointer || t.IsRecord():
			arg.Kind, arg.Data = repro.Value, make([]byte, t.Size)
			copy(arg.Data, given[i].Data)
		default:
			return nil, fmt.Errorf("the value of '%s' cannot be made up again", param.Name)
		}
		args[i] = arg
	}
	if total > maxBytes {
		return nil, fmt.Errorf("the launch needs more than %d MiB", maxBytes>>20)
	}
	return args, nil
}

func imageType(t *tree.Type) uint32 {
	switch t.Name {
	case "image1d_t":
		return clapi.CL_MEM_OBJECT_IMAGE1D
	case "image2d_t":
		return clapi.CL_MEM_OBJECT_IMAGE2D
	case "image2d_array_t":
		return clapi.CL_MEM_OBJECT_IMAGE2D_ARRAY
	case "image3d_t":
		return clapi.CL_MEM_OBJECT_IMAGE3D
	}
	return 0
}

// channelType returns a type that suits the function with which the kernel uses an image.
func channelType(kernel *tree.Func, image *tree.Var) uint32 {
	channel := uint32(clapi.CL_FLOAT)
	tree.Inspect(kernel.Body, func(n tree.Node) bool {
		call, ok := n.(*tree.BuiltinCall)
		switch {
		case !ok || len(call.Args) == 0 || tree.Root(call.Args[0]) != image:
		case strings.HasSuffix(call.Name, "_imageui"):
			channel = clapi.CL_UNSIGNED_INT32
		case strings.HasSuffix(call.Name, "_imagei"):
			channel = clapi.CL_SIGNED_INT32
		}
		return true
	})
	return channel
}
