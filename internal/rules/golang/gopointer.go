package golang

import (
	"cmp"
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

var goPointer = &model.Rule{
	Doc: rule.Doc{
		ID:      "go-pointer",
		Level:   finding.Error,
		Summary: "the pointer handed to OpenCL would trip cgo's pointer check",
		What: "A pointer leads into Go memory that holds a Go pointer: the address of a slice instead of its first element, or of an array " +
			"inside a struct that also has a pointer. A binding passes the bare pointer on, so the whole allocation counts.",
		Why:      `The program panics with "cgo argument has Go pointer to unpinned Go pointer".`,
		Language: rule.Go,
		Bad: `func upload(queue *cl.CommandQueue, buffer *cl.MemObject) error {
	samples := make([]float32, 4)
	_, err := queue.EnqueueWriteBuffer(buffer, true, 0, 16, unsafe.Pointer(&samples), nil)
	return err
}`,
		Good: `func upload(queue *cl.CommandQueue, buffer *cl.MemObject) error {
	samples := make([]float32, 4)
	_, err := queue.EnqueueWriteBuffer(buffer, true, 0, 16, unsafe.Pointer(&samples[0]), nil)
	return err
}`,
		Input: rule.Source,
	},
	Event: checkPointer,
}

func checkPointer(c *model.Context, event string, args []model.Arg) {
	if event != ir.CheckedPointer {
		return
	}
	block, offset, ok := c.Block(args[0].Expr)
	// Memory that unseen code has had may be pinned.
	if !ok || block.Type == nil || block.Escaped || !isGoMemory(block) {
		return
	}
	searched := model.Range{Size: sym.Const(block.Type.Size)}
	if !args[1].Is(0) {
		searched = model.Range{Offset: offset, Size: args[1].Expr}
	}
	member, ok := findPointer(c, block.Base.Expr(), 0, block.Type, searched)
	if !ok {
		return
	}
	name := cmp.Or(block.Base.Name, "the allocation")
	f := finding.Finding{
		Message: fmt.Sprintf("the pointer leads into '%s', and '%s%s' is a Go pointer, so cgo panics", name, name, member),
		Notes:   []finding.Step{model.Note(block.Span, "'%s' is made here", name)},
		Help:    "keep the data in a slice of its own, and pass the address of its first element",
	}
	if block.Type.Container {
		f.Message = fmt.Sprintf("the pointer is to the header of '%s', which holds a Go pointer, so cgo panics", name)
		f.Help = fmt.Sprintf("pass &%s[0]", name)
	}
	c.Report(f)
}

func isGoMemory(block value.Block) bool {
	return block.Storage == value.Collected || block.Storage == value.Stack
}

// findPointer returns the path to a member that is certain to hold a Go pointer.
func findPointer(c *model.Context, base sym.Expr, offset int64, t *ir.Type, searched model.Range) (string, bool) {
	switch {
	case t.Kind == ir.Array:
		member, ok := findPointer(c, base, offset, t.Elem, searched)
		return "[0]" + member, ok && t.Len > 0
	case t.Kind == ir.Pointer || t.Kind == ir.Handle || t.Container:
		if !c.Overlap(model.Range{Offset: sym.Const(offset), Size: sym.Const(t.Size)}, searched) {
			return "", false
		}
		v := c.Load(sym.Add(base, sym.Const(offset)), c.PointerSize())
		if t.Kind == ir.Handle {
			// A binding's handle is a pointer to a struct in Go's memory.
			o := c.Object(v.Expr)
			return "", o != nil && o.Made != nil && c.State(o).Collected
		}
		target, _, ok := c.Block(v.Expr)
		return "", ok && isGoMemory(target) && !target.Escaped
	}
	for _, field := range t.Fields {
		if member, ok := findPointer(c, base, offset+field.Offset, field.Type, searched); ok {
			return "." + field.Name + member, true
		}
	}
	return "", false
}
