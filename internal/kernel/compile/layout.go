package compile

import "github.com/cllint/cllint/internal/kernel/tree"

// A layout places the members of a record.
type layout struct {
	record      *tree.Type
	fields      []*tree.Field
	pack        int64 // of a pragma, or 0
	packed      bool
	size, align int64
	known       bool
}

func (l *layout) add(name string, t *tree.Type, asked int64, packed bool) {
	align := max(t.Align, 1)
	if packed || l.packed {
		align = 1
	}
	align = max(align, asked)
	if l.pack > 0 {
		align = min(align, l.pack)
	}
	field := &tree.Field{Name: name, Type: t, Align: align}
	if l.record.Kind == tree.Struct {
		field.Offset = roundUp(l.size, align)
	}
	l.known = l.known && asked >= 0 && (t.Size > 0 || t.Kind == tree.Array && t.Len == 0) && l.size < maxObject
	l.size, l.align = max(l.size, field.Offset+t.Size), max(l.align, align)
	l.record.Packed = l.record.Packed || align < t.Align
	l.fields = append(l.fields, field)
}

func (l *layout) finish(asked int64) {
	for _, field := range l.fields {
		// Only an alignment that the member would not get anyway needs an attribute.
		if l.record.Packed && field.Align == 1 || !l.record.Packed && field.Align == field.Type.Align {
			field.Align = 0
		}
	}
	l.record.Align = max(l.align, asked)
	if l.known && asked >= 0 && !l.record.Incomplete {
		l.record.Size = roundUp(l.size, l.record.Align)
	}
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
