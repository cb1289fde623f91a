package compile

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// checkBasicType reports keywords that do not make one type, such as "float int".
func (c *checker) checkBasicType(t *ast.BasicType) {
	var bases, sizes, signs []string
	depth := 0
	for i := range t.Range {
		switch word := t.Range[i].Text; {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case depth > 0:
		case word == "void" || word == "char" || word == "int" || word == "float" || word == "double":
			bases = append(bases, word)
		case word == "short" || word == "long":
			sizes = append(sizes, word)
		case word == "signed" || word == "unsigned":
			signs = append(signs, word)
		}
	}
	other := len(bases) == 1 && bases[0] != "int"
	if len(bases) > 1 || len(slices.Compact(sizes)) > 1 || len(slices.Compact(signs)) > 1 ||
		other && len(sizes) > 0 && t.Name != "long double" || other && len(signs) > 0 && bases[0] != "char" {
		c.forbid(t, "", "'%s' is not a type", t.Source())
	}
}

func (c *checker) checkQualifiers(written *ast.QualType, t *tree.Type) {
	switch access := written.Quals & (ast.ReadOnly | ast.WriteOnly | ast.ReadWrite); {
	case t.Kind == tree.Unknown:
	case access&(access-1) != 0:
		c.forbid(written, "", "'%s' has two access qualifiers", written.Source())
	case access != 0 && t.Kind != tree.Image && t.Kind != tree.Pipe:
		c.warn(written, "remove it; for a buffer, use const", "'%s' has an access qualifier, which only images and pipes take", written.Source())
	case written.Quals&ast.Restrict != 0 && t.Innermost().Kind != tree.Pointer:
		c.forbid(written, "put it after the '*'", "'restrict' is applied to %s, which is not a pointer", t)
	}
}

// checkObjectType looks at the type of a variable, a member or a parameter.
func (c *checker) checkObjectType(d *ast.VarDecl, t *tree.Type) {
	if d.Name == nil {
		return
	}
	c.noteLoose(d.Name, d.Type)
	at := d.Range[:len(d.Range)-initLength(d)]
	switch inner := t.Innermost(); {
	case d.Specs&(ast.Inline|ast.Kernel) != 0:
		c.forbid(at, "", "'%s' is not a function, so it cannot be inline or a kernel", d.Name.Ident)
	case d.Specs&ast.Register != 0:
		c.warn(at, "remove it", "'%s' is declared register, which OpenCL C does not have", d.Name.Ident)
	case inner.Kind == tree.Void:
		c.forbid(at, "", "'%s' cannot be void", d.Name.Ident)
	case d.Specs&ast.Extern == 0 && c.isUndefined(inner):
		c.forbid(at, "", "'%s' is a %s, which is not defined here", d.Name.Ident, inner)
	case inner.Kind == tree.Pointer && (inner.Elem.Kind == tree.Image || inner.Elem.Kind == tree.Sampler):
		c.warn(at, "", "'%s' is a pointer to %s, which OpenCL C does not allow", d.Name.Ident, inner.Elem)
	default:
		c.checkHalf(d.Name.Range, t)
	}
}

func initLength(d *ast.VarDecl) int {
	if d.Init == nil {
		return 0
	}
	return min(len(d.Init.Tokens()), len(d.Range))
}

// isUndefined reports whether a type is a struct or union that certainly has no definition so far.
func (c *checker) isUndefined(t *tree.Type) bool {
	return t.IsRecord() && !c.defined[t] && !c.open && c.unread == 0 && len(c.uncertainty.skipped) == 0
}

// checkVariable looks at a variable that has its initialiser.
func (c *checker) checkVariable(d *ast.VarDecl, v *tree.Var, q qualified) {
	c.checkObjectType(d, v.Type)
	c.checkSpecifierVersion(d.Specs, d.Name)
	array, _ := d.Type.(*ast.ArrayType)
	switch at := head(d, v); {
	case array != nil && array.Len == nil && d.Init == nil && !v.Static:
		c.forbid(at, "", "the array '%s' has no length", v.Name)
	case v.Init != nil && (v.Static || v.Space == tree.Constant) && isRunTimeValue(v.Init):
		c.forbid(d, "", "'%s' outlives a work-item, so its initialiser must be a constant", v.Name)
	case c.fn == nil && v.Type.Kind == tree.Sampler && !v.Const && !q.spaced:
		c.warn(at, "declare it const or __constant", "the sampler '%s' is at program scope, but is not constant", v.Name)
	case v.Static && v.Space == tree.Private:
		c.forbid(at, "", "'%s' outlives a work-item, so it cannot be __private", v.Name)
	case !c.seesWholeFunction() || v.Space != tree.Constant || v.Type.Kind == tree.Sampler:
	case v.Static && c.before20() && d.Specs&ast.Static != 0:
		c.warn(at, "remove 'static'", "the variable '%s' of a function cannot be static in OpenCL C 1.x", v.Name)
		c.needs20(at)
	case !v.Static && (!c.fn.Kernel || c.depth > 1):
		c.warn(at, "move it to program scope", "the __constant variable '%s' is not in a kernel's outermost block", v.Name)
	}
}

func (c *checker) checkMember(d *ast.VarDecl, q qualified, earlier []*tree.Field) {
	c.checkObjectType(d, q.Type)
	switch name := d.Name.Ident; {
	case slices.ContainsFunc(earlier, func(f *tree.Field) bool { return f.Name == name }) && len(c.unknown) == 0:
		c.forbid(d.Name, "", "the member '%s' is declared twice", name)
	case d.Init != nil || d.Specs != 0:
		c.forbid(d, "", "the member '%s' cannot have an initialiser or a storage class", name)
	case q.spaced && q.Kind != tree.Unknown:
		c.warn(d, "only what a pointer points to has an address space", "the member '%s' cannot be __%s", name, q.Space)
	case isHandle(q.Innermost()):
		c.warn(d, "", "the member '%s' cannot be %s", name, q.Type)
	}
}

// checkRedeclaration reports a name that its scope has given another meaning already. Repeats of one kind are left to the caller.
func (c *checker) checkRedeclaration(at token.Range, name string, s *symbol) {
	earlier := c.symbols[name]
	if earlier == nil || earlier.depth != c.depth || c.unread > 0 || len(c.unknown) > 0 || c.uncertainty.names[name] {
		return
	}
	switch {
	case earlier.variable != nil && s.variable != nil, earlier.funcs != nil && s.funcs != nil:
	case earlier.typ.Type != nil && s.typ.Type != nil && !differ(earlier.typ.Type, s.typ.Type):
	default:
		c.forbid(at, "", "'%s' is declared twice, with different meanings", name)
	}
}

// differ reports whether two types are known to be different.
func differ(a, b *tree.Type) bool {
	for a.Kind == b.Kind && (a.Kind == tree.Pointer || a.Kind == tree.Array) {
		if a.Target != b.Target || a.Len != b.Len && a.Len >= 0 && b.Len >= 0 {
			return true
		}
		a, b = a.Elem, b.Elem
	}
	return a.Kind != tree.Unknown && b.Kind != tree.Unknown && !tree.Same(a, b)
}

// checkPrototype compares a function's declaration with an earlier one of the same program.
func (c *checker) checkPrototype(d *ast.FuncDecl, f, earlier *tree.Func) {
	// In C an empty list says nothing of the parameters.
	listed := len(f.Params) > 0 && len(earlier.Params) > 0
	sameParams := slices.EqualFunc(f.Params, earlier.Params, func(a, b *tree.Var) bool { return !differ(a.Type, b.Type) })
	if f.Broken || earlier.Broken || c.isLooselyTyped(signatureOf(d)) || c.uncertainty.hold(signatureOf(d)) {
		return
	}
	if differ(f.Result, earlier.Result) || listed && !sameParams {
		c.breach(d.Name.Range, finding.Finding{
			Message: "'" + f.Name + "' is declared with other types than before",
			Notes:   []finding.Step{{Span: earlier.At, Message: "first declared here"}},
		})
	}
}

// checkHead looks at the head of a function. Outer is the function in whose body it stands, if any.
func (c *checker) checkHead(d *ast.FuncDecl, result qualified, outer *tree.Func) {
	c.noteLoose(d.Name, d.Type.Result)
	c.checkSpecifierVersion(d.Specs, d.Name)
	c.checkHalf(d.Name.Range, result.Type)
	size := d.Attrs.Find("reqd_work_group_size")
	switch name := d.Name.Ident; {
	case outer != nil && d.Body != nil && !outer.Broken && !outer.Uncertain:
		c.forbid(d.Name, "a '}' may be missing before it", "'%s' is defined inside '%s'", name, outer.Name)
	case result.spaced && result.Kind != tree.Unknown:
		c.warn(d.Type.Result, "only what a pointer points to has an address space", "the result of '%s' cannot be __%s", name, result.Space)
	case result.Kind == tree.Image || result.Kind == tree.Sampler || d.Body != nil && c.isUndefined(result.Type):
		c.forbid(d.Type.Result, "", "'%s' cannot return %s", name, result.Type)
	case size != nil && len(size.Args) != len(c.fn.RequiredGroup) && !c.open:
		c.forbid(size, "", "reqd_work_group_size takes three sizes")
	}
}
