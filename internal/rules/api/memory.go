package api

import (
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// A place is where a pointer points.
type place struct {
	value.Block
	offset sym.Expr
}

// placeOf finds the memory behind an address, if the program allocated it in sight.
func placeOf(c *model.Context, address sym.Expr) (place, bool) {
	block, offset, ok := c.Block(address)
	return place{Block: block, offset: offset}, ok && block.Storage != value.External && block.Storage != value.Code
}

// room returns the bytes from the place to the end of its block.
func (p place) room() sym.Expr { return sym.Sub(p.Size.Expr, p.offset) }

// name returns the user's name for the memory in quotes, given the pointer to it as spelled.
func (p place) name(pointer string) string {
	switch {
	case p.Base.Name != "":
		return wording.Quote(p.Base.Name)
	case pointer != "":
		return wording.Quote(strings.TrimPrefix(pointer, "&"))
	case p.Storage == value.Mapping:
		return "the mapping"
	}
	return "the host memory"
}

func (p place) note(pointer string) finding.Step {
	verb := "allocated"
	switch p.Storage {
	case value.Stack, value.Static:
		verb = "declared"
	case value.Mapping:
		verb = "mapped"
	}
	return model.Note(p.Span, "%s is %s here", p.name(pointer), verb)
}

// pointee returns the type of the elements that an argument points to, or nil.
// The argument's own type says it, unless that is a pointer to void.
func pointee(c *model.Context, arg *model.Operand) *ir.Type {
	if t := arg.Type; t != nil && (t.Kind == ir.Pointer || t.Kind == ir.Array) && t.Elem != nil && t.Elem.Kind != ir.Void {
		return element(t.Elem)
	}
	p, ok := placeOf(c, arg.Expr)
	if !ok || p.Type == nil {
		return nil
	}
	// A pointer into a struct may mean any of its members.
	if t := element(p.Type); t.Kind != ir.Void && (t.Container || t != p.Type || p.Storage == value.Heap || t.Kind != ir.Struct && t.Kind != ir.Union) {
		return t
	}
	return nil
}

// element returns the type of the innermost elements of an array, or t itself.
func element(t *ir.Type) *ir.Type {
	for t.Kind == ir.Array && t.Elem != nil {
		t = t.Elem
	}
	return t
}

// notNull reports whether a pointer is known not to be NULL.
func notNull(c *model.Context, pointer sym.Expr) bool {
	_, ok := placeOf(c, pointer)
	return ok || c.Holds(sym.NotEq(pointer, sym.Const(0)))
}

// load reads item i of an array, if the array is in sight and has such an item.
func load(c *model.Context, array sym.Expr, i, size int64) (value.Value, bool) {
	p, ok := placeOf(c, array)
	if !ok || c.Holds(sym.Less(p.room(), sym.Const((i+1)*size))) {
		return value.Value{}, false
	}
	return c.Load(sym.Add(array, sym.Const(i*size)), size), true
}

// triple reads an origin or a region.
func triple(c *model.Context, arg *model.Operand) (items [3]sym.Expr, ok bool) {
	for i := range items {
		item, ok := load(c, arg.Expr, int64(i), c.PointerSize())
		if !ok || model.IsUndefined(item.Expr) {
			return items, false
		}
		items[i] = item.Expr
	}
	return items, true
}

func sizeOfType(c *model.Context, t clapi.Type) int64 { return t.Size(c.PointerSize()) }

// mostEntries bounds how much of a list is read.
const mostEntries = 64

// entries reads the pointers or sizes of a list, as far as they are in sight and certain to be counted.
func entries(c *model.Context, op *model.Op, list *model.Operand) (items []value.Value) {
	for i := range min(c.Facts().Range(op.Length(list).Expr).Min, mostEntries) {
		item, ok := load(c, list.Expr, i, c.PointerSize())
		if !ok {
			break
		}
		items = append(items, item)
	}
	return items
}
