package api

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// checkCount finds a size that is the number of elements of the host memory or of the buffer.
func (s *sizing) checkCount() {
	elem, whole := s.wholes()
	origin := s.size.Origin
	counted := origin != nil && origin.Count != nil && !origin.Scaled && origin.Count.Size > 1
	// A length may size a buffer with a byte for each element. Bytes divided by a sizeof on the spot hardly do.
	divided := counted && s.data == nil && origin.Divisor != 0 && s.size.Span.Contains(origin.Span)
	if divided {
		elem = origin.Count
	}
	if elem == nil || elem.Size <= 1 || s.size.Is(0) || s.fillsBufferOfBytes() {
		return
	}
	scaled := sym.Scale(s.size.Expr, elem.Size)
	matches := slices.ContainsFunc(whole, scaled.Equal)
	// In a loop the size may be that of a piece, unless it is named and fits the host memory and the buffer alike.
	literal := s.size.Form == ir.Literal || s.size.Text == ""
	piece := s.op.Site.InLoop && (literal || len(whole) < 2 || !whole[0].Equal(whole[1]))
	if isCount := divided || counted && (s.data != nil || matches) || matches && s.looksLikeCount(elem, piece); !isCount {
		return
	}
	by := factorAt(s.c, s.op, elem, s.data, s.measuredAt())
	fitsHost := s.data == nil || counted && !s.inSight || s.isWholeArray(elem) && s.c.Holds(sym.LessEq(scaled, s.memory.room()))
	f := finding.Finding{
		Message: fmt.Sprintf("%s is a number of elements, but the size is in bytes, and each %s has %d", spelled(s.size), elementName(elem), elem.Size),
		Help:    "multiply it by " + by.String(),
		Fixes:   scaleFix(s.op, s.size, by, fitsHost && s.fitsBuffers(s.size, scaled)),
	}
	if s.buffer != nil {
		f.Notes = []finding.Step{s.c.CreatedNote(s.buffer)}
	}
	s.c.Reject(s.op, f)
}

// fillsBufferOfBytes reports whether the size is all of a buffer that was measured in single bytes.
func (s *sizing) fillsBufferOfBytes() bool {
	return s.buffer != nil && inBytes(s.buffer.Size) && s.buffer.Size.Origin.Sizeof.Size == 1 && s.buffer.Size.Equal(s.size.Expr)
}

// isWholeArray reports whether the data is given as an allocation or array, and not as a row or member of one, which the size may fill as it is.
func (s *sizing) isWholeArray(elem *ir.Type) bool {
	if !s.inSight || s.memory.Type == nil {
		return s.inSight
	}
	item, target := s.memory.Type, elem
	if item.Kind == ir.Array && s.memory.Storage != value.Heap {
		item = item.Elem
	}
	if t := s.data.Type; t != nil && t.Elem != nil && t.Elem.Size > 0 {
		target = t.Elem
	}
	return item.Size <= target.Size
}

// measuredAt returns where the call's size or else its buffer's has a sizeof.
func (s *sizing) measuredAt() source.Span {
	switch {
	case s.size.Origin != nil && s.size.Origin.Span.IsValid() && (inBytes(s.size.Value) || s.buffer == nil):
		return s.size.Origin.Span
	case s.buffer != nil && inBytes(s.buffer.Size):
		return s.buffer.Size.Origin.Span
	}
	return source.Span{}
}

// fitsBuffers reports whether the call is known to stay within its buffers once an argument has another value.
func (s *sizing) fitsBuffers(changed *model.Operand, to sym.Expr) bool {
	after := func(arg *model.Operand) sym.Expr {
		switch arg {
		case nil:
			return sym.Const(0)
		case changed:
			return to
		}
		return arg.Expr
	}
	for buffer := range operands(s.op, clapi.Handle) {
		if s.op.Length(buffer) == nil {
			continue
		}
		if end := sym.Add(after(s.op.Start(buffer)), after(s.size)); buffer.Object == nil || !s.c.Holds(sym.LessEq(end, buffer.Object.Size.Expr)) {
			return false
		}
	}
	return true
}

// wholes returns the type of an element, or nil, and the sizes of the host memory and the buffer where the call starts at their start.
func (s *sizing) wholes() (elem *ir.Type, sizes []sym.Expr) {
	elem = s.elem
	add := func(size value.Value) {
		sizes = append(sizes, size.Expr)
		if elem == nil && inBytes(size) {
			elem = element(size.Origin.Sizeof)
		}
	}
	if s.inSight && s.memory.offset.Is(0) {
		add(s.memory.Size)
	}
	if s.buffer != nil && inBytes(s.buffer.Size) && s.op.Value("offset", "src_offset").Is(0) {
		add(s.buffer.Size)
	}
	return elem, sizes
}

// looksLikeCount tells a count from a part that happens to have as many bytes,
// such as the first int of four, or a quarter of an array of floats.
func (s *sizing) looksLikeCount(elem *ir.Type, mayBePiece bool) bool {
	if s.size.Is(elem.Size) || s.size.Origin != nil && s.size.Origin.Divisor == elem.Size {
		return false
	}
	_, constant := s.size.Const()
	return !constant || !mayBePiece && !isScaledBy(s.size, elem)
}

// checkOffset finds an offset in elements beside a size in bytes.
func (s *sizing) checkOffset() {
	for buffer := range operands(s.op, clapi.Handle) {
		offset := s.op.Start(buffer)
		if s.op.Faulty || offset == nil || offset.Is(0) || inBytes(offset.Value) {
			continue
		}
		if s.isHostIndex(offset) {
			s.rejectOffset(offset, s.elem)
		} else if elem := s.size.Origin.Sizeof; s.isBufferIndex(offset, buffer.Object, elem) {
			s.rejectOffset(offset, elem)
		}
	}
}

// isHostIndex reports whether an offset is the index that the host pointer also has.
func (s *sizing) isHostIndex(offset *model.Operand) bool {
	return s.inSight && s.elem != nil && s.elem.Size > 1 && !offset.Is(s.elem.Size) && s.memory.offset.Equal(sym.Scale(offset.Expr, s.elem.Size))
}

// isBufferIndex reports whether an offset into an array of numbers splits one of them, or would, as an index, end the range at the buffer's end.
func (s *sizing) isBufferIndex(offset *model.Operand, buffer *model.Object, elem *ir.Type) bool {
	if buffer == nil || !isNumber(elem) || !inBytes(buffer.Size) || buffer.Size.Origin.Sizeof.Size != elem.Size || !isMultiple(buffer.Size.Expr, elem.Size) {
		return false
	}
	if offset.Is(elem.Size) || isScaledBy(offset, elem) {
		return false
	}
	if n, ok := offset.Const(); ok && n%elem.Size != 0 && elem.Kind != ir.Vector {
		return true
	}
	return sym.Add(sym.Scale(offset.Expr, elem.Size), s.size.Expr).Equal(buffer.Size.Expr)
}

func isMultiple(e sym.Expr, n int64) bool {
	_, constant := e.Split()
	return e.Factor()%n == 0 && constant%n == 0
}

// isScaledBy reports whether an argument is written as a product with the size of an element.
func isScaledBy(arg *model.Operand, elem *ir.Type) bool {
	return arg.Form == ir.Operation && arg.Origin != nil && arg.Origin.Factor == elem.Size
}

func (s *sizing) rejectOffset(offset *model.Operand, elem *ir.Type) {
	data := s.data
	if elem != s.elem {
		data = nil
	}
	by := factorAt(s.c, s.op, elem, data, s.measuredAt())
	s.c.Reject(s.op, finding.Finding{
		Message: fmt.Sprintf("%s is an index of elements, but the offset is in bytes, and each %s has %d", spelled(offset), elementName(elem), elem.Size),
		Help:    "multiply it by " + by.String(),
		Fixes:   scaleFix(s.op, offset, by, s.fitsBuffers(offset, sym.Scale(offset.Expr, elem.Size))),
	})
}

// checkRectangleWidth finds a region whose width is the elements of a row, beside a row pitch in bytes.
func checkRectangleWidth(c *model.Context, op *model.Op, pitch *model.Operand) {
	region := op.Role(clapi.Region)
	width, ok := load(c, region.Expr, 0, c.PointerSize())
	if !ok || !inBytes(pitch.Value) {
		return
	}
	if elem := pitch.Origin.Sizeof; elem.Size > 1 && !width.Is(elem.Size) && countsElements(width, elem, pitch.Expr) {
		warn(c, op, "multiply the region's first entry by "+factorAt(c, op, elem, nil, pitch.Origin.Span).String(),
			"the width of %s is a number of elements, but it is in bytes, and each %s has %d", spelled(region), elementName(elem), elem.Size)
	}
}
