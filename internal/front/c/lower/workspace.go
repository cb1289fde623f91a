package lower

import (
	"sync"

	"github.com/cllint/cllint/internal/host/ir"
)

// A workspace is the memory that a builder leaves to the next one.
type workspace struct {
	code    []ir.Instr // the function keeps what it has used, and leaves the spare capacity
	started []bool     // for each block
	order   []block    // as they lie in code
	locals  []ir.Local
	values  []value // lists of arguments and initialisers are cut from it
}

var spareBuilders = sync.Pool{New: func() any { return new(builder) }}

// retire hands b on to the next function, without what would keep this unit alive.
func (b *builder) retire() {
	clear(b.locals)
	clear(b.values[:cap(b.values)])
	*b = builder{workspace: workspace{
		code: b.code[len(b.code):], started: b.started[:0], order: b.order[:0], locals: b.locals[:0], values: b.values[:0],
	}}
	spareBuilders.Put(b)
}

// reserveCode makes room for n more instructions.
func (b *builder) reserveCode(n int) {
	const least = 1024
	if cap(b.code)-len(b.code) < n {
		b.code = append(make([]ir.Instr, 0, len(b.code)+max(n, len(b.code), least)), b.code...)
	}
}

// newValues returns an empty list with room for n values, which lasts to the end of the statement.
func (b *builder) newValues(n int) []value {
	if cap(b.values)-len(b.values) < n {
		b.values = make([]value, 0, 2*cap(b.values)+n)
	}
	start := len(b.values)
	b.values = b.values[:start+n]
	return b.values[start : start : start+n]
}

// keep returns a copy of v that lasts to the end of the statement.
func (b *builder) keep(v value) *value { return &append(b.newValues(1), v)[0] }

// dropValues gives up the lists made since len(b.values) was mark.
func (b *builder) dropValues(mark int) { b.values = b.values[:min(mark, len(b.values))] }
