package ast

import "github.com/cllint/cllint/internal/front/c/token"

// A BasicType is a type made of keywords. Name is one of "void", "bool", "char",
// "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned int", "long",
// "unsigned long", "long long", "unsigned long long", "__int128", "unsigned __int128",
// "float", "double", "long double", or one of those with " _Complex" after it.
// All others (wchar_t, size_t, uint, half, float4, image2d_t) are NamedTypes.
type BasicType struct {
	token.Range
	Name string
}

// A NamedType is a typedef, class or template instance, which need not be declared.
type NamedType struct {
	token.Range
	Name *Name
}

// An AutoType is auto, __auto_type or decltype(auto).
type AutoType struct {
	token.Range
	Decltype bool
}

// A TypeofType is typeof or decltype of an Expr or a Type.
type TypeofType struct {
	token.Range
	Decltype bool
	Of       Node
}

// Quals is a set of qualifiers.
type Quals uint16

// The qualifiers. Those from Global on belong to OpenCL C.
const (
	Const Quals = 1 << iota
	Volatile
	Restrict
	Atomic
	Global
	Local
	Constant
	Private
	GenericSpace
	ReadOnly
	WriteOnly
	ReadWrite
	Pipe
)

// A QualType is Elem with qualifiers: "__global const float *p" is a pointer to a
// QualType, and "float *const p" is a QualType of a pointer.
type QualType struct {
	token.Range
	Quals Quals
	Elem  Type
}

// A PointerType is Elem *, or Elem Class::* if Class is set.
type PointerType struct {
	token.Range
	Elem  Type
	Class *Name
}

// A RefType is Elem & or Elem &&.
type RefType struct {
	token.Range
	Elem   Type
	RValue bool
}

// An ArrayType is Elem[Len], where Len may be nil.
type ArrayType struct {
	token.Range
	Elem Type
	Len  Expr
}

// A FuncType is Result(Params). (void) has no Params.
type FuncType struct {
	token.Range
	Result   Type       // nil for constructors and destructors; a trailing result type is here too
	Params   []*VarDecl // Name may be nil; Init is the default argument
	Variadic bool
	Const    bool
	RefQual  token.Kind // Amp, AndAnd or 0
}

// A PackType is Elem..., as a template argument or as the type of a parameter.
type PackType struct {
	token.Range
	Elem Type
}

// A RecordType is a struct, class or union, with or without its definition.
// All declarators of "struct {...} a, b" share one node.
type RecordType struct {
	token.Range
	Keyword string // "struct", "class" or "union"
	Name    *Name  // nil if anonymous; has Args in a specialisation
	Defined bool
	Bases   []Type
	Virtual []Type // those of Bases that are
	Members []Decl
	Attrs   Attrs
	Pack    int // the #pragma pack in force, or 0
}

// An EnumType is an enumeration, with or without its definition.
type EnumType struct {
	token.Range
	Name    *Name // nil if anonymous
	Scoped  bool
	Base    Type // may be nil
	Defined bool
	Values  []*Enumerator
	Attrs   Attrs
}

// An Enumerator is Name or Name = Value.
type Enumerator struct {
	token.Range
	Name  string
	Value Expr
}

func (*BasicType) typ()   {}
func (*NamedType) typ()   {}
func (*AutoType) typ()    {}
func (*TypeofType) typ()  {}
func (*QualType) typ()    {}
func (*PointerType) typ() {}
func (*RefType) typ()     {}
func (*ArrayType) typ()   {}
func (*FuncType) typ()    {}
func (*PackType) typ()    {}
func (*RecordType) typ()  {}
func (*EnumType) typ()    {}
