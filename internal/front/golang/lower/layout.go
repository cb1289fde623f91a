package lower

import (
	"go/types"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// layouts gives Go types their layouts in IR.
//
// A value is a row of words: one for a scalar, two for a string or an interface,
// three for a slice. A struct or array stays in memory, and its word is its address.
type layouts struct {
	home  *types.Package
	sizes types.Sizes
	known map[types.Type]*ir.Type

	word                   int64
	integer, pointer, text *ir.Type
}

var (
	stringType = types.Typ[types.String]
	byteSlice  = types.NewSlice(types.Typ[types.Byte])
)

func newLayouts(home *types.Package, sizes types.Sizes) *layouts {
	l := &layouts{home: home, sizes: sizes, known: map[types.Type]*ir.Type{}}
	l.integer = l.typeOf(types.Typ[types.Int])
	l.word = l.integer.Size
	l.pointer = l.pointerTo(&ir.Type{Kind: ir.Void, Name: "void"})
	l.text = l.pointerTo(l.typeOf(types.Typ[types.Byte]))
	return l
}

func (l *layouts) pointerTo(elem *ir.Type) *ir.Type {
	return &ir.Type{Kind: ir.Pointer, Name: "*" + elem.Name, Size: l.word, Align: l.word, Elem: elem}
}

func typeName(t types.Type) string {
	return demangle(types.TypeString(t, func(p *types.Package) string {
		if binding.FamilyOf(p) != binding.None {
			return p.Name()
		}
		return ""
	}))
}

func (l *layouts) typeOf(t types.Type) *ir.Type {
	if l.known[t] == nil {
		l.known[t] = l.describe(t, true)
	}
	return l.known[t]
}

// describe follows pointers only from the top, which keeps the result a tree.
func (l *layouts) describe(t types.Type, top bool) *ir.Type {
	result := &ir.Type{Name: typeName(t)}
	if result.Handle = handleOf(t); result.Handle != "" {
		result.Kind, result.Size, result.Align = ir.Handle, l.word, l.word
		return result
	}
	result.Size, result.Align = max(0, l.sizes.Sizeof(t)), l.sizes.Alignof(t)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		l.describeBasic(result, u)
	case *types.Pointer:
		result.Kind, result.Elem = ir.Pointer, l.pointee(u.Elem(), top)
	case *types.Slice:
		result.Kind, result.Container, result.Elem = ir.Struct, true, l.pointee(u.Elem(), top)
	case *types.Interface:
		result.Kind = ir.Struct
	case *types.Array:
		result.Kind, result.Elem, result.Len = ir.Array, l.describe(u.Elem(), false), u.Len()
		result.Size = result.Elem.Size * u.Len()
		describeVector(result)
	case *types.Struct:
		result.Kind = ir.Struct
		fields := slices.Collect(u.Fields())
		// A binding's handle in a struct of its own goes by the name of the user's variable.
		result.Library = len(fields) == 1 && !fields[0].Exported() && fields[0].Pkg() != l.home && handleOf(fields[0].Type()) != ""
		for i, offset := range l.sizes.Offsetsof(fields) {
			result.Fields = append(result.Fields, ir.Field{Name: fields[i].Name(), Offset: offset, Type: l.describe(fields[i].Type(), false)})
		}
	default:
		result.Kind = ir.Pointer
	}
	return result
}

func (l *layouts) pointee(t types.Type, top bool) *ir.Type {
	if _, basic := t.Underlying().(*types.Basic); top || basic || handleOf(t) != "" {
		return l.describe(t, false)
	}
	return nil
}

func (l *layouts) describeBasic(result *ir.Type, t *types.Basic) {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		result.Kind = ir.Bool
	case info&types.IsInteger != 0:
		result.Kind, result.Unsigned = ir.Int, info&types.IsUnsigned != 0
	case info&types.IsFloat != 0:
		result.Kind = ir.Float
	case info&types.IsString != 0:
		result.Kind, result.Container, result.Elem = ir.Struct, true, l.describe(types.Typ[types.Byte], false)
	case t.Kind() == types.UnsafePointer:
		result.Kind, result.Elem = ir.Pointer, &ir.Type{Kind: ir.Void, Name: "void"}
	}
}

// describeVector restores the lanes of a type such as cl_float4, which cgo shows as bytes.
func describeVector(t *ir.Type) {
	def := clapi.LookupType(strings.TrimPrefix(t.Name, "C."))
	if def == nil || def.Kind != clapi.VectorType {
		return
	}
	lane := clapi.LookupType(def.Elem)
	t.Kind, t.Len = ir.Vector, int64(def.Lanes)
	t.Elem = &ir.Type{Kind: ir.Int, Name: "C." + lane.Name, Size: lane.Size, Align: lane.Size, Unsigned: lane.Unsigned}
	if lane.Kind == clapi.FloatType {
		t.Elem.Kind = ir.Float
	}
}

func handleOf(t types.Type) string {
	if handle := binding.HandleOf(t); handle != "" {
		return handle
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		if named, ok := types.Unalias(pointer.Elem()).(*types.Named); ok {
			name, found := strings.CutPrefix(named.Obj().Name(), "_Ctype_struct__")
			if def := clapi.LookupType(name); found && def != nil && def.Kind == clapi.HandleType {
				return name
			}
		}
	}
	return ""
}

// inMemory reports whether a value of the type is held by its address.
func inMemory(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return handleOf(t) == ""
	}
	return false
}

// words returns the types of the words of a value, or of all the values of a tuple.
func (l *layouts) words(t types.Type) []*ir.Type {
	switch u := t.Underlying().(type) {
	case *types.Tuple:
		var all []*ir.Type
		for v := range u.Variables() {
			all = append(all, l.words(v.Type())...)
		}
		return all
	case *types.Slice:
		return []*ir.Type{l.pointerTo(l.typeOf(u.Elem())), l.integer, l.integer}
	case *types.Interface:
		return []*ir.Type{l.integer, l.pointer}
	case *types.Basic:
		if u.Info()&types.IsString != 0 {
			return []*ir.Type{l.text, l.integer}
		}
		if u.Info()&types.IsUntyped != 0 || u.Kind() == types.Invalid {
			return []*ir.Type{l.integer}
		}
	}
	if inMemory(t) {
		return []*ir.Type{l.pointerTo(l.typeOf(t))}
	}
	return []*ir.Type{l.typeOf(t)}
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

// elemOf returns what a pointer points to, or the element of a slice, array or string.
func elemOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}
