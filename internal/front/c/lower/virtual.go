package lower

import (
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *memoryBuilder) vtablePointer(object value, c *sema.Class) value {
	pointer := b.field(object, b.names.Find(sema.VTableField, b.classes.Primary(c).Scope))
	pointer.root, pointer.name = nil, ""
	return pointer
}

// setVTable makes an object's virtual calls go to the functions of its class.
func (b *objectBuilder) setVTable(object value, c *sema.Class) {
	if c.Virtuals == nil || b.code.Dry {
		return
	}
	table := b.unit.vtableOf(c)
	b.mem.store(b.mem.vtablePointer(object, c), b.code.Compute(ir.Instr{Op: ir.GlobalAddr, Name: table.Name, Type: table.Type}))
	for _, field := range c.Type.Record.Fields[1:] {
		if base := b.classes.ClassOf(field.Type); field.Base && base.Virtuals != nil {
			b.mem.store(b.mem.vtablePointer(b.mem.part(object, 0, field), base), b.mem.unknown(b.VoidPtr).op)
		}
	}
}

func (b *callBuilder) callVirtual(fn *sema.Function, this value, args []value, site callSite) value {
	object := b.receiver(fn, &this)
	table := b.mem.load(b.mem.vtablePointer(*object, fn.Owner))
	slots := value{typ: types.ArrayOf(b.VoidPtr, types.NoLen), op: table.op, place: true}
	call := &ir.Call{Callee: b.mem.load(b.mem.element(slots, ir.K(int64(fn.Slot)))).op}
	return b.invoke(call, b.signatures.TypeOfFunction(fn), object, b.withDefaults(fn, args), site)
}

// destroyDynamic destroys an object that may be of a derived class.
func (b *objectBuilder) destroyDynamic(object value) {
	if c := b.classes.ClassOf(object.typ); c != nil && len(c.Destructors) > 0 && c.Destructors[0].Virtual {
		b.calls.callVirtual(c.Destructors[0], object, nil, callSite{})
	} else {
		b.destroy(object)
	}
}
