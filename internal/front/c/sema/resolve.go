package sema

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A Resolver turns what is written into types, constants and the entities of qualified names.
type Resolver struct {
	*types.Universe
	budget     *budget.Budget
	builtins   *Builtins
	classes    *Classes
	names      *Names
	decls      *Declarations
	signatures *Signatures
	templates  *Templates

	root     *Scope
	evaluate func(ast.Expr, *Scope) Operand
	// missingMember is set when a class lacks a member type, which rules out a function template.
	missingMember bool
}

// autoName is the name under which a deduced type is bound while its declaration is resolved.
const autoName = "auto"

// Resolve returns the type that t spells in a scope.
func (rs *Resolver) Resolve(t ast.Type, s *Scope) *types.Type {
	switch t := t.(type) {
	case nil:
		return rs.Void
	case *ast.BasicType:
		if basic := rs.Lookup(t.Name); basic != nil {
			return basic
		}
		return types.NewOpaque(t.Name)
	case *ast.NamedType:
		return rs.NamedType(t.Name, s)
	case *ast.AutoType:
		if e := s.Own(autoName); e != nil {
			return e.Type
		}
		return types.NewPlaceholder(autoName)
	case *ast.TypeofType:
		return rs.typeOf(t, s)
	case *ast.QualType:
		elem := rs.Resolve(t.Elem, s)
		return elem.WithConst(elem.Const || t.Quals&ast.Const != 0)
	case *ast.PointerType:
		// A pointer to a member is the member's offset, or the address of a method.
		return rs.PointerTo(rs.Resolve(t.Elem, s).NonRef())
	case *ast.RefType:
		return rs.RefTo(rs.Resolve(t.Elem, s), t.RValue)
	case *ast.ArrayType:
		return rs.arrayType(t, s)
	case *ast.FuncType:
		return rs.signatures.signature(t, s).Type
	case *ast.PackType:
		return rs.Resolve(t.Elem, s)
	case *ast.RecordType:
		return rs.decls.recordType(t, s)
	case *ast.EnumType:
		return rs.decls.enumType(t, s)
	}
	return rs.Unknown
}

// NamedType returns the type that a name stands for, or else an opaque one.
func (rs *Resolver) NamedType(n *ast.Name, s *Scope) *types.Type {
	e := rs.ApplyArgs(rs.LookupName(n, s), n.Args, s)
	if e != nil && e.Kind != TypeEntity && n.IsSimple() {
		e = cmp.Or(rs.names.Lookup(tagKey(n.Ident), s), rs.builtins.Builtin(n.Ident))
	}
	if e != nil && e.Kind == TypeEntity {
		return e.Type
	}
	if e == nil && n.Scope != nil {
		if in := rs.Qualifier(n, s); in != nil && in.Class != nil && in.Class.Closed() {
			rs.FailSubstitution()
		}
	}
	t := types.NewOpaque(n.String())
	t.Dependent = s.Generic && n.Scope != nil && rs.names.lookupScopeName(n.Scope[0].Ident, s).isDependent()
	return t
}

func (rs *Resolver) typeOf(t *ast.TypeofType, s *Scope) *types.Type {
	var of ast.Expr
	switch operand := t.Of.(type) {
	case *ast.NamedType:
		of = operand.Name
	case ast.Expr:
		of = operand
	case ast.Type:
		return rs.Resolve(operand, s)
	}
	if name, ok := of.(*ast.Name); ok {
		if e := rs.LookupName(name, s); e != nil && e.Type != nil && (t.Decltype || e.Kind == TypeEntity) {
			return e.Type
		}
	}
	v := rs.probe(of, s)
	if _, isMember := of.(*ast.Member); !t.Decltype || isMember {
		return v.Type
	}
	return rs.declaredType(v)
}

// declaredType is what decltype gives for an expression that is not a name.
func (rs *Resolver) declaredType(v Operand) *types.Type {
	if v.Place && !v.Temporary {
		return rs.RefTo(v.Type, v.Expiring)
	}
	return v.Type
}

func (rs *Resolver) arrayType(t *ast.ArrayType, s *Scope) *types.Type {
	array := types.ArrayOf(rs.Resolve(t.Elem, s), types.NoLen)
	if t.Len == nil {
		return array
	}
	array.Len = types.UnknownLen
	if length := rs.TemplateArg(t.Len, s); length.Known && length.Value >= 0 {
		array.Len = length.Value
	} else {
		array.LenOf = length.param
	}
	return array
}

// Constant returns the value of an integer constant expression.
func (rs *Resolver) Constant(e ast.Expr, s *Scope) (int64, bool) {
	if literal, ok := e.(*ast.IntLit); ok {
		return int64(literal.Value), true
	}
	v := rs.probe(e, s)
	return v.Value, v.Known
}

// probe finds the type and any constant value of an expression, without lowering it.
func (rs *Resolver) probe(e ast.Expr, s *Scope) Operand { return rs.evaluate(e, s) }

// alignment returns what an aligned attribute asks for, or 0.
func (rs *Resolver) alignment(attrs ast.Attrs, s *Scope) int64 {
	const largestAlign = 16 // what the attribute means without a number
	const limit = 1 << 28   // as in GCC
	attr := attrs.Find("aligned")
	switch {
	case attr == nil:
		return 0
	case len(attr.Args) == 0:
		return largestAlign
	}
	arg := rs.TemplateArg(attr.Args[0], s)
	if arg.Kind == TypeEntity {
		return arg.Type.Align()
	}
	return min(max(arg.Value, 0), limit)
}

// TypeOfNumber returns the first of int, unsigned int and long long that holds n.
func (rs *Resolver) TypeOfNumber(n int64) *types.Type {
	if rs.Int.Wrap(n) == n {
		return rs.Int
	}
	if unsigned := rs.Lookup("unsigned int"); unsigned.Wrap(n) == n {
		return unsigned
	}
	return rs.Lookup("long long")
}

// IsOpaque reports whether nothing is known of t.
func IsOpaque(t *types.Type) bool { return t.Kind == types.Opaque || t.Kind == types.Placeholder }

// substitutes runs work, and reports whether it met no member that a class lacks.
// One that it does meet rules out a template, and nothing around it.
func (rs *Resolver) substitutes(work func()) bool {
	outer := rs.missingMember
	rs.missingMember = false
	work()
	failed := rs.missingMember
	rs.missingMember = outer
	return !failed
}

// FailSubstitution rules out the template whose arguments are being substituted.
func (rs *Resolver) FailSubstitution() { rs.missingMember = true }
