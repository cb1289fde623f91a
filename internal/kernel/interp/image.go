package interp

import "github.com/cllint/cllint/internal/kernel/tree"

func (bi *builtins) image(call *tree.BuiltinCall) value {
	args := bi.code.evalAll(call.Args)
	o := bi.objects.at(args[0][0])
	if o == nil || o.Param < 0 {
		return bi.alu.unknown(call.T, anyData|anyID)
	}
	if call.Family == tree.ImageQuery {
		return bi.imageSize(call, &bi.setup.Args[o.Param])
	}
	write, position := call.Family == tree.ImageWrite, 1
	sampled := !write && tree.Sampled(call.Args)
	if sampled {
		position = 2
		bi.uses.noteSampled(call)
	}
	pixel := args[position]
	if !sampled {
		bi.bounds.checkPixel(call, o, pixel, write)
	}
	seed := bi.alu.constant(0, 0)
	for _, coordinate := range pixel[:min(len(pixel), max(call.Args[0].Type().Dims, 1))] {
		seed = bi.alu.map2(seed, coordinate, scramble)
	}
	bi.undef.use(seed, call)
	bi.uses.observe(&access{place: place{node: call, address: seed}, object: o, lanes: bi.batch.active}, write)
	if write {
		bi.undef.useAll(args[len(args)-1], call)
		return bi.alu.unknown(call.T, 0)
	}
	t := call.T.Scalar()
	out := bi.alu.newValue(int(call.T.Lanes()))
	for i := range out {
		out[i] = bi.alu.map1(seed, func(x int64) int64 { return decode(t, bi.content.scalar(o.Param, t, x+int64(i))) })
		out[i].taint, out[i].undef = loadedTaint(Data, seed.taint), nil
	}
	return out
}

func (bi *builtins) imageSize(call *tree.BuiltinCall, image *Arg) value {
	out := bi.alu.newValue(int(call.T.Lanes()))
	for i := range out {
		var dim int
		switch call.Name {
		case "get_image_width":
		case "get_image_height":
			dim = 1
		case "get_image_depth":
			dim = 2
		case "get_image_dim":
			dim = min(i, 2)
		default:
			return bi.alu.unknown(call.T, 0)
		}
		if out[i] = bi.alu.constant(image.Extent[dim], argument|image.Guesses); image.Extent[dim] == 0 {
			out[i] = bi.alu.constant(bi.setup.Global[dim], argument|unknown)
		}
	}
	return out
}
