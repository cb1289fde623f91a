package argument

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// checkCount finds a size that is the number of elements of the host memory or of the buffer.
func (s *sizing) checkCount() {
	elem, whole := s.wholes()
	origin := s.size.Origin
	counted := origin != nil && origin.Count != nil && !origin.Scaled && origin.Count.Size > 1
	// A length may size a buffer with a byte for each element. Bytes divided by a sizeof on the spot hardly do.
	divided := counted && s.data == nil && strings.Contains(strings.ReplaceAll(s.size.Text, " ", ""), "/sizeof")
	if divided {
		elem = origin.Count
	}
	if elem == nil || elem.Size <= 1 || s.size.Is(0) {
		return
	}
	scaled := sym.Scale(s.size.Expr, elem.Size)
	matches := slices.ContainsFunc(whole, scaled.Equal)
	// In a loop the size may be that of a piece, unless it is named and fits the host memory and the buffer alike.
	literal := strings.Trim(s.size.Text, "0123456789") == ""
	piece := s.op.Site.InLoop && (literal || len(whole) < 2 || !whole[0].Equal(whole[1]))
	if isCount := divided || counted && (s.data != nil || matches) || matches && s.looksLikeCount(elem, piece); !isCount {
		return
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s is a number of elements, but the size is in bytes, and each %s has %d", spelled(s.size), elem.Name, elem.Size),
		Help:    "multiply it by " + sizeofText(s.op.Span(), elem),
		Fixes:   scaleFix(s.op, s.size, elem),
	}
	if s.buffer != nil {
		f.Notes = []finding.Step{model.CreatedNote(s.buffer)}
	}
	s.c.Reject(s.op, f)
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
	text := strings.ToLower(s.size.Text)
	if s.size.Is(elem.Size) || strings.Contains(text, "byte") || strings.ContainsAny(text, "/<") {
		return false
	}
	_, constant := s.size.Const()
	factors := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("*() ", r) })
	return !constant || !mayBePiece && !slices.Contains(factors, strconv.FormatInt(elem.Size, 10))
}

// checkOffset finds an offset in elements beside a size in bytes: the index that the host pointer also has.
func (s *sizing) checkOffset() {
	offset := s.op.Arg("offset")
	if s.op.Faulty || offset == nil || offset.Is(0) || inBytes(offset.Value) || s.elem == nil || s.elem.Size <= 1 || offset.Is(s.elem.Size) {
		return
	}
	if s.inSight && s.memory.offset.Equal(sym.Scale(offset.Expr, s.elem.Size)) {
		s.c.Reject(s.op, finding.Finding{
			Message: fmt.Sprintf("%s is an index of elements, but the offset is in bytes, and each %s has %d", spelled(offset), s.elem.Name, s.elem.Size),
			Help:    "multiply it by " + sizeofText(s.op.Span(), s.elem),
			Fixes:   scaleFix(s.op, offset, s.elem),
		})
	}
}
