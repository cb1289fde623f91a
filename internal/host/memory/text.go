package memory

import (
	"math"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Text is a string in memory. If it has holes its length is symbolic, and its
// cell is one byte that stands for all of it, terminator included.
type Text struct {
	source.Text
	Length  sym.Expr
	Filled  source.Span
	Assumed evidence.Set
	Numbers []value.NumberAt
	// NumericHoles counts the holes that are known to stand for one number each.
	NumericHoles int
}

// slice returns the bytes from start up to end, which must not be a hole.
func (t *Text) slice(start, end int) *Text {
	part := &Text{Text: t.Slice(start, end), Length: sym.Const(int64(end - start)), Filled: t.Filled, Assumed: t.Assumed}
	for _, number := range t.Numbers {
		if start <= number.Offset && number.Offset < end {
			part.addNumber(number, number.Offset-start)
		}
	}
	return part
}

// addNumber keeps the first number from each place, so that a table of them costs no more than one.
func (t *Text) addNumber(number value.NumberAt, offset int) {
	if !slices.ContainsFunc(t.Numbers, func(n value.NumberAt) bool { return n.Span == number.Span && n.Caller == number.Caller }) {
		t.Numbers = append(t.Numbers, value.NumberAt{LocalNumber: number.LocalNumber, Offset: offset})
	}
}

// maxText keeps a loop that doubles a string from using up memory.
const (
	maxText = 16 << 20
	runSize = 48 // what the origin of a piece takes, in bytes
)

// NewText returns a text that is made here.
func (m *Memory) NewText(t source.Text) *Text {
	if len(t.Bytes) > maxText {
		return m.UnknownText()
	}
	holes := strings.Count(t.Bytes, source.Hole)
	length := sym.Const(int64(len(t.Bytes) - holes))
	if holes > 0 {
		length = sym.Add(length, m.symbols.Bounded(sym.Opaque, 0, math.MaxInt64))
	}
	return &Text{Text: t, Length: length, Filled: m.observer.Here()}
}

// PlainText returns a text that is written in no file.
func (m *Memory) PlainText(s string) *Text { return m.NewText(source.Text{Bytes: s}) }

// UnknownText returns a text that is one hole.
func (m *Memory) UnknownText() *Text { return m.PlainText(source.Hole) }

// Open reports whether the text has holes.
func (t *Text) Open() bool { return t.Length.Size() > 0 }

// Matters reports whether a text could be kernel source, build options or the name of either,
// so that paths on which it differs are worth keeping apart.
func (t *Text) Matters() bool {
	return strings.Contains(t.Bytes, "kernel") || strings.Contains(t.Bytes, "-D") || strings.Contains(t.Bytes, ".cl") ||
		strings.Contains(t.Bytes, "#define") || hasOddOption(t.Bytes)
}

// hasOddOption reports whether a word looks like a standard build option and is none. Paths that differ
// only in real ones are not worth their cost, which crowds out those that differ in a macro.
func hasOddOption(text string) bool {
	if !strings.Contains(text, "cl-") {
		return false
	}
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return strings.HasPrefix(strings.TrimLeft(word, "-"), "cl-") && !strings.Contains(word, source.Hole) &&
			clapi.LookupOption(word) == nil && !clapi.IsVendorOption(word)
	})
}

// Concat joins texts.
func (m *Memory) Concat(parts ...*Text) *Text {
	if len(parts) == 1 {
		return parts[0]
	}
	joined := &Text{Filled: m.observer.Here()}
	texts := make([]source.Text, len(parts))
	size, offset := 0, 0
	for i, part := range parts {
		for _, number := range part.Numbers {
			joined.addNumber(number, offset+number.Offset)
		}
		offset, joined.NumericHoles = offset+len(part.Bytes), joined.NumericHoles+part.NumericHoles
		texts[i], joined.Length = part.Text, sym.Add(joined.Length, part.Length)
		joined.Assumed = joined.Assumed.With(part.Assumed)
		size += len(part.Bytes) + runSize*len(part.Runs)
	}
	if size > maxText || joined.Length.Size() > arith.MaxSize {
		return m.UnknownText()
	}
	m.observer.Spend(size / 1024)
	joined.Text = source.Concat(texts...)
	return joined
}

// Prefix returns the first bytes of a text. A length that is not known is taken to be the text's own.
func (m *Memory) Prefix(t *Text, length sym.Expr) *Text {
	n, ok := m.Constant(length)
	if !ok || n < 0 || n >= int64(len(t.Bytes)) || strings.Contains(t.Bytes[:n], source.Hole) {
		return t
	}
	return t.slice(0, int(n))
}

// TextCell returns the cell of a text that starts at an offset.
func (m *Memory) TextCell(offset int64, t *Text) Cell {
	c := Cell{Offset: offset, Size: int64(len(t.Bytes)), shift: offset, Filler: &Filler{Kind: Characters, Text: t}}
	if t.Open() {
		c.Size = 1
	}
	return c
}

// cellText returns the text of a cell from an offset on.
func cellText(c *Cell, from int64) *Text {
	t := c.Filler.Text
	if t.Open() || from == c.shift && c.Size == int64(len(t.Bytes)) {
		return t
	}
	return t.slice(int(from-c.shift), int(c.end()-c.shift))
}

// CommonText returns a cell with what two texts start with, and a hole.
func (m *Memory) CommonText(a, b *Cell) Cell {
	x, y := cellText(a, a.Offset), cellText(b, b.Offset)
	n := 0
	for n < min(len(x.Bytes), len(y.Bytes)) && x.Bytes[n] == y.Bytes[n] && x.Bytes[n] != source.Hole[0] {
		n++
	}
	common := m.NewText(source.Concat(x.Slice(0, n), source.Text{Bytes: source.Hole}))
	for _, number := range slices.Concat(x.Numbers, y.Numbers) {
		common.addNumber(number, min(number.Offset, n))
	}
	return m.TextCell(a.Offset, common)
}

// ReadText returns the string at an address. It is not terminated only if that is certain.
func (m *Memory) ReadText(address sym.Expr) (t *Text, terminated bool) {
	b, offset := m.Locate(m.Path.Facts.Resolve(address))
	at, ok := m.Constant(offset)
	if b == nil || !ok {
		return m.UnknownText(), true
	}
	c := m.ContentsOf(b)
	var parts []*Text
	for {
		next := c.CellAt(at)
		if next == nil {
			next = &Cell{Filler: c.Rest}
		}
		size, sized := c.Size.Const()
		n, isByte := next.Value.Const()
		switch {
		case next.Filler == nil && isByte && n == 0, next.Filler == Zeroes && (!sized || at < size):
			return m.Concat(parts...), true
		case sized && at >= size && len(parts) > 0, next.Filler != nil && next.Filler.Kind == Undefined && len(parts) > 0:
			return m.Concat(parts...), c.Escaped || b.Aliased
		case next.IsText():
			part := cellText(next, at)
			if end := strings.IndexByte(part.Bytes, 0); end >= 0 {
				return m.Concat(append(parts, m.Prefix(part, sym.Const(int64(end))))...), true
			}
			if parts, at = append(parts, part), next.end(); part.Open() {
				return b.withLostNumbers(m.Concat(parts...)), true
			}
		case next.Filler == nil && isByte && next.Size == 1:
			parts, at = append(parts, m.PlainText(string([]byte{byte(n)}))), at+1
		default:
			return b.withLostNumbers(m.Concat(append(parts, m.unknownTextOf(next.Filler, at))...)), true
		}
	}
}

// unknownTextOf returns a hole whose length is the same each time those bytes are measured.
func (m *Memory) unknownTextOf(f *Filler, at int64) *Text {
	t := m.UnknownText()
	if f != nil && f.Kind <= Input {
		length, _ := m.recall(f, uint64(at), 0, &ir.Type{Kind: ir.Int, Unsigned: true})
		t.Length = length.Expr
	}
	return t
}

// TextAt returns the string at an address.
func (m *Memory) TextAt(address sym.Expr) *Text {
	t, _ := m.ReadText(address)
	return t
}

// textEndingAt returns the cell of a text with holes that ends at an offset.
func (m *Memory) textEndingAt(c *Contents, offset sym.Expr) *Cell {
	for i := range c.Cells {
		if last := &c.Cells[i]; last.IsText() && sym.Add(sym.Const(last.Offset), last.Filler.Text.Length).Equal(offset) {
			return last
		}
	}
	return nil
}

// WriteText puts a text at an address, with a zero byte after it if terminate is set.
func (m *Memory) WriteText(address sym.Expr, t *Text, terminate bool) {
	b, offset := m.Locate(address)
	if b == nil {
		return
	}
	if offset.Is(0) {
		b.DropNumbers()
	}
	b.keepNumbers(t)
	c := m.Edit(b)
	at, ok := m.Constant(offset)
	if !ok {
		before := m.textEndingAt(c, offset)
		if before == nil {
			m.Fill(address, m.symbols.Unknown().Expr, &Filler{Kind: Widened})
			return
		}
		at, t = before.Offset, m.Concat(before.Filler.Text, t)
	}
	if !t.Open() {
		m.TextsWritten++
	}
	if t.Bytes != "" {
		m.put(b, c, m.TextCell(at, t))
	}
	if terminate && !t.Open() {
		m.put(b, c, Cell{Offset: at + int64(len(t.Bytes)), Size: 1})
	}
}

// copyText is a copy of unknown size that turns out to be the whole of a text.
func (m *Memory) copyText(to, from, size sym.Expr) bool {
	t := m.TextAt(from)
	extra, ok := sym.Sub(size, t.Length).Const()
	if ok && (extra == 0 || extra == 1) {
		m.WriteText(to, t, extra == 1)
		return true
	}
	return false
}

// NewString returns the address of a new heap block that holds a text.
func (m *Memory) NewString(t *Text) value.Value {
	b := m.Allocate(value.Heap, value.Of(sym.Add(t.Length, sym.Const(1))), Zeroes)
	m.WriteText(b.Base.Expr(), t, true)
	return b.Address()
}

// DropNumbers tells that the block's text is replaced, or given to code that may mend its numbers.
func (b *Block) DropNumbers() { b.numbers = nil }

func (b *Block) keepNumbers(of *Text) {
	for _, number := range of.Numbers {
		if b.numbers == nil {
			b.numbers = new(Text)
		}
		b.numbers.addNumber(number, 0)
	}
}

// withLostNumbers returns a text of the block whose last hole has the numbers that were written there and are not found elsewhere.
func (b *Block) withLostNumbers(t *Text) *Text {
	if b.numbers == nil {
		return t
	}
	whole := *t
	whole.Numbers = slices.Clone(t.Numbers)
	for _, number := range b.numbers.Numbers {
		whole.addNumber(number, max(strings.LastIndex(t.Bytes, source.Hole), 0))
	}
	return &whole
}

// PassNumbers lets the text behind a widened pointer have the numbers of the text behind a pointer that it stands for.
func (m *Memory) PassNumbers(widened, from sym.Expr) {
	if s := from.Symbol(); s != nil && m.BlockOf(s) != nil && m.BlockOf(s).numbers != nil {
		b, _ := m.Locate(widened)
		b.keepNumbers(m.BlockOf(s).numbers)
	}
}
