package interp

import "github.com/cllint/cllint/internal/kernel/tree"

func (m *machine) image(call *tree.BuiltinCall) value {
	args := m.evalAll(call.Args)
	o := m.objectOf(args[0][0])
	if o == nil || o.Param < 0 {
		return m.unknown(call.T, anyData|anyID)
	}
	if call.Family == tree.ImageQuery {
		return m.imageSize(call, &m.setup.Args[o.Param])
	}
	write, position := call.Family == tree.ImageWrite, 1
	sampled := !write && tree.Sampled(call.Args)
	if sampled {
		position = 2
	}
	pixel := args[position]
	if !sampled {
		m.checkPixel(call, o, pixel, write)
	}
	seed := m.constant(0, 0)
	for _, coordinate := range pixel[:min(len(pixel), max(call.Args[0].Type().Dims, 1))] {
		seed = m.map2(seed, coordinate, scramble)
	}
	m.use(seed, call)
	m.observe(&access{place: place{node: call, address: seed}, object: o, lanes: m.active}, write)
	if write {
		m.useAll(args[len(args)-1], call)
		return m.unknown(call.T, 0)
	}
	t := call.T.Scalar()
	out := m.columns.take(int(call.T.Lanes()))
	for i := range out {
		out[i] = m.map1(seed, func(x int64) int64 { return decode(t, m.content.scalar(o.Param, t, x+int64(i))) })
		out[i].taint, out[i].undef = loadedTaint(Data, seed.taint), nil
	}
	return out
}

func (m *machine) imageSize(call *tree.BuiltinCall, image *Arg) value {
	out := m.columns.take(int(call.T.Lanes()))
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
			return m.unknown(call.T, 0)
		}
		if out[i] = m.constant(image.Extent[dim], argument|image.Guesses); image.Extent[dim] == 0 {
			out[i] = m.constant(m.setup.Global[dim], argument|unknown)
		}
	}
	return out
}

// checkPixel reports coordinates outside an image, where no sampler says what they mean.
func (m *machine) checkPixel(call *tree.BuiltinCall, o *object, pixel value, write bool) {
	m.out.reached[call] = true
	dims := min(call.Args[0].Type().Dims, len(pixel))
	for dim, coordinate := range pixel[:dims] {
		size := m.setup.Args[o.Param].Extent[dim]
		for _, lane := range m.active {
			if n := coordinate.at(lane); size == 0 || 0 <= n && n < size {
				continue
			}
			f := &Fault{Kind: OutOfImage, At: m.event(lane, call), Memory: o.Memory}
			f.At.Write = write
			for i := range dims {
				f.Pixel[i] = pixel[i].at(lane)
			}
			if m.judgeIndex(f, coordinate.taint) {
				m.report(f)
			}
			return
		}
	}
}
