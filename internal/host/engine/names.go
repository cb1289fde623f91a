package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// spellingOf returns what the user's current call names a block, or else the block's own name.
func (tr *tracker) spellingOf(base *sym.Symbol) string {
	if user := tr.frame.user(); user.instr.Op == ir.Invoke {
		for _, arg := range user.instr.Call.Args {
			if user.get(arg.Value).Symbol() == base && arg.Text != "" {
				return strings.TrimPrefix(arg.Text, "&")
			}
		}
	}
	return base.Name
}

// nameByStore names a symbol after the first variable that it is put in, which the program spells as given.
func (tr *tracker) nameByStore(s *sym.Symbol, b *memory.Block, offset int64, spelling string) {
	callers := b.Depth != tr.frame.depth+1 && b.Base.Name != "" && b.Type != nil
	switch {
	case tr.provisional[s] && callers && !tr.frame.fn.Library:
		// As in a wrapper's "operator=(cl_mem rhs)".
		s.Name = tr.mem.NameAt(b, offset)
		delete(tr.provisional, s)
	case s.Name != "":
	case tr.frame.fn.Library || spelling == "" || callers && b.Storage != value.Heap && b.Type.Kind != ir.Struct:
		// An out-parameter is better known by the caller's variable.
		s.Name = tr.mem.NameAt(b, offset)
	case b.ByValue:
		tr.nameProvisionally(s, spelling)
	default:
		s.Name = spelling
	}
}

// nameProvisionally gives a symbol a name that, for a handle, only serves until it is put in a caller's variable.
func (tr *tracker) nameProvisionally(s *sym.Symbol, name string) {
	s.Name = name
	if s.Kind == sym.Handle {
		tr.provisional[s] = true
	}
}
