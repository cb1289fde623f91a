package argument

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

var sizeUnit = &model.Rule{
	Doc: rule.Doc{
		ID:      "size-unit",
		Level:   finding.Warning,
		Summary: "a count, or the size of a pointer or container, stands for bytes of data",
		What: "A size or offset is a number of elements, or the size of a pointer, a vector object or a slice header, and that is " +
			"not the size of the data; or it measures a smaller type than the data's; or the address of a pointer or container is given in place of its elements. " +
			"Counts of single bytes are left alone, and so are transfers of part of the data that are measured with sizeof.",
		Why:      "Every size in OpenCL is in bytes. The call succeeds and moves only the first few elements, or the wrong memory.",
		Spec:     "API 5.2, 5.2.1",
		Language: rule.C,
		Bad: `cl_int upload(cl_command_queue queue, cl_mem taps, const float weights[16]) {
    return clEnqueueWriteBuffer(queue, taps, CL_TRUE, 0, sizeof(weights), weights, 0, NULL, NULL);
}`,
		Good: `cl_int upload(cl_command_queue queue, cl_mem taps, const float weights[16]) {
    return clEnqueueWriteBuffer(queue, taps, CL_TRUE, 0, 16 * sizeof(float), weights, 0, NULL, NULL);
}`,
		Input:       rule.Source,
		ConfirmedBy: rule.Watch,
	},
	Call: checkUnits,
}

// A sizing is a call's size in bytes, with whatever can tell what it should be.
type sizing struct {
	c      *model.Context
	op     *model.Op
	size   *model.Operand
	data   *model.Operand // the host memory; nil if there is none
	elem   *ir.Type       // of the host memory; nil if not known
	buffer *model.Object  // nil if the call makes it, or it is not known
}

func checkUnits(c *model.Context, op *model.Op) {
	s := sizing{c: c, op: op, size: op.Arg("size", "cb"), buffer: op.Object("buffer", "src_buffer", "svm_ptr")}
	if op.Faulty || reportedAt(c, op, "go-pointer") {
		return
	}
	if data := op.Role(clapi.HostPointer); data != nil && !data.Is(0) {
		s.data, s.elem = data, pointee(c, data)
	}
	if s.elem != nil && s.checkHeaderAsData() || s.size == nil || s.size.Spec.Role != clapi.Size {
		return
	}
	if inBytes(s.size.Value) {
		s.checkHeaderSize()
		s.checkVariableSize()
		s.checkOffset()
		s.checkElementSize()
	} else {
		s.checkCount()
	}
}

// inBytes reports whether a value was made from a sizeof.
func inBytes(v value.Value) bool { return v.Origin != nil && v.Origin.Sizeof != nil }

// isHeader reports whether values of a type only lead to data that is kept elsewhere.
func isHeader(t *ir.Type) bool { return t.Kind == ir.Pointer || t.Container }

func headerNoun(t *ir.Type) string {
	switch {
	case t.Kind == ir.Pointer:
		return "pointer"
	case strings.HasPrefix(t.Name, "[]"):
		return "slice header"
	}
	return t.Name + " object"
}

// checkHeaderAsData finds &pointer and &vector.
func (s sizing) checkHeaderAsData() bool {
	p, ok := placeOf(s.c, s.data.Expr)
	if !isHeader(s.elem) || !s.elem.Container && (!ok || !strings.HasPrefix(s.data.Text, "&") && !p.Size.Is(s.elem.Size)) {
		return false
	}
	overrun := ok && s.size != nil && exceeds(s.c, p.offset, s.size.Expr, p.Size.Expr)
	// A table of SVM pointers, or a single one, may really be the data.
	if !s.elem.Container && (!overrun && !p.Size.Is(s.elem.Size) || s.size != nil && s.size.Is(s.elem.Size) && !measuresData(s.size.Value)) {
		return false
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s is the address of the %s, not of its elements", spelled(s.data), headerNoun(s.elem)),
		Help:    "pass the address of the first element",
	}
	if overrun {
		f.Severity = finding.Error
		f.Message += fmt.Sprintf(", and the call %s %s there", verb(s.op), byteCount(s.size.Expr))
	}
	s.c.Reject(s.op, f)
	return true
}

func measuresData(v value.Value) bool { return inBytes(v) && !isHeader(v.Origin.Sizeof) }

// checkHeaderSize finds sizeof(pointer) and sizeof(vector).
func (s sizing) checkHeaderSize() {
	origin := s.size.Origin
	measured := origin.Sizeof
	if !isHeader(measured) || s.elem != nil && isHeader(s.elem) {
		return
	}
	if s.data != nil {
		if p, ok := placeOf(s.c, s.data.Expr); ok && p.room().Equal(s.size.Expr) {
			return
		}
	}
	if !measured.Container {
		// n * sizeof(p) is right for doubles, and sizeof(void *) may be meant.
		right := measured.Elem != nil && measured.Elem.Size == measured.Size || s.elem != nil && s.elem.Size == measured.Size
		if right && (origin.Scaled || s.data == nil || !s.hasMore()) || s.elem == nil && (origin.Operand == "" || origin.Scaled) {
			return
		}
	}
	what := quote(cmp.Or(origin.Operand, measured.Name))
	s.c.Reject(s.op, finding.Finding{
		Message: fmt.Sprintf("the size of %s is the %d bytes of the %s, not the size of its data", what, measured.Size, headerNoun(measured)),
		Notes:   []finding.Step{model.Note(origin.Span, "the size is taken here")},
		Help:    "multiply the number of elements by the size of one",
	}, s.op.Span(), origin.Span)
}

// checkVariableSize finds the size of a handle, or of the variable or expression that holds the real size.
func (s sizing) checkVariableSize() {
	origin := s.size.Origin
	if s.op.Faulty || origin.Scaled || isHandle(s.elem) {
		return
	}
	wrong := isHandle(origin.Sizeof) || strings.Contains(strings.ToLower(origin.Operand), "sizeof")
	if s.data != nil && origin.Sizeof.Kind == ir.Int && origin.Operand != "" && !strings.ContainsAny(origin.Operand, "*[") {
		p, ok := placeOf(s.c, s.data.Expr)
		isArray := ok && (p.Storage == value.Heap || p.Storage == value.Collected || p.Type != nil && p.Type.Kind == ir.Array)
		wrong = wrong || isArray && p.offset.Is(0) && !strings.HasPrefix(s.data.Text, "&") && !s.c.Holds(sym.LessEq(p.Size.Expr, s.size.Expr)) && p.Size.Known()
	}
	if wrong {
		s.c.Reject(s.op, finding.Finding{
			Message: fmt.Sprintf("the size of %s is the %s of %s, not the size of the data",
				quote(cmp.Or(origin.Operand, origin.Sizeof.Name)), byteCount(s.size.Expr), article(origin.Sizeof.Name)),
			Notes: []finding.Step{model.Note(origin.Span, "the size is taken here")},
			Help:  "multiply the number of elements by the size of one",
		}, s.op.Span(), origin.Span)
	}
}

// checkElementSize finds the number of elements times the size of some other type.
func (s sizing) checkElementSize() {
	origin := s.size.Origin
	measured := origin.Sizeof
	if s.op.Faulty || s.elem == nil || !origin.Scaled || !isNumber(s.elem) || !isNumber(measured) || s.elem.Size == measured.Size {
		return
	}
	// A size that is too large for the memory is host-size's.
	p, ok := placeOf(s.c, s.data.Expr)
	if ok && measured.Size < s.elem.Size && p.offset.Is(0) && sym.Scale(s.size.Expr, s.elem.Size).Equal(sym.Scale(p.Size.Expr, measured.Size)) {
		warn(s.c, s.op, "take the size of an element of the data", "the size counts %d bytes for each element, as for %s, but %s holds %s of %d",
			measured.Size, measured.Name, spelled(s.data), s.elem.Name, s.elem.Size)
	}
}

func isNumber(t *ir.Type) bool {
	return t.Size > 1 && (t.Kind == ir.Int || t.Kind == ir.Float || t.Kind == ir.Vector)
}

// hasMore reports whether the host memory may be longer than the size.
func (s sizing) hasMore() bool {
	p, ok := placeOf(s.c, s.data.Expr)
	return ok && !s.c.Holds(sym.LessEq(p.room(), s.size.Expr))
}
