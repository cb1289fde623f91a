package lower

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// adjustToClass moves a pointer between a class and one of its bases.
func (b *memoryBuilder) adjustToClass(address ir.Operand, from, to *types.Type) ir.Operand {
	if !b.CPP || address.Reg == 0 {
		return address
	}
	if offset, ok := sema.BaseOffset(from, to); ok {
		return b.code.Offset(address, ir.K(offset))
	}
	offset, _ := sema.BaseOffset(to, from)
	return b.code.Offset(address, ir.K(-offset))
}

func (b *memoryBuilder) asBase(v value, base *types.Type) value {
	v.op, v.typ = b.adjustToClass(v.op, v.typ, base), base.WithConst(v.typ.Const)
	return v
}

// field returns a data member of an object, which may be of a derived class. It does not follow a reference.
func (b *memoryBuilder) field(object value, e *sema.Entity) value {
	offset, _ := sema.BaseOffset(object.typ, e.Class.Type)
	last := len(e.Path) - 1
	object.typ = e.Class.Type.WithConst(object.typ.Const)
	return b.part(object, offset+sema.PathOffset(e.Path[:last]), e.Path[last])
}

// part returns a field of the record that lies at an offset in an object.
func (b *memoryBuilder) part(object value, offset int64, field *types.Field) value {
	v := value{typ: field.Type, place: true, expiring: object.expiring, root: object.root, name: object.name}
	if object.typ.Const {
		v.typ = v.typ.WithConst(true)
	}
	if b.CPP && b.unit.isPrivateState(b.classes.ClassOf(object.typ), field) {
		v.field = field
	}
	if field.BitField && field.Type.IsInteger() {
		v.bits = field
	} else {
		offset += field.Offset
	}
	if field.Name != "" && object.name != "" {
		v.name += "." + field.Name
	} else if field.Name != "" {
		v.name = field.Name
	}
	if r := object.typ.Record; field.Name == "" || r == nil || r.Library || field.Type.Kind == types.Float || b.code.Dry {
		v.op = b.code.Offset(object.op, ir.K(offset))
	} else {
		v.op = b.code.Select(object.op, offset, b.unit.memberName(r, field))
	}
	return v
}

// memberName returns what a member is called in the IR. All its uses share the one string.
func (u *unitBuilder) memberName(r *types.Record, field *types.Field) string {
	if u.memberNames[field] == "" {
		u.memberNames[field] = r.Key + "::" + field.Name
	}
	return u.memberNames[field]
}

// unknownMember gives a member of an opaque struct an offset of its own, the same in every unit.
func (b *memoryBuilder) unknownMember(object value, name string) value {
	if object.typ.Kind != types.Class && !sema.IsOpaque(object.typ) || object.typ.HasSize() {
		return b.unknownPlace(b.Unknown)
	}
	if sema.IsOpaque(object.typ) && object.typ.Base != "" {
		b.unit.opaqueStructs[object.typ.Base] = true
	}
	const slots, room = 1 << 20, 1 << 16
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // a hash never fails
	offset := ir.UnseenMembers + int64(hash.Sum32()%slots)*room
	return value{typ: b.Unknown, op: b.code.Select(object.op, offset, "::"+name), place: true, root: object.root}
}

// lanes returns the member s of an OpenCL vector.
func lanes(vector value) value {
	vector.typ = types.ArrayOf(vector.typ.Elem.WithConst(vector.typ.Const), vector.typ.Stride()/vector.typ.Elem.Stride())
	vector.temp = nil
	return vector
}

// lane returns a member of the union that an OpenCL vector is on the host.
func (b *memoryBuilder) lane(vector value, name string) value {
	all := lanes(vector)
	index := int64(strings.Index("xyzw", name))
	if digit, ok := strings.CutPrefix(name, "s"); ok {
		if digit == "" {
			return all
		}
		if n, err := strconv.ParseInt(digit, 16, 64); err == nil {
			index = n
		}
	}
	if index < 0 {
		b.invalidate(vector)
		return b.unknownPlace(b.Unknown)
	}
	return b.element(all, ir.K(index))
}

// element returns an element of an array.
func (b *memoryBuilder) element(array value, index ir.Operand) value {
	pointer := b.advance(ir.Add, value{typ: b.PointerTo(array.typ.Elem), op: array.op}, value{op: index})
	return value{typ: array.typ.Elem, op: pointer.op, place: true, expiring: array.expiring, name: array.name, root: array.root}
}
