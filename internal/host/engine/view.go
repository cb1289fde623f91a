package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A view is the program as the model sees it. It implements model.Host.
type view struct {
	*cursor
	handles *tracker
	unseen  *escaper
	made    []*sym.Symbol // by the OpenCL call being applied
}

// Escape hands a value, and all it leads to, to code that is not seen.
func (h *view) Escape(e sym.Expr) {
	for _, b := range h.unseen.expose(e, nil, false) {
		b.Observed = h.opencl.Lent(b.Base) || b.Observed
	}
}

// Reachable reports whether the program may still use a handle or block.
func (h *view) Reachable(s *sym.Symbol) bool { return h.handles.reachable(s) }

// Facts returns what is known on the current path.
func (h *view) Facts() sym.Facts { return h.Path.Facts }

// Symbol makes a symbol for the model.
func (h *view) Symbol(kind sym.Kind, name string) *sym.Symbol {
	s := h.symbols.New(kind, name)
	if kind == sym.Handle {
		s.Min = 0 // some test "handle <= 0"
	}
	h.made = append(h.made, s)
	return s
}

// Block describes the allocation behind an address.
func (h *view) Block(address sym.Expr) (value.Block, sym.Expr, bool) {
	b, offset := h.mem.Locate(h.Path.Facts.Resolve(address))
	if b == nil {
		return value.Block{}, offset, false
	}
	b.Observed = true
	described := h.mem.Describe(b)
	if _, fixed := offset.Split(); fixed >= ir.UnseenMembers {
		described.Size = h.symbols.Unknown()
	}
	return described, offset, true
}

// Allocate makes the memory of a mapping or an SVM allocation.
func (h *view) Allocate(storage value.Storage, size value.Value) *sym.Symbol {
	b := h.mem.Allocate(storage, size, &memory.Filler{})
	b.Observed, b.Size = true, size
	h.made = append(h.made, b.Base)
	return b.Base
}

// Load reads a scalar for the model.
func (h *view) Load(address sym.Expr, size int64) value.Value {
	v := h.load(address, size, nil)
	h.observe(v.Expr)
	return h.premises.pin(v, h.Path.Facts)
}

// Store writes a scalar for the model.
func (h *view) Store(address sym.Expr, size int64, v value.Value) {
	h.mem.Store(address, size, v.Assuming(h.scope.premises()), "")
}

// Clobber fills memory with what a driver wrote.
func (h *view) Clobber(address, size sym.Expr) { h.mem.Fill(address, size, &memory.Filler{}) }

// String reads text for the model.
func (h *view) String(address, length sym.Expr) value.String {
	t, terminated := h.mem.ReadText(address)
	if length.Is(0) {
		return value.String{Text: t.Text, Unterminated: !terminated, Filled: t.Filled, Assumed: t.Assumed, Numbers: t.Numbers, NumericHoles: t.NumericHoles}
	}
	t = h.mem.Prefix(t, length)
	return value.String{Text: t.Text, Filled: t.Filled, Assumed: t.Assumed, Numbers: t.Numbers, NumericHoles: t.NumericHoles}
}

// observe notes that the model may have an interest in the block behind an address.
func (h *view) observe(address sym.Expr) {
	if base, _ := address.Base(); base != nil && (base.Kind == sym.Address || h.mem.BlockOf(base) != nil) {
		if b := h.mem.BlockOf(base); b != nil {
			b.Observed = true
		}
	}
}

// Failing reports whether the current path follows a failure.
func (h *view) Failing() bool { return h.failing }
