package lower

import (
	"sync"

	"github.com/cllint/cllint/internal/ir"
)

// A workspace is the memory that a builder leaves to the next one.
type workspace struct {
	code   []ir.Instr
	starts []int // of each block in code; -1 until it is started
	locals []ir.Local
	values []value // lists of arguments and initialisers are cut from it
}

var spareBuilders = sync.Pool{New: func() any { return new(builder) }}

// retire hands b on to the next function, without what would keep this unit alive.
func (b *builder) retire() {
	*b = builder{workspace: workspace{code: emptied(b.code), starts: b.starts[:0], locals: emptied(b.locals), values: emptied(b.values)}}
	spareBuilders.Put(b)
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// newValues returns an empty list with room for n values, which lasts as long as b.
func (b *builder) newValues(n int) []value {
	if cap(b.values)-len(b.values) < n {
		b.values = make([]value, 0, 2*cap(b.values)+n)
	}
	start := len(b.values)
	b.values = b.values[:start+n]
	return b.values[start : start : start+n]
}

// keep returns a copy of v that lasts as long as b.
func (b *builder) keep(v value) *value { return &append(b.newValues(1), v)[0] }
