package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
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
		i := slices.IndexFunc(t.Fields, func(f ir.Field) bool { return f.Offset <= offset && offset < f.Offset+f.Type.Size })
		if i < 0 {
			break
		}
		if field := t.Fields[i]; field.Name != "" {
			name, separator = name+separator+field.Name, "."
		}
		offset, t = offset-t.Fields[i].Offset, t.Fields[i].Type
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
