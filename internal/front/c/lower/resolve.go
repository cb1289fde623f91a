package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// autoName is the name under which a deduced type is bound while its declaration is resolved.
const autoName = "auto"

// resolve returns the type that t spells in a scope.
func (u *unit) resolve(t ast.Type, s *scope) *types.Type {
	switch t := t.(type) {
	case nil:
		return u.Void
	case *ast.BasicType:
		if basic := u.Lookup(t.Name); basic != nil {
			return basic
		}
		return types.NewOpaque(t.Name)
	case *ast.NamedType:
		return u.namedType(t.Name, s)
	case *ast.AutoType:
		if e := s.names.get(autoName); e != nil {
			return e.typ
		}
		return types.NewPlaceholder(autoName)
	case *ast.TypeofType:
		return u.typeOf(t, s)
	case *ast.QualType:
		elem := u.resolve(t.Elem, s)
		return elem.WithConst(elem.Const || t.Quals&ast.Const != 0)
	case *ast.PointerType:
		// A pointer to a member is the member's offset, or the address of a method.
		return u.PointerTo(u.resolve(t.Elem, s).NonRef())
	case *ast.RefType:
		return u.RefTo(u.resolve(t.Elem, s), t.RValue)
	case *ast.ArrayType:
		return u.arrayType(t, s)
	case *ast.FuncType:
		return u.signature(t, s).typ
	case *ast.PackType:
		return u.resolve(t.Elem, s)
	case *ast.RecordType:
		return u.recordType(t, s)
	case *ast.EnumType:
		return u.enumType(t, s)
	}
	return u.Unknown
}

func (u *unit) namedType(n *ast.Name, s *scope) *types.Type {
	e := u.applyArgs(u.lookupName(n, s), n.Args, s)
	if e != nil && e.kind != typeEntity && n.IsSimple() {
		e = cmp.Or(u.lookup(tagKey(n.Ident), s), u.builtin(n.Ident))
	}
	if e != nil && e.kind == typeEntity {
		return e.typ
	}
	if e == nil && n.Scope != nil {
		if in := u.qualifier(n, s); in != nil && in.class != nil && in.class.closed() {
			u.missingMember = true
		}
	}
	return types.NewOpaque(n.String())
}

func (u *unit) typeOf(t *ast.TypeofType, s *scope) *types.Type {
	var of ast.Expr
	switch operand := t.Of.(type) {
	case *ast.NamedType:
		of = operand.Name
	case ast.Expr:
		of = operand
	case ast.Type:
		return u.resolve(operand, s)
	}
	if name, ok := of.(*ast.Name); ok {
		if e := u.lookupName(name, s); e != nil && e.typ != nil && (t.Decltype || e.kind == typeEntity) {
			return e.typ
		}
	}
	v := u.probe(of, s)
	if _, isMember := of.(*ast.Member); !t.Decltype || isMember {
		return v.typ
	}
	return u.declaredType(v)
}

// declaredType is what decltype gives for an expression that is not a name.
func (u *unit) declaredType(v value) *types.Type {
	if v.place && v.temp == nil {
		return u.RefTo(v.typ, v.expiring)
	}
	return v.typ
}

func (u *unit) arrayType(t *ast.ArrayType, s *scope) *types.Type {
	array := types.ArrayOf(u.resolve(t.Elem, s), types.NoLen)
	if t.Len == nil {
		return array
	}
	array.Len = types.UnknownLen
	if length := u.templateArg(t.Len, s); length.known && length.k >= 0 {
		array.Len = length.k
	} else {
		array.LenOf = length.param
	}
	return array
}

// constant returns the value of an integer constant expression.
func (u *unit) constant(e ast.Expr, s *scope) (int64, bool) {
	if literal, ok := e.(*ast.IntLit); ok {
		return int64(literal.Value), true
	}
	v := u.probe(e, s)
	return v.k, v.known
}

// probe finds the type and any constant value of an expression, without lowering it.
func (u *unit) probe(e ast.Expr, s *scope) value { return u.dryBuilder(s).expr(e) }

// alignment returns what an aligned attribute asks for, or 0.
func (u *unit) alignment(attrs ast.Attrs, s *scope) int64 {
	const largestAlign = 16 // what the attribute means without a number
	const limit = 1 << 28   // as in GCC
	attr := attrs.Find("aligned")
	switch {
	case attr == nil:
		return 0
	case len(attr.Args) == 0:
		return largestAlign
	}
	arg := u.templateArg(attr.Args[0], s)
	if arg.kind == typeEntity {
		return arg.typ.Align()
	}
	return min(max(arg.k, 0), limit)
}

// sharedDefinition returns the type that an earlier declarator made of the same node, or nil.
func sharedDefinition(t ast.Type, s *scope) *types.Type {
	for ; s != nil; s = s.parent {
		if defined := s.defined[t]; defined != nil {
			return defined
		}
	}
	return nil
}

func (s *scope) share(node ast.Type, t *types.Type) {
	if s.defined == nil {
		s.defined = map[ast.Type]*types.Type{}
	}
	s.defined[node] = t
}

// tagHome returns the scope of a tag that is declared in s. In C, structs do not nest.
func (u *unit) tagHome(s *scope) *scope {
	s = s.home()
	for !u.cpp && s.class != nil {
		s = s.parent.home()
	}
	return s
}

func (u *unit) bindTag(name string, t *types.Type, home *scope) {
	e := typeArg(t)
	home.bind(tagKey(name), e)
	if u.cpp && home.names.get(name) == nil {
		home.bind(name, e)
	}
}

// typeOfNumber returns the first of int, unsigned int and long long that holds n.
func (u *unit) typeOfNumber(n int64) *types.Type {
	if u.Int.Wrap(n) == n {
		return u.Int
	}
	if unsigned := u.Lookup("unsigned int"); unsigned.Wrap(n) == n {
		return unsigned
	}
	return u.Lookup("long long")
}

// isOpaque reports whether nothing is known of t.
func isOpaque(t *types.Type) bool { return t.Kind == types.Opaque || t.Kind == types.Placeholder }
