package symbol

import (
	"debug/dwarf"
	"debug/elf"
	"encoding/binary"
	"runtime"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
)

// A Variable is a local or global variable in memory.
type Variable struct {
	Name          string
	Address, Size uint64
	Type          *ir.Type // nil unless it is a number, a handle or an array of those
	Place         Place    // of its declaration, if that is known
}

// The DWARF operations that compilers use for variables that stay in one place.
const (
	opFramePointerAMD64 = 0x56
	opFrameOffset       = 0x91
	opCallFrame         = 0x9c
)

// Local returns the variable that holds an address, in a function that is at pc and whose frame ends at top.
func (t *Table) Local(pc, top, address uint64) (Variable, bool) {
	key := [3]uint64{pc, top, address}
	v, seen := t.locals[key]
	if !seen {
		v, _ = t.findLocal(pc, top, address)
		t.locals[key] = v
	}
	return v, v.Size > 0
}

func (t *Table) findLocal(pc, top, address uint64) (found Variable, ok bool) {
	f, pc := t.file(pc)
	if f == nil {
		return Variable{}, false
	}
	u, chain := f.scopes(pc)
	if len(chain) == 0 {
		return Variable{}, false
	}
	switch base, _ := chain[0].entry.Val(dwarf.AttrFrameBase).([]byte); {
	case len(base) == 1 && base[0] == opFramePointerAMD64 && runtime.GOARCH == "amd64":
		top -= 16 // the return address and the saved frame pointer
	case len(base) != 1 || base[0] != opCallFrame:
		return Variable{}, false
	}
	for _, s := range chain {
		for _, entry := range s.variables {
			v, known := f.local(u, entry, top)
			if !known || address-v.Address >= v.Size {
				continue
			}
			if ok {
				return Variable{}, false // the compiler has given two variables one place
			}
			found, ok = v, true
		}
	}
	found.Place.File = t.resolve(found.Place.File)
	return found, ok
}

func (f *file) local(u *compileUnit, entry *dwarf.Entry, base uint64) (Variable, bool) {
	location, _ := entry.Val(dwarf.AttrLocation).([]byte)
	if len(location) < 2 || location[0] != opFrameOffset {
		return Variable{}, false
	}
	// The offset is in signed LEB128: a varint whose top bit is the sign.
	bits, length := binary.Uvarint(location[1:])
	declared := f.declaration(entry)
	typeOffset, _ := declared.Val(dwarf.AttrType).(dwarf.Offset)
	t, err := f.data.Type(typeOffset)
	if length != len(location)-1 || length > 9 || err != nil || t.Size() <= 0 {
		return Variable{}, false
	}
	spare := 64 - 7*length
	name, _ := declared.Val(dwarf.AttrName).(string)
	return Variable{
		Name: name, Address: base + uint64(int64(bits<<spare)>>spare), Size: uint64(t.Size()), Type: layout(t),
		Place: Place{File: u.pathAt(number(declared, dwarf.AttrDeclFile)), Line: number(declared, dwarf.AttrDeclLine), Col: number(declared, dwarf.AttrDeclColumn)},
	}, true
}

func layout(t dwarf.Type) *ir.Type {
	out := &ir.Type{Name: t.String(), Size: t.Size(), Align: t.Size()}
	switch t := t.(type) {
	case *dwarf.QualType:
		return layout(t.Type)
	case *dwarf.TypedefType:
		if out = layout(t.Type); out != nil {
			out.Name = t.Name
		}
	case *dwarf.IntType, *dwarf.CharType:
		out.Kind = ir.Int
	case *dwarf.UintType, *dwarf.UcharType:
		out.Kind, out.Unsigned = ir.Int, true
	case *dwarf.FloatType:
		out.Kind = ir.Float
	case *dwarf.ArrayType:
		out.Kind, out.Elem, out.Len = ir.Array, layout(t.Type), t.Count
		if out.Elem == nil {
			return nil
		}
	case *dwarf.PtrType:
		object, _ := t.Type.(*dwarf.StructType)
		if object == nil || !strings.HasPrefix(object.StructName, "_cl_") {
			return nil
		}
		out.Kind, out.Handle = ir.Handle, object.StructName[1:]
	default:
		return nil
	}
	return out
}

// Global returns the static variable that holds an address.
func (t *Table) Global(address uint64) (Variable, bool) {
	f, unbiased := t.file(address)
	if f == nil {
		return Variable{}, false
	}
	for _, s := range f.symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_OBJECT && unbiased-s.Value < s.Size {
			name, _, _ := strings.Cut(s.Name, ".")
			if strings.HasPrefix(name, "_Z") || name != s.Name && strings.Trim(s.Name[len(name):], ".0123456789") != "" {
				name = "" // mangled by C++, or qualified by Go
			}
			return Variable{Name: name, Address: address - (unbiased - s.Value), Size: s.Size}, true
		}
	}
	return Variable{}, false
}
