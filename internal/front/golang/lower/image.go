package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// Programs draw into the Pix of a standard image, and take the sizes of their launches from its bounds.

// pixelBytes gives, for each type of package image that has a Pix, the size of a pixel.
var pixelBytes = map[string]int64{"Gray": 1, "Alpha": 1, "Gray16": 2, "RGBA": 4, "NRGBA": 4, "RGBA64": 8, "NRGBA64": 8}

// The fields of those types.
const (
	pixField = iota
	strideField
	rectField
)

// callImage lowers a call of package image, or of one of its encoders.
func (f *function) callImage(site *callSite, fn *types.Func) (words, bool) {
	args := site.common.Args
	switch name := fn.Name(); {
	case fn.FullName() == "image.Rect":
		return f.rectangle(site), true
	case binding.Key(fn) == "Rectangle.Dx":
		return words{f.side(f.get(args[0])[0], 0)}, true
	case binding.Key(fn) == "Rectangle.Dy":
		return words{f.side(f.get(args[0])[0], 1)}, true
	case strings.HasPrefix(name, "New") && site.resultType().Len() == 1 && pixelSize(site.resultType().At(0).Type()) > 0:
		return f.newImage(site), true
	case name == "Encode" && fn.Signature().Recv() == nil && pixelSize(concrete(args[1]).Type()) > 0:
		f.readPixels(concrete(args[1]))
	case fn.Signature().Recv() == nil || pixelSize(args[0].Type()) == 0:
	case name == "Bounds":
		return f.load(f.imageField(args[0], rectField), site.resultType().At(0).Type(), ""), true
	case strings.HasSuffix(name, "At"):
		f.readPixels(args[0])
		return f.unknown(site.resultType()), true
	}
	return nil, false
}

// pixelSize returns the size of a pixel if t points to a standard image, and else 0.
func pixelSize(t types.Type) int64 {
	named, ok := types.Unalias(elemOf(t)).(*types.Named)
	if !ok || isSlice(t) || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != "image" {
		return 0
	}
	return pixelBytes[named.Obj().Name()]
}

func (f *function) imageField(image ssa.Value, index int) ir.Operand {
	return f.field(f.get(image)[0], elemOf(image.Type()), index)
}

// rectangle takes the corners to be in order, as they are in any image that has pixels.
func (f *function) rectangle(site *callSite) words {
	rectangle := f.zero(site.resultType().At(0).Type())
	for i, coordinate := range site.common.Args {
		f.storeWord(f.offset(rectangle[0], int64(i)*f.word), f.get(coordinate)[0], f.integer)
	}
	return rectangle
}

// side returns the width, for axis 0, or the height of the rectangle at an address.
func (f *function) side(rectangle ir.Operand, axis int64) ir.Operand {
	const axes = 2
	low, high := f.offset(rectangle, axis*f.word), f.offset(rectangle, (axes+axis)*f.word)
	return f.arith(ir.Sub, f.loadWord(high, f.integer), f.loadWord(low, f.integer))
}

func (f *function) newImage(site *callSite) words {
	pointer, bounds := site.resultType().At(0).Type(), site.common.Args[0]
	t, rectangle := elemOf(pointer), f.get(bounds)
	stride := f.arith(ir.Mul, f.side(rectangle[0], 0), ir.K(pixelSize(pointer)))
	size := f.arith(ir.Mul, stride, f.side(rectangle[0], 1))
	pix := f.alloc(size, f.typeOf(types.Typ[types.Byte]), "Pix")

	image := f.alloc(ir.K(f.typeOf(t).Size), f.typeOf(t), "")
	f.store(f.field(image, t, pixField), words{pix, size, size}, byteSlice, "")
	f.storeWord(f.field(image, t, strideField), stride, f.integer)
	f.store(f.field(image, t, rectField), rectangle, bounds.Type(), "")
	return words{image}
}

// readPixels reads the first byte, which stands for all: a pixel outside the bounds is legal to ask for.
func (f *function) readPixels(image ssa.Value) {
	f.call(ir.Reads, 0, f.loadWord(f.imageField(image, pixField), f.text), ir.K(1))
}
