package lower

import (
	"cmp"
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// maxArrows bounds a chain of operator->.
const maxArrows = 8

// object returns the object whose member e names.
func (b *builder) object(e *ast.Member) value {
	x := b.expr(e.X)
	if !e.Arrow {
		if isOpaque(x.typ) && !x.place {
			return b.unknownPlace(x.typ)
		}
		return b.inMemory(x)
	}
	for range maxArrows {
		next, ok := b.overloaded("->", x)
		if !ok {
			break
		}
		x = next
	}
	if x.typ.Kind == types.Class {
		b.forget(x)
		return b.unknownPlace(b.Unknown)
	}
	return b.pointee(b.scalar(x))
}

func (b *builder) member(object value, e *ast.Member) value {
	name := ""
	if !b.dry && !b.out.Library {
		name = e.Source()
	}
	found := b.findMember(object.typ, e.Name)
	var v value
	switch {
	case found == nil && object.typ.Kind == types.Vector:
		v = b.lane(object, e.Name.Ident)
	case found == nil:
		b.noteMissingMember(object.typ)
		v = b.unknownMember(object, e.Name.Ident)
	case found.kind == fieldEntity:
		v = b.field(object, found)
	case found.kind == functionEntity:
		return b.functionValue(&callee{funcs: found.funcs, name: e.Name, scope: b.scope, this: &object})
	default:
		return b.entityValue(found, name)
	}
	v.name = name
	return b.follow(v)
}

// noteMissingMember rules out the template whose decltype names a member that t certainly lacks.
func (b *builder) noteMissingMember(t *types.Type) {
	if c := b.classOf(t); b.dry && (t.IsNumber() || t.IsAddress() || c != nil && c.closed()) {
		b.missingMember = true
	}
}

// findMember looks a name up in the class of an object, or returns nil.
func (b *builder) findMember(t *types.Type, name *ast.Name) *entity {
	c := b.classOf(t)
	if c == nil {
		return nil
	}
	in := c.scope
	if name.Scope != nil {
		if in = cmp.Or(b.qualifier(name, b.scope), b.qualifier(name, c.scope)); in == nil {
			return nil
		}
	}
	return b.find(name.Ident, in)
}

// field returns a data member of an object, which may be of a derived class. It does not follow a reference.
func (b *builder) field(object value, e *entity) value {
	offset, _ := baseOffset(object.typ, e.class.typ)
	last := len(e.path) - 1
	return b.part(object, offset+pathOffset(e.path[:last]), e.path[last])
}

// part returns a field of the record that lies at an offset in an object.
func (b *builder) part(object value, offset int64, field *types.Field) value {
	v := value{typ: field.Type, place: true, expiring: object.expiring, root: object.root, name: object.name}
	if object.typ.Const {
		v.typ = v.typ.WithConst(true)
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
	v.op = b.offset(object.op, ir.K(offset))
	return v
}

// unknownMember gives a member of an opaque struct an offset of its own, the same in every unit.
func (b *builder) unknownMember(object value, name string) value {
	if object.typ.Kind != types.Class && !isOpaque(object.typ) || object.typ.HasSize() {
		return b.unknownPlace(b.Unknown)
	}
	if isOpaque(object.typ) && object.typ.Base != "" {
		b.opaqueStructs[object.typ.Base] = true
	}
	const slots, room = 1 << 20, 1 << 16
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // a hash never fails
	offset := ir.UnseenMembers + int64(hash.Sum32()%slots)*room
	return value{typ: b.Unknown, op: b.offset(object.op, ir.K(offset)), place: true, root: object.root}
}

// lanes returns the member s of an OpenCL vector.
func lanes(vector value) value {
	vector.typ = types.ArrayOf(vector.typ.Elem.WithConst(vector.typ.Const), vector.typ.Stride()/vector.typ.Elem.Stride())
	vector.temp = nil
	return vector
}

// lane returns a member of the union that an OpenCL vector is on the host.
func (b *builder) lane(vector value, name string) value {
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
		b.forget(vector)
		return b.unknownPlace(b.Unknown)
	}
	return b.element(all, ir.K(index))
}

// element returns an element of an array.
func (b *builder) element(array value, index ir.Operand) value {
	pointer := b.advance(ir.Add, value{typ: b.PointerTo(array.typ.Elem), op: array.op}, value{op: index})
	return value{typ: array.typ.Elem, op: pointer.op, place: true, expiring: array.expiring, name: array.name, root: array.root}
}

// implicitObject returns the object whose member of class c is named without one.
// In a lambda that is the closure or, for any other class, the object it captured.
func (b *builder) implicitObject(c *class) value {
	object := b.self
	if object.typ != nil {
		if own := b.classOf(object.typ); own != nil && own.closure && own != c {
			object = value{}
			if captured := own.scope.names.get(capturedThis); captured != nil {
				object = b.follow(b.field(b.self, captured))
			}
		}
	}
	if c != nil && (object.typ == nil || !related(object.typ, c.typ)) {
		return b.unknownPlace(c.typ)
	}
	if object.typ == nil {
		return b.unknownPlace(b.Unknown)
	}
	object.name = ""
	return object
}

// memberPointer returns the operands of .* or ->*.
func (b *builder) memberPointer(e *ast.Binary) (object, member value) {
	return b.object(&ast.Member{X: e.X, Arrow: e.Op == token.ArrowStar}), b.scalar(b.expr(e.Y))
}

func pathOffset(path []*types.Field) int64 {
	var offset int64
	for _, field := range path {
		offset += field.Offset
	}
	return offset
}
