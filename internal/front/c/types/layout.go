package types

import "github.com/cllint/cllint/internal/base/target"

// Attributes are what changes the layout of a whole record.
type Attributes struct {
	Packed bool
	Align  int64 // from an attribute, or 0
	Pack   int64 // from #pragma pack, or 0
	CPP    bool  // an empty class takes a byte
}

// unknownArrayRoom keeps the elements of an array of unknown size clear of the members after it.
const unknownArrayRoom = 1 << 16

// Lay gives the fields of r their offsets, and r its size.
func (u *Universe) Lay(r *Record, attrs Attributes) {
	l := layout{Attributes: attrs, align: max(attrs.Align, 1), microsoft: u.ABI.OS == "windows"}
	for _, field := range r.Fields {
		if r.Union {
			l.next, l.unit = 0, 0
		}
		size, known := field.Type.Size()
		flexible := field.Type.Kind == Array && field.Type.Len == NoLen && field == r.Fields[len(r.Fields)-1]
		unknown := !known && !flexible
		r.Inexact = r.Inexact || unknown
		switch {
		case unknown && field.Type.Kind == Array:
			l.place(field, max(size, unknownArrayRoom))
		case unknown:
			// Room for a pointer keeps whatever is stored here clear of its neighbours.
			l.place(field, max(size, u.ABI.Pointer.Size))
		case field.BitField && l.microsoft && r.Union:
			l.next = 8 * size // it does not align the union
		case field.BitField && l.microsoft:
			l.placeInUnit(field, size)
		case field.BitField:
			l.placeBits(field, size)
		case field.Base && field.Type.Record.empty():
			l.place(field, 0)
		default:
			l.place(field, size)
		}
		field.Offset = field.BitOffset / 8
		l.end = max(l.end, l.next, l.unitEnd)
	}
	r.size, r.align, r.Defined = target.RoundUp(target.RoundUp(l.end, 8)/8, l.align), l.align, true
	if r.size == 0 && attrs.CPP {
		r.size = l.align
	}
}

func (r *Record) empty() bool {
	for _, field := range r.Fields {
		if !field.Base || field.Type.Kind != Class || !field.Type.Record.empty() {
			return false
		}
	}
	return true
}

// A layout is a record being laid out. Positions are in bits.
type layout struct {
	Attributes
	microsoft     bool
	next, end     int64
	align         int64
	unit, unitEnd int64 // the size and end of the open bit-field unit, on Windows
}

func (l *layout) alignOf(field *Field) int64 {
	// A bit-field follows #pragma pack even where it is packed.
	packed := (l.Packed || field.Packed) && (!field.BitField || l.Pack == 0)
	return target.MemberAlign(field.Type.memberAlign(), packed, field.Align, l.Pack)
}

func (l *layout) place(field *Field, size int64) {
	if l.unit > 0 {
		l.next, l.unit = l.unitEnd, 0
	}
	align := l.alignOf(field)
	field.BitOffset = target.RoundUp(l.next, 8*align)
	l.next = min(field.BitOffset+8*size, 8*maxSize)
	l.align = max(l.align, align)
}

// placeBits follows System V: a bit-field does not cross a boundary of its type, unless packed.
func (l *layout) placeBits(field *Field, size int64) {
	boundary := 8 * field.Type.memberAlign()
	packed := l.Packed || field.Packed || l.Pack > 0
	if field.Bits == 0 || !packed && l.next%boundary+field.Bits > 8*size {
		l.next = target.RoundUp(l.next, boundary)
	}
	if field.Align > 0 {
		l.next = target.RoundUp(l.next, 8*l.alignOf(field))
	}
	field.BitOffset = l.next
	l.next += field.Bits
	if field.Name != "" {
		l.align = max(l.align, l.alignOf(field))
	}
}

// placeInUnit follows Microsoft: bit-fields share a unit only while their types are of one size.
func (l *layout) placeInUnit(field *Field, size int64) {
	switch {
	case field.Bits == 0 && l.unit == 0:
		field.BitOffset = l.next
		return
	case field.Bits == 0:
		l.place(field, 0)
		return
	case l.unit != size || l.next+field.Bits > l.unitEnd:
		l.place(field, size)
		l.next, l.unit, l.unitEnd = field.BitOffset, size, l.next
	}
	field.BitOffset = l.next
	l.next += field.Bits
}
