package lower

import "github.com/cllint/cllint/internal/host/ir"

// bitUnit returns the integer that holds a bit-field, and the field's position in it.
// The place of a bit-field has the address of its record.
func (b *memoryBuilder) bitUnit(v value) (unit value, shift int64) {
	field := v.bits
	unit = value{typ: b.Lookup("unsigned char"), place: true, name: v.name, node: v.node, root: v.root}
	for _, wider := range []string{"unsigned short", "unsigned int", "unsigned long long"} {
		if width := 8 * unit.typ.Stride(); field.BitOffset%width+field.Bits > width {
			unit.typ = b.Lookup(wider)
		}
	}
	width := 8 * unit.typ.Stride()
	unit.op = b.code.Offset(v.op, ir.K(field.BitOffset/width*width/8))
	return unit, field.BitOffset % width
}

func (b *memoryBuilder) loadBits(v value) value {
	unit, shift := b.bitUnit(v)
	shifted := b.code.Operate(ir.Shr, b.load(unit).op, ir.K(shift), unit.typ)
	op := b.code.Operate(ir.And, shifted, ir.K(1<<v.bits.Bits-1), unit.typ)
	if !v.typ.Unsigned && !v.typ.Enum && v.bits.Bits > 0 {
		sign := ir.K(1 << (v.bits.Bits - 1))
		op = b.code.Operate(ir.Sub, b.code.Operate(ir.Xor, op, sign, v.typ), sign, v.typ)
	}
	return value{typ: v.typ, op: op, name: v.name, node: v.node}
}

func (b *memoryBuilder) storeBits(dst value, src ir.Operand) {
	unit, shift := b.bitUnit(dst)
	mask := int64(1)<<dst.bits.Bits - 1
	others := b.code.Operate(ir.And, b.load(unit).op, ir.K(unit.typ.Wrap(^(mask << shift))), unit.typ)
	own := b.code.Operate(ir.Shl, b.code.Operate(ir.And, src, ir.K(mask), unit.typ), ir.K(shift), unit.typ)
	b.store(unit, b.code.Operate(ir.Or, others, own, unit.typ))
}
