package hostkernel

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// views are the types under which a buffer was last written. At most one is set.
type views struct {
	host   hostView
	kernel kernelView
	facts  sym.Facts // of the path that wrote it
}

type hostView struct {
	elem *ir.Type
	site *model.Site
	// zeroes is true if the data seems only to clear the buffer, which suits integers and floats alike.
	zeroes bool
	// pointer names a member that holds an address of ordinary host memory.
	pointer string
}

type kernelView struct {
	kernel *model.Object
	param  *launch.Param
	bound  source.Span
	name   string // of the buffer, where it is bound
}

// allViews is what the rule remembers.
type allViews struct {
	latest map[*model.Object]*views
	// For buffers that one entry point fills and another launches with, the order is lost. These hold each view once.
	hosts   map[model.Route][]viewOf[hostView]
	kernels map[[2]any]viewOf[kernelView]
}

type viewOf[V any] struct {
	buffer *model.Object
	view   V
}

func remembered(c *model.Context) *allViews {
	all := model.Remember[allViews](c)
	if all.latest == nil {
		*all = allViews{map[*model.Object]*views{}, map[model.Route][]viewOf[hostView]{}, map[[2]any]viewOf[kernelView]{}}
	}
	return all
}

func viewsOf(c *model.Context, o *model.Object) *views {
	all := remembered(c).latest
	// All paths share the map, and what was written on another tells nothing about this one.
	refuted := func(condition sym.Expr) bool { return c.Holds(sym.Not(condition)) }
	if seen := all[o]; seen == nil || slices.ContainsFunc(seen.facts.Since(c.Facts()), refuted) {
		all[o] = &views{}
	}
	return all[o]
}

func viewAt(c *model.Context, op *model.Op, data *model.Operand) hostView {
	view := hostView{elem: pointee(c, data), site: op.Site, zeroes: startsWithZeroes(c, data.Expr)}
	if view.elem != nil && view.elem.Kind == ir.Struct {
		view.pointer = hostPointerIn(c, data, view.elem)
	}
	return view
}

// startsWithZeroes looks at two words, since a table of indices starts with one zero too.
func startsWithZeroes(c *model.Context, address sym.Expr) bool {
	const word = 4
	block, offset, ok := c.Block(address)
	if !ok || c.Holds(sym.Less(sym.Sub(block.Size.Expr, offset), sym.Const(2*word))) {
		return false
	}
	return c.Load(address, word).Is(0) && c.Load(sym.Add(address, sym.Const(word)), word).Is(0)
}

func hostPointerIn(c *model.Context, data *model.Operand, t *ir.Type) string {
	for _, field := range t.Fields {
		if field.Type == nil || field.Type.Kind != ir.Pointer {
			continue
		}
		address := c.Load(sym.Add(data.Expr, sym.Const(field.Offset)), field.Type.Size)
		if block, _, ok := c.Block(address.Expr); ok && (block.Storage == value.Heap || block.Storage == value.Stack || block.Storage == value.Static) {
			return field.Name
		}
	}
	return ""
}

func hostFills(c *model.Context, o *model.Object, view hostView) {
	noteHostView(c, o, view)
	*viewsOf(c, o) = views{host: view, facts: c.Facts()}
}

// hostRepeats notes the type of a fill pattern. Patterns are often bits rather than
// numbers, so only a double or a small integer, other than 0, tells of the elements.
func hostRepeats(c *model.Context, use model.MemoryUse, op *model.Op, pattern *model.Operand) {
	const small = 1 << 16
	view := hostView{site: op.Site}
	if t := pointee(c, pattern); t != nil && t.Size >= 4 && op.Value("pattern_size").Is(t.Size) && use.Offset.Is(0) {
		held := c.Load(pattern.Expr, min(t.Size, 8))
		n, known := c.Number(held.Expr)
		isDouble := t.Kind == ir.Float && t.Size == 8 && held.Origin != nil && held.Origin.Real != nil && !isZero(held.Origin.Real)
		if isDouble || t.Kind == ir.Int && known && 0 < n && n < small {
			view.elem = t
		}
	}
	hostFills(c, use.Object, view)
}

func isZero(r *value.Real) bool { return r.Exact == 0 && r.Num.Is(0) }
