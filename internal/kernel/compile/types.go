package compile

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// maxObject bounds the size of a type, so that sums of sizes cannot overflow.
const maxObject = 1 << 40

// qualified is a type with what a declaration says of the object that has it.
type qualified struct {
	*tree.Type
	tree.Qualifiers
	spaced bool  // the address space is written out
	align  int64 // set by an attribute of a typedef
}

var unresolved = qualified{Type: tree.UnknownType}

func (c *checker) resolve(t ast.Type) qualified {
	switch t := t.(type) {
	case *ast.BasicType:
		c.checkBasicType(t)
		if basic := basicType(t.Name); basic != nil {
			return qualified{Type: basic}
		}
		c.gap(finding.KernelNotUnderstood, t.Span(), "the kernel type '%s' is not analysed", t.Name)
	case *ast.NamedType:
		if named, ok := c.typeNamed(t.Name); ok {
			c.checkVersion(t.Name)
			return named
		}
		c.undeclared(t.Name, "type")
	case *ast.QualType:
		return c.qualify(c.resolve(t.Elem), t)
	case *ast.PointerType:
		if _, ok := t.Elem.(*ast.FuncType); ok {
			c.reject(t, "", "OpenCL C has no pointers to functions")
			break
		}
		return qualified{Type: c.pointerTo(c.resolve(t.Elem))}
	case *ast.ArrayType:
		return c.array(t)
	case *ast.RecordType:
		return qualified{Type: c.record(t)}
	case *ast.EnumType:
		return qualified{Type: c.enum(t)}
	case *ast.TypeofType:
		return c.typeOf(t.Of)
	case *ast.Bad:
		c.unreadable(t)
	}
	c.broken()
	return unresolved
}

func (c *checker) typeNamed(name *ast.Name) (qualified, bool) {
	if s := c.symbols[name.Ident]; s != nil && s.typ.Type != nil {
		c.recorder.name(s, name)
		if s.typ.Kind == tree.Unknown {
			c.broken()
		}
		return s.typ, true
	}
	t := builtinType(name.Ident)
	return qualified{Type: t}, t != nil
}

// typeOf returns the type that a node names, or the type of the expression that it is.
func (c *checker) typeOf(n ast.Node) qualified {
	if t, ok := n.(ast.Type); ok {
		if named, ok := t.(*ast.NamedType); ok && c.symbols[named.Name.Ident] != nil && !c.isTypeName(named.Name.Ident) {
			return c.typeOf(named.Name)
		}
		return c.resolve(t)
	}
	e, _ := n.(ast.Expr)
	if name, ok := unparen(e).(*ast.Name); ok && c.isTypeName(name.Ident) && !c.isVariable(name.Ident) {
		t, _ := c.typeNamed(name)
		return t
	}
	return qualified{Type: c.object(e).Type()}
}

func (c *checker) qualify(q qualified, written *ast.QualType) qualified {
	quals := written.Quals
	q.Const = q.Const || quals&ast.Const != 0
	q.Volatile = q.Volatile || quals&ast.Volatile != 0
	spaces := [...]ast.Quals{tree.Private: ast.Private, tree.Global: ast.Global, tree.Constant: ast.Constant,
		tree.Local: ast.Local, tree.Generic: ast.GenericSpace}
	for i, bit := range spaces {
		space := tree.Space(i)
		if quals&bit == 0 {
			continue
		}
		if q.spaced && q.Space != space {
			c.reject(written, "", "'%s' names both the __%s and the __%s address space", written.Source(), q.Space, space)
		}
		q.Space, q.spaced = space, true
	}
	if quals&ast.Pipe != 0 {
		q.Type = &tree.Type{Kind: tree.Pipe, Name: "pipe", Size: 8, Align: 8, Elem: q.Type}
	}
	if quals&(ast.WriteOnly|ast.ReadWrite) != 0 && (q.Kind == tree.Image || q.Kind == tree.Pipe) {
		accessed := *q.Type
		accessed.Access = tree.WriteOnly
		if quals&ast.ReadWrite != 0 {
			accessed.Access = tree.ReadWrite
		}
		q.Type = &accessed
	}
	c.checkQualifiers(written, q.Type)
	c.checkQualifierVersion(written, q.Type)
	return q
}

func (c *checker) pointerTo(target qualified) *tree.Type {
	if !target.spaced && !c.before20() {
		target.Space = tree.Generic
	}
	if 0 < target.align && target.align < target.Align && !target.IsRecord() {
		lowered := *target.Type // by an attribute of its typedef
		lowered.Align = target.align
		target.Type = &lowered
	}
	return tree.PointerTo(target.Type, target.Qualifiers)
}

func (c *checker) array(t *ast.ArrayType) qualified {
	q := c.resolve(t.Elem)
	length := int64(-1)
	if t.Len != nil {
		length = c.arrayLength(t.Len, q.Size)
	}
	q.Type = tree.ArrayOf(q.Type, length)
	return q
}

func (c *checker) arrayLength(e ast.Expr, elemSize int64) int64 {
	value := c.value(e)
	length, ok := tree.IntValue(value)
	switch {
	case ok && length < 0 && !value.Type().Unsigned:
		c.reject(e, "", "the array length '%s' is %d", e.Source(), length)
	case ok && length >= 0 && length < maxObject/max(elemSize, 1):
		return length
	case !ok && isRunTimeValue(value):
		c.reject(e, "make it a constant with -D, or pass a __local pointer and size it in the host",
			"the array length '%s' is not a constant, and OpenCL C has no variable-length arrays", e.Source())
	case !value.Type().IsInteger() && !isUntyped(value):
		c.forbid(e, "", "the array length '%s' is %s, not an integer", e.Source(), value.Type())
	}
	c.broken()
	return -1
}

// integerConstant returns the value of a case label or an enumerator.
func (c *checker) integerConstant(e ast.Expr) (int64, bool) {
	value := c.value(e)
	n, ok := tree.IntValue(value)
	if !ok && !isUntyped(value) && (!value.Type().IsInteger() || isRunTimeValue(value)) {
		c.forbid(e, "", "'%s' is not an integer constant", e.Source())
	}
	return n, ok
}

// isRunTimeValue reports whether e certainly depends on the launch or on a variable.
func isRunTimeValue(e tree.Expr) bool {
	found, unknown := false, false
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref:
			constant := n.Var.Const || n.Var.Space == tree.Constant
			_, computed := tree.StripConversions(n.Var.Init).(*tree.BuiltinCall)
			found = found || !constant || n.Var.Param || computed
		case *tree.BuiltinCall:
			found = found || n.Family == tree.WorkItem
		case *tree.Bad, *tree.Cond, *tree.Address, *tree.Decay:
			unknown = true
		}
		return true
	})
	return found && !unknown
}

// constant returns the value of an attribute's argument.
func (c *checker) constant(n ast.Node) (int64, bool) {
	if named, ok := n.(*ast.NamedType); ok {
		n = named.Name
	}
	e, ok := n.(ast.Expr)
	if !ok {
		return 0, false
	}
	return tree.IntValue(c.value(e))
}

// alignment returns what an aligned attribute asks for: 0 if there is none, and -1 if it is not known.
func (c *checker) alignment(attrs ast.Attrs) int64 {
	attr := attrs.Find("aligned")
	if attr == nil {
		return 0
	}
	if len(attr.Args) == 1 {
		if n, ok := c.constant(attr.Args[0]); ok && n > 0 && n < maxObject {
			return n
		}
	}
	return -1
}

func (c *checker) typedef(d *ast.Typedef) {
	q := c.resolve(d.Type)
	if align := c.alignment(d.Attrs); align != 0 {
		q.align = align
		if align < q.Align {
			c.driver.doubt("its type '" + d.Name.Ident + "' has a lowered alignment")
		}
	}
	if attr := d.Attrs.Find("ext_vector_type"); attr != nil && len(attr.Args) == 1 {
		if lanes, _ := c.constant(attr.Args[0]); isLaneCount(lanes) {
			q.Type = tree.VectorOf(q.Type, lanes)
		} else {
			q = unresolved
		}
	}
	if d.Attrs.Find("vector_size") != nil || d.Attrs.Find("mode") != nil {
		q = unresolved
	}
	if q.IsRecord() && q.Name == anonymous {
		q.Name = d.Name.Ident
	}
	c.noteLoose(d.Name, d.Type)
	s := &symbol{typ: q}
	c.declareAt(d.Range, d.Name.Ident, s)
	c.recorder.named(s, xref.Typedef, d.Name.Last(), d.Range)
}
