package assist

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// sizeOf says how much room a type takes, or returns "" where that is not known or is the driver's secret.
func sizeOf(t *tree.Type) string {
	if inner := t.Innermost(); t.Size == 0 || inner.Kind >= tree.Image || inner.Kind == tree.Pointer {
		return ""
	}
	size := fmt.Sprintf("Size %s, alignment %d", bytes(t.Size), t.Align)
	if t.Kind == tree.Vector && t.Len == 3 {
		size += ", as for 4 lanes"
	}
	return size + "."
}

func bytes(n int64) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}

// layoutOf returns the definition of a struct or union, with the place of each member and the gaps between them.
func layoutOf(record *tree.Type) string {
	const most = 64
	var text strings.Builder
	name := record.Name
	if !strings.Contains(name, " ") {
		name = keywordOf(record) + " " + name
	}
	text.WriteString(strings.TrimSuffix(name, " {...}") + " {\n")
	w := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	for i, field := range record.Fields {
		if i == most {
			_, _ = fmt.Fprintf(w, "    // and %d more\n", len(record.Fields)-most)
			break
		}
		member := declare(field.Type, field.Name)
		if field.Type.IsRecord() {
			member = strings.Replace(member, "struct {", keywordOf(field.Type)+" {", 1)
		}
		_, _ = fmt.Fprintf(w, "    %s;", member)
		if record.Size > 0 {
			_, _ = fmt.Fprintf(w, "\t// offset %d, size %d%s", field.Offset, field.Type.Size, paddingAfter(record, i))
		}
		_, _ = fmt.Fprintln(w)
	}
	_ = w.Flush() // a Builder takes all
	return text.String() + "}"
}

func paddingAfter(record *tree.Type, i int) string {
	next := record.Size
	if i+1 < len(record.Fields) {
		next = record.Fields[i+1].Offset
	}
	if padding := next - record.Fields[i].Offset - record.Fields[i].Type.Size; padding > 0 && record.Kind == tree.Struct {
		return ", then " + bytes(padding) + " of padding"
	}
	return ""
}
