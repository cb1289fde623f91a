package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// escapeValue tells the model that the statuses and objects in a value can no longer be followed.
func (m *machine) escapeValue(e sym.Expr) {
	m.eachTracked(e, func(s *sym.Symbol) { m.opencl.Escaped(m, s) })
	if s := e.Symbol(); s != nil && s.Kind == sym.Opaque {
		m.opencl.Escaped(m, s) // it may be a handle from outside
	}
}

// Escape hands a value, and all it leads to, to code that is not seen.
func (m *machine) Escape(e sym.Expr) { m.expose(e, nil, false) }

// expose lets unseen code have a value. If it points to a member of known type,
// only that member is exposed; if readOnly, that memory keeps its content.
func (m *machine) expose(e sym.Expr, pointee *ir.Type, readOnly bool) {
	if e.Size() == 0 {
		return
	}
	x := exposer{machine: m}
	x.visit(e, pointee, readOnly)
	for len(x.work) > 0 {
		next := x.work[len(x.work)-1]
		x.work = x.work[:len(x.work)-1]
		x.visit(next, nil, readOnly && pointee != nil && pointee.Container)
	}
}

type exposer struct {
	*machine
	seen []*block
	work []sym.Expr
}

func (x *exposer) visit(e sym.Expr, pointee *ir.Type, readOnly bool) {
	x.escapeValue(e)
	if base, offset := e.Base(); base != nil {
		x.visitBlock(x.blockOf(base), offset, pointee, readOnly)
		return
	}
	for _, s := range e.Symbols() {
		x.visitBlock(x.blockOf(s), sym.Const(0), nil, readOnly)
	}
}

func (x *exposer) visitBlock(b *block, offset sym.Expr, pointee *ir.Type, readOnly bool) {
	if b == nil || b.Storage == value.Literal || slices.Contains(x.seen, b) || x.contentsOf(b).dead {
		return
	}
	x.seen = append(x.seen, b)
	x.steps++
	if b.Storage == value.Code {
		if b.target.plan != nil {
			x.work = append(x.work, x.applyFootprint(b.target.plan)...)
		}
		return
	}
	start, end := exposedRange(b, offset, pointee)
	c := x.edit(b)
	first, last := c.overlapping(start, end)
	for _, inside := range c.cells[first:last] {
		if inside.filler == nil && inside.value.Size() > 0 {
			x.work = append(x.work, inside.value.Expr)
		}
	}
	for _, far := range c.far {
		x.work = append(x.work, far.value.Expr)
	}
	if b.Storage == value.External && start == 0 {
		x.exposeSeen(c.rest)
	}
	if readOnly || b.global != nil && !b.global.Assigned && b.global.Init != nil && b.global.Private {
		return
	}
	var kept []cell
	if pointee == nil || pointee.Kind != ir.Handle {
		kept = x.waysToKernels(c, start, end)
	}
	if start == 0 && end == endless {
		c.escaped = true
		c.forget(&filler{})
	} else {
		c.far = nil
		c.put(cell{offset: start, size: end - start, filler: &filler{}}, nil)
	}
	for _, inside := range kept {
		c.put(inside, nil)
	}
}

// waysToKernels returns the scalars in a range, stored or only read, that hold a kernel or a pointer to
// some. Unseen code may use a kernel that it finds in a struct, but hardly puts a different one there.
func (m *machine) waysToKernels(c *contents, start, end int64) []cell {
	const pointerHops = 2
	first, last := c.overlapping(start, end)
	var ways []cell
	for _, stored := range c.cells[first:last] {
		if m.leadsToKernel(stored, pointerHops) {
			ways = append(ways, stored)
		}
	}
	for key, v := range c.rest.seen {
		seen := cell{offset: int64(key.place), size: key.size, value: v}
		if start <= seen.offset && seen.offset < end && seen.size == m.PointerSize && c.cellAt(seen.offset) == nil && m.leadsToKernel(seen, pointerHops) {
			ways = append(ways, seen)
		}
	}
	slices.SortFunc(ways, func(a, b cell) int { return cmp.Compare(a.offset, b.offset) })
	return ways
}

func (m *machine) leadsToKernel(c cell, hops int) bool {
	const maxSearchedCells = 64
	s := c.value.Symbol()
	if s == nil || m.kernels[s] {
		return s != nil
	}
	if hops == 0 || m.blockOf(s) == nil {
		return false
	}
	if m.blockOf(s).forKernels {
		return true
	}
	cells := m.contentsOf(m.blockOf(s)).cells
	return len(cells) <= maxSearchedCells && slices.ContainsFunc(cells, func(inner cell) bool { return m.leadsToKernel(inner, hops-1) })
}

// exposeSeen follows the handles and pointers that were read from outside memory, oldest first.
func (x *exposer) exposeSeen(f *filler) {
	for _, v := range slices.SortedFunc(maps.Values(f.seen), func(a, b value.Value) int { return a.Symbol().ID - b.Symbol().ID }) {
		x.work = append(x.work, v.Expr)
	}
}

func exposedRange(b *block, offset sym.Expr, pointee *ir.Type) (start, end int64) {
	at, ok := offset.Const()
	if !ok || at < 0 {
		return 0, endless
	}
	inStruct := b.Type != nil && b.Type.Kind == ir.Struct && pointee != nil && pointee.Size < b.Type.Size
	if pointee == nil || pointee.Size <= 0 || !inStruct && (b.Storage != value.External || at == 0) {
		return 0, endless
	}
	if _, end := arrayAround(b.Type, at, false); end != endless && pointee.Kind != ir.Struct {
		return at, max(end, at+pointee.Size)
	}
	return at, at + pointee.Size
}

// callUnseen applies a call whose body is unknown, or is not worth running.
func (m *machine) callUnseen(call *ir.Call, args []value.Value, p *plan) {
	for i, v := range args {
		arg := &call.Args[i]
		var pointee *ir.Type
		if t := arg.Type; t != nil && t.Kind == ir.Pointer {
			pointee = t.Elem
		} else if t != nil && t.Kind == ir.Struct {
			pointee = t
		}
		if base, _ := v.Base(); base != nil && base.Kind == sym.Address {
			m.touch(v.Expr, sym.Const(1), handOn, arg.Text, pointee)
		}
		if t := arg.Type; t == nil || t.Kind != ir.Float && (t.Kind != ir.Int || v.Has(sym.Status, sym.Handle, sym.Address, sym.Widened)) {
			m.expose(v.Expr, pointee, arg.ReadOnly)
		}
	}
	if p != nil {
		for _, address := range m.applyFootprint(p) {
			m.Escape(address)
		}
	}
	if p == nil || m.leadsToOpenCL(p) {
		m.ranUnseenCode()
	}
	// A name that the program does not define is taken for a library's, but a pointer may lead anywhere.
	if call.Func == "" {
		m.ranOwnUnseenCode()
	}
}

// lose notes that a pointer now hides in a widened value, through which its block may change unseen.
func (m *machine) lose(e sym.Expr) {
	if !e.Has(sym.Address) {
		return
	}
	for _, s := range e.Symbols() {
		if b := m.blockOf(s); b != nil && s.Kind == sym.Address {
			b.aliased = true
		}
	}
}
