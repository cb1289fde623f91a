package memory

import (
	"fmt"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/value"
)

// NameAt returns the user's name for the place at an offset of a block.
func (m *Memory) NameAt(b *Block, offset int64) string {
	name, t := b.Base.Name, b.Type
	if name == "" {
		return ""
	}
	separator := "."
	if b.Storage == value.Heap && t != nil && t.Size > 0 {
		if separator = "->"; offset >= t.Size || t.Kind != ir.Struct || IsLibraryType(t) {
			name, offset, separator = fmt.Sprintf("%s[%d]", name, offset/t.Size), offset%t.Size, "."
		}
	}
	for t != nil && !IsLibraryType(t) {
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

// IsLibraryType reports whether a type's members are not the user's to know.
func IsLibraryType(t *ir.Type) bool {
	return t.Container || t.Library
}

// IsStruct reports whether a block is a named variable of one of the user's struct types, or an array of them.
func (b *Block) IsStruct() bool {
	t := b.Type
	for t != nil && t.Kind == ir.Array {
		t = t.Elem
	}
	return b.Base.Name != "" && b.Storage != value.Heap && t != nil && t.Kind == ir.Struct && !IsLibraryType(t)
}
