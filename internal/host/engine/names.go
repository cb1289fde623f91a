package engine

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// nameAt returns the user's name for the place at an offset of a block.
func (m *machine) nameAt(b *block, offset int64) string {
	name, t := b.Base.Name, b.Type
	if name == "" {
		return ""
	}
	separator := "."
	if b.Storage == value.Heap && t != nil && t.Size > 0 {
		if separator = "->"; offset >= t.Size || t.Kind != ir.Struct || isLibraryType(t) {
			name, offset, separator = fmt.Sprintf("%s[%d]", name, offset/t.Size), offset%t.Size, "."
		}
	}
	for t != nil && !isLibraryType(t) {
		if t.Kind == ir.Array && t.Elem.Size > 0 {
			name, offset, t = fmt.Sprintf("%s[%d]", name, offset/t.Elem.Size), offset%t.Elem.Size, t.Elem
			continue
		}
		field := t.FieldAt(offset)
		if field == nil {
			break
		}
		if field.Name != "" {
			name, separator = name+separator+field.Name, "."
		}
		offset, t = offset-field.Offset, field.Type
	}
	return name
}

// isLibraryType reports whether a type's members are not the user's to know.
func isLibraryType(t *ir.Type) bool {
	return t.Container || t.Library
}

// spellingOf returns what the user's current call names a block, or else the block's own name.
func (m *machine) spellingOf(base *sym.Symbol) string {
	if user := m.frame.user(); user.instr.Op == ir.Invoke {
		for _, arg := range user.instr.Call.Args {
			if user.get(arg.Value).Symbol() == base && arg.Text != "" {
				return strings.TrimPrefix(arg.Text, "&")
			}
		}
	}
	return base.Name
}

// nameByStore names a symbol after the first variable that it is put in, which the program spells as given.
func (m *machine) nameByStore(s *sym.Symbol, b *block, offset int64, spelling string) {
	callers := b.frame != m.frame && b.Base.Name != "" && b.Type != nil
	switch {
	case m.inPassing[s] && callers && !m.frame.fn.Library:
		// As in a wrapper's "operator=(cl_mem rhs)".
		s.Name = m.nameAt(b, offset)
		delete(m.inPassing, s)
	case s.Name != "":
	case m.frame.fn.Library || spelling == "" || callers && b.Storage != value.Heap && b.Type.Kind != ir.Struct:
		// An out-parameter is better known by the caller's variable.
		s.Name = m.nameAt(b, offset)
	case b.ByValue:
		m.nameInPassing(s, spelling)
	default:
		s.Name = spelling
	}
}

// nameInPassing gives a symbol a name that, for a handle, only serves until it is put in a caller's variable.
func (m *machine) nameInPassing(s *sym.Symbol, name string) {
	s.Name = name
	if s.Kind == sym.Handle {
		m.inPassing[s] = true
	}
}
