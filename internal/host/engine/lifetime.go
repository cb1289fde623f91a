package engine

import (
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

func (tr *tracker) free(address sym.Expr) {
	b, offset := tr.mem.Locate(address)
	if address.Has(sym.Handle) || b != nil && (b.Storage == value.Mapping || b.Storage == value.SVM) {
		tr.tell(model.FreeEvent, address)
	}
	if b == nil || !offset.Is(0) || b.Storage != value.Heap && b.Storage != value.External {
		return
	}
	tr.release(b, model.Freed)
	freed := tr.Begin(b, tr.mem.ContentsOf(b).Size, &memory.Filler{})
	freed.Dead, freed.Died = true, tr.frame.user().instr
}

// release tells the model that a block dies, with the copies it holds.
func (tr *tracker) release(b *memory.Block, cause model.Cause) {
	c := tr.mem.ContentsOf(b)
	if c.Dead {
		return
	}
	if b.Observed && !tr.ending() {
		tr.opencl.Dies(tr.host, tr.mem.Describe(b))
	}
	for i := range c.Cells {
		if c.Cells[i].Filler == nil {
			tr.drop(b, c.Cells[i].Offset, c.Cells[i].Value.Expr, cause)
		}
	}
	for _, indexed := range c.Indexed {
		tr.untrack(indexed.Value.Expr)
	}
}

func (tr *tracker) endScope(b *memory.Block) {
	if b == nil || b.In(&tr.Path) == nil {
		return
	}
	tr.release(b, model.OutOfScope)
	b.Died = tr.frame.user().instr.Span
	tr.Set(b, nil)
}
