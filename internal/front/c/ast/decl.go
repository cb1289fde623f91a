package ast

import "github.com/cllint/cllint/internal/front/c/token"

// Specs is a set of storage classes and function specifiers.
type Specs uint16

// The specifiers.
const (
	Static Specs = 1 << iota
	Extern
	Register
	ThreadLocal
	Inline
	Noreturn
	Kernel
	Constexpr
	Virtual
	Explicit
	Friend
	Mutable
	ExternC // in extern "C", whether a block or a prefix
)

// A VarDecl declares one variable, data member or parameter.
type VarDecl struct {
	token.Range
	Specs    Specs
	Attrs    Attrs
	Type     Type
	Name     *Name   // nil for an unnamed parameter or bit-field, or with Bindings
	Bindings []*Name // auto [a, b]
	// Init may be nil. It is an *InitList for T x(a), T x{a} and T x = {a}.
	Init Expr
	Bits Expr // the width of a bit-field
}

// A FuncDecl declares or defines a function or method. The Name of a constructor
// is that of its class.
type FuncDecl struct {
	token.Range
	Specs Specs
	Attrs Attrs
	Name  *Name
	Type  *FuncType
	Inits []*MemberInit
	Body  *Block // nil for a declaration
	// Later, if not nil, parses the body that an empty Body stands for.
	Later func() *Block
	// Pure, Defaulted and Deleted stand for = 0, = default and = delete.
	Pure, Defaulted, Deleted bool
	// Headless is true if the head was not understood, as with an unknown macro. It is then the Name.
	Headless bool
}

// WholeBody returns the body with its statements, even if parsing it was deferred, or nil.
func (d *FuncDecl) WholeBody() *Block {
	if d.Later != nil {
		return d.Later()
	}
	return d.Body
}

// A MemberInit initialises a member or a base, or delegates to another constructor.
type MemberInit struct {
	token.Range
	Name *Name
	Init *InitList
}

// A Typedef is typedef Type Name; or using Name = Type;.
type Typedef struct {
	token.Range
	Attrs Attrs
	Name  *Name
	Type  Type
}

// A TagDecl declares or defines a *RecordType or *EnumType. It comes before any
// declarators that share the node.
type TagDecl struct {
	token.Range
	Type Type
	// Alone is true if no declarator follows, as for an anonymous union member.
	Alone bool
}

// A Namespace is namespace Name { Decls }. a::b is two nested ones. The
// declarations of an extern "C" block stand directly in their parent.
type Namespace struct {
	token.Range
	Name   string // empty if anonymous
	Inline bool
	Decls  []Decl
}

// A NamespaceAlias is namespace Name = Target;.
type NamespaceAlias struct {
	token.Range
	Name   string
	Target *Name
}

// A Using is using Name; or using namespace Name;.
type Using struct {
	token.Range
	Namespace bool
	Name      *Name
}

// A Template is template <Params> Decl. An explicit specialisation has no Params.
// Concepts, deduction guides and requires clauses are left out.
type Template struct {
	token.Range
	Params []*TemplateParam
	Decl   Decl // a *FuncDecl, *TagDecl, *VarDecl, *Typedef or *Template
}

// An Instantiation is an explicit instantiation, template Decl. One that is extern is left out.
type Instantiation struct {
	token.Range
	Decl Decl
}

// A TemplateParam is a parameter of a template.
type TemplateParam struct {
	token.Range
	Name    string
	Type    Type // of a value parameter; nil for a type or a template
	Pack    bool
	Default Node // a Type, an Expr or nil
}

// A StaticAssert is static_assert(Cond, ...).
type StaticAssert struct {
	token.Range
	Cond Expr
}

// A MacroDecl is the use of an unknown macro where a declaration belongs, such as
// Q_OBJECT or DECLARE(x). With a body, as in TEST(a, b) { ... }, it is instead a
// FuncDecl without parameters whose Name.Ident is the whole use.
type MacroDecl struct {
	token.Range
	Name string
}

func (*VarDecl) decl()        {}
func (*FuncDecl) decl()       {}
func (*Typedef) decl()        {}
func (*TagDecl) decl()        {}
func (*Namespace) decl()      {}
func (*NamespaceAlias) decl() {}
func (*Using) decl()          {}
func (*Template) decl()       {}
func (*StaticAssert) decl()   {}
func (*Instantiation) decl()  {}
func (*MacroDecl) decl()      {}
