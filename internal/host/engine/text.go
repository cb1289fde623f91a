package engine

import (
	"math"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A text is a string in memory. If it has holes its length is symbolic, and its
// cell is one byte that stands for all of it, terminator included.
type text struct {
	source.Text
	length sym.Expr
	filled source.Span
}

// maxText keeps a loop that doubles a string from using up memory.
const (
	maxText = 16 << 20
	runSize = 48 // what the origin of a piece takes, in bytes
)

func (m *machine) newText(t source.Text) *text {
	if len(t.Bytes) > maxText {
		return m.unknownText()
	}
	holes := strings.Count(t.Bytes, source.Hole)
	length := sym.Const(int64(len(t.Bytes) - holes))
	if holes > 0 {
		length = sym.Add(length, m.bounded(sym.Opaque, 0, math.MaxInt64))
	}
	return &text{Text: t, length: length, filled: m.frame.user().instr.Span}
}

func (m *machine) plainText(s string) *text { return m.newText(source.Text{Bytes: s}) }

func (m *machine) unknownText() *text { return m.plainText(source.Hole) }

func (t *text) open() bool { return t.length.Size() > 0 }

// matters reports whether a text could be kernel source, build options or the name of either,
// so that paths on which it differs are worth keeping apart.
func (t *text) matters() bool {
	return strings.Contains(t.Bytes, "kernel") || strings.Contains(t.Bytes, "-D") || strings.Contains(t.Bytes, ".cl") ||
		strings.Contains(t.Bytes, "#define")
}

func (m *machine) concat(parts ...*text) *text {
	if len(parts) == 1 {
		return parts[0]
	}
	joined := &text{filled: m.frame.user().instr.Span}
	texts := make([]source.Text, len(parts))
	size := 0
	for i, part := range parts {
		texts[i], joined.length = part.Text, sym.Add(joined.length, part.length)
		size += len(part.Bytes) + runSize*len(part.Runs)
	}
	if size > maxText || joined.length.Size() > maxExprSize {
		return m.unknownText()
	}
	m.steps += size / 1024
	joined.Text = source.Concat(texts...)
	return joined
}

// prefix returns the first bytes of a text. A length that is not known is taken to be the text's own.
func (m *machine) prefix(t *text, length sym.Expr) *text {
	n, ok := m.constant(length)
	if !ok || n < 0 || n >= int64(len(t.Bytes)) || strings.Contains(t.Bytes[:n], source.Hole) {
		return t
	}
	return &text{Text: t.Slice(0, int(n)), length: sym.Const(n), filled: t.filled}
}

func (m *machine) textCell(offset int64, t *text) cell {
	c := cell{offset: offset, size: int64(len(t.Bytes)), shift: offset, filler: &filler{kind: characters, text: t}}
	if t.open() {
		c.size = 1
	}
	return c
}

// cellText returns the text of a cell from an offset on.
func cellText(c *cell, from int64) *text {
	t := c.filler.text
	if t.open() || from == c.shift && c.size == int64(len(t.Bytes)) {
		return t
	}
	return &text{Text: t.Slice(int(from-c.shift), int(c.end()-c.shift)), length: sym.Const(c.end() - from), filled: t.filled}
}

// commonText returns a cell with what two texts start with, and a hole.
func (m *machine) commonText(a, b *cell) cell {
	x, y := cellText(a, a.offset), cellText(b, b.offset)
	n := 0
	for n < min(len(x.Bytes), len(y.Bytes)) && x.Bytes[n] == y.Bytes[n] && x.Bytes[n] != source.Hole[0] {
		n++
	}
	return m.textCell(a.offset, m.newText(source.Concat(x.Slice(0, n), source.Text{Bytes: source.Hole})))
}

// readText returns the string at an address. It is not terminated only if that is certain.
func (m *machine) readText(address sym.Expr) (t *text, terminated bool) {
	b, offset := m.locate(m.facts.Resolve(address))
	at, ok := m.constant(offset)
	if b == nil || !ok {
		return m.unknownText(), true
	}
	c := m.contentsOf(b)
	var parts []*text
	for {
		next := c.cellAt(at)
		if next == nil {
			next = &cell{filler: c.rest}
		}
		size, sized := c.size.Const()
		n, isByte := next.value.Const()
		switch {
		case next.filler == nil && isByte && n == 0, next.filler == zeroes && (!sized || at < size):
			return m.concat(parts...), true
		case sized && at >= size && len(parts) > 0, next.filler != nil && next.filler.kind == undefined && len(parts) > 0:
			return m.concat(parts...), c.escaped || b.aliased
		case next.isText():
			part := cellText(next, at)
			if end := strings.IndexByte(part.Bytes, 0); end >= 0 {
				return m.concat(append(parts, m.prefix(part, sym.Const(int64(end))))...), true
			}
			if parts, at = append(parts, part), next.end(); part.open() {
				return m.concat(parts...), true
			}
		case next.filler == nil && isByte && next.size == 1:
			parts, at = append(parts, m.plainText(string([]byte{byte(n)}))), at+1
		default:
			return m.concat(append(parts, m.unknownTextOf(next.filler, at))...), true
		}
	}
}

// unknownTextOf returns a hole whose length is the same each time those bytes are measured.
func (m *machine) unknownTextOf(f *filler, at int64) *text {
	t := m.unknownText()
	if f != nil && f.kind <= input {
		length, _ := m.remembered(f, uint64(at), 0, &ir.Type{Kind: ir.Int, Unsigned: true})
		t.length = length.Expr
	}
	return t
}

func (m *machine) textAt(address sym.Expr) *text {
	t, _ := m.readText(address)
	return t
}

// textEndingAt returns the cell of a text with holes that ends at an offset.
func (m *machine) textEndingAt(c *contents, offset sym.Expr) *cell {
	for i := range c.cells {
		if last := &c.cells[i]; last.isText() && sym.Add(sym.Const(last.offset), last.filler.text.length).Equal(offset) {
			return last
		}
	}
	return nil
}

// writeText puts a text at an address, with a zero byte after it if terminate is set.
func (m *machine) writeText(address sym.Expr, t *text, terminate bool) {
	b, offset := m.locate(address)
	if b == nil {
		return
	}
	c := m.edit(b)
	at, ok := m.constant(offset)
	if !ok {
		before := m.textEndingAt(c, offset)
		if before == nil {
			m.fill(address, m.unknown().Expr, &filler{kind: widened})
			return
		}
		at, t = before.offset, m.concat(before.filler.text, t)
	}
	if !t.open() {
		m.touches++
	}
	if t.Bytes != "" {
		m.put(b, c, m.textCell(at, t))
	}
	if terminate && !t.open() {
		m.put(b, c, cell{offset: at + int64(len(t.Bytes)), size: 1})
	}
}

// copyText is a copy of unknown size that turns out to be the whole of a text.
func (m *machine) copyText(to, from, size sym.Expr) bool {
	t := m.textAt(from)
	extra, ok := sym.Sub(size, t.length).Const()
	if ok && (extra == 0 || extra == 1) {
		m.writeText(to, t, extra == 1)
		return true
	}
	return false
}

// newString returns the address of a new heap block that holds a text.
func (m *machine) newString(t *text) value.Value {
	b := m.allocate(value.Heap, value.Of(sym.Add(t.length, sym.Const(1))), zeroes)
	m.writeText(b.Base.Expr(), t, true)
	return b.address()
}
