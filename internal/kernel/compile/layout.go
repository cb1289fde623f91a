package compile

import (
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/kernel/tree"
)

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
	align := target.MemberAlign(max(t.Align, 1), packed || l.packed, asked, l.pack)
	field := &tree.Field{Name: name, Type: t, Align: align}
	if l.record.Kind == tree.Struct {
		field.Offset = target.RoundUp(l.size, align)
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
		l.record.Size = target.RoundUp(l.size, l.record.Align)
	}
}
