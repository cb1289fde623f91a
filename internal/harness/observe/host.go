package observe

import (
	"bytes"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// Site implements model.Host.
func (r *Recording) Site() *model.Site { return r.site }

// Facts implements model.Host.
func (r *Recording) Facts() sym.Facts { return r.facts }

// Failing is false: what a run did is no guess.
func (r *Recording) Failing() bool { return false }

// Assume implements model.Host. A run needs no assumptions.
func (r *Recording) Assume(sym.Expr) {}

// Symbol implements model.Host.
func (r *Recording) Symbol(kind sym.Kind, name string) *sym.Symbol { return r.pool.New(kind, name) }

// Block implements model.Host.
func (r *Recording) Block(address sym.Expr) (value.Block, sym.Expr, bool) {
	if b, offset := blockOf(address); b != nil {
		return b.Block, offset, true
	}
	return value.Block{}, sym.Expr{}, false
}

// Allocate implements model.Host. The block's start is the result of the call.
func (r *Recording) Allocate(storage value.Storage, size value.Value) *sym.Symbol {
	base := r.Symbol(sym.Address, "")
	base.Meaning = &block{start: r.event.Call.Result, Block: value.Block{Base: base, Storage: storage, Size: size, Span: r.site.Span}}
	return base
}

// Load implements model.Host.
func (r *Recording) Load(address sym.Expr, size int64) value.Value {
	call := r.event.Call
	at, ok := concrete(address)
	if call == nil || !ok {
		return value.Of(r.unnamed())
	}
	n, ok := call.Before.Number(at, size)
	switch {
	case !ok:
		return value.Of(r.unnamed())
	case call.Function.Name == "clSetKernelArg" && r.isVague(n):
		return value.Of(r.someValue)
	case size == 4:
		return value.Int(int64(int32(n)))
	case size == wordSize && n != 0 && call.Before.From(n) != nil:
		return value.Of(r.address(n, false))
	case size == wordSize && (r.handles[n] != nil || n != 0 && r.holdsHandles(at)):
		return value.Of(r.handle(n))
	}
	return value.Int(int64(n))
}

// Store implements model.Host. What the driver really stored is joined with it after the call.
func (r *Recording) Store(address sym.Expr, _ int64, v value.Value) {
	if at, ok := concrete(address); ok {
		r.stored = append(r.stored, cell{at, v.Expr})
	}
}

// Clobber implements model.Host. Memory is read from the trace anew for each call.
func (r *Recording) Clobber(_, _ sym.Expr) {}

// String implements model.Host.
func (r *Recording) String(address, length sym.Expr) value.String {
	at, _ := concrete(address)
	data := r.event.Call.Before.From(at)
	n, _ := length.Const()
	terminated := n != 0
	if terminated {
		data = data[:min(uint64(n), uint64(len(data)))]
	} else {
		data, _, terminated = bytes.Cut(data, []byte{0})
	}
	if data == nil {
		return value.String{Text: source.Text{Bytes: source.Hole}}
	}
	text := value.String{Text: source.Text{Bytes: string(data)}, Unterminated: !terminated}
	if b, offset, ok := r.Block(address); ok && n == 0 {
		text.Unterminated = text.Unterminated || r.Facts().Holds(sym.LessEq(b.Size.Expr, sym.Add(offset, sym.Const(int64(len(data))))))
	}
	if r.event.Call.Function.Name == "clCreateProgramWithSource" {
		text.Text = r.locate(string(bytes.TrimRight(data, "\x00")))
	}
	return text
}

// Escape implements model.Host. A run has no code that is not seen.
func (r *Recording) Escape(sym.Expr) {}

// Reachable implements model.Host.
func (r *Recording) Reachable(*sym.Symbol) bool { return true }
