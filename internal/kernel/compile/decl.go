package compile

import (
	"slices"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/source"
)

func (c *checker) topLevel(d ast.Decl) {
	if macro, ok := d.(*ast.MacroDecl); ok {
		c.undeclared(nameOf(macro.Range), "name")
		c.unread++
		return
	}
	c.declaration(d)
}

// declaration returns the statement, if any, that a declaration stands for in a function.
func (c *checker) declaration(d ast.Decl) tree.Stmt {
	switch d := d.(type) {
	case *ast.VarDecl:
		if v := c.variable(d); v != nil && !v.Static {
			return &tree.Decl{Place: place(d), Var: v}
		}
	case *ast.FuncDecl:
		c.function(d)
	case *ast.Typedef:
		c.typedef(d)
	case *ast.TagDecl:
		c.resolve(d.Type)
	case *ast.StaticAssert:
	case *ast.Bad:
		c.unreadable(d)
		return &tree.BadStmt{Place: place(d)}
	default:
		c.unreadable(&ast.Bad{Range: d.Tokens(), Reason: "not a declaration of OpenCL C"})
		return &tree.BadStmt{Place: place(d)}
	}
	return nil
}

// head returns the tokens of a declaration without its initialiser, unless that gives a constant its value.
func head(d *ast.VarDecl, v *tree.Var) token.Range {
	if d.Init == nil || v.Const || v.Space == tree.Constant {
		return d.Range
	}
	return d.Range[:max(len(d.Range)-len(d.Init.Tokens()), 0)]
}

func (c *checker) variable(d *ast.VarDecl) *tree.Var {
	q := c.resolve(d.Type)
	if d.Name == nil {
		return nil
	}
	v := &tree.Var{Name: d.Name.Ident, At: d.Name.Span(), Type: q.Type, Qualifiers: q.Qualifiers}
	v.Static = c.fn == nil || d.Specs&(ast.Static|ast.Extern) != 0
	v.Align = max(c.alignment(d.Attrs), q.align, 0)
	if v.Static && !q.spaced {
		v.Space = tree.Global
		if q.Kind == tree.Sampler {
			v.Space = tree.Constant
		}
	}
	if isReserved(v.Name) {
		c.rejectReserved(d.Name.Range)
	}
	c.checkStorage(d, v)
	v = c.addVariable(d, v)
	if d.Init != nil {
		c.initialise(v, d.Init)
	}
	if innermost(v.Type).Kind == tree.Unknown || v.Type.IsRecord() && v.Type.Size == 0 {
		c.broken()
	}
	return v
}

// addVariable declares a variable, and returns it or the earlier declaration that it repeats.
func (c *checker) addVariable(d *ast.VarDecl, v *tree.Var) *tree.Var {
	if s := c.symbols[v.Name]; s != nil && s.variable != nil && s.depth == c.depth {
		if earlier := s.variable; earlier.Static && v.Static && (earlier.Init == nil || d.Init == nil) {
			if earlier.Type.Size == 0 {
				earlier.Type = v.Type
			}
			return earlier
		}
		c.redefined(d.Name, s.variable.At)
	}
	if v.Static {
		v.Index, c.Unit.Globals = len(c.Unit.Globals), append(c.Unit.Globals, v)
	} else {
		v.Index, c.fn.Vars = len(c.fn.Vars), append(c.fn.Vars, v)
	}
	c.declare(v.Name, &symbol{variable: v}, c.doubts.hold(head(d, v)))
	return v
}

func (c *checker) redefined(name *ast.Name, earlier source.Span) {
	// An unknown macro may open a scope, or give each definition a name of its own.
	if c.unread == 0 && len(c.unknown) == 0 {
		c.report(name.Range, finding.Finding{
			Message: "'" + name.Ident + "' is defined twice",
			Notes:   []finding.Step{{Span: earlier, Message: "first defined here"}},
		})
	}
}

func (c *checker) initialise(v *tree.Var, init ast.Expr) {
	value := c.initialiser(v.Type, init)
	if v.Type.Kind == tree.Array && v.Type.Len < 0 && value.Type().Kind == tree.Array {
		v.Type = value.Type()
	}
	if _, literal := value.(*tree.IntLit); !literal && (v.Const || v.Space == tree.Constant) {
		if n, ok := tree.IntValue(value); ok {
			value = &tree.IntLit{Typed: tree.Typed{T: v.Type, At: value.Span()}, Value: n}
		}
	}
	v.Init = value
}

// checkStorage reports a variable that cannot live in its address space.
func (c *checker) checkStorage(d *ast.VarDecl, v *tree.Var) {
	at := head(d, v)
	switch {
	case innermost(v.Type).Kind == tree.Unknown || c.open && len(c.unknown) > 0 && c.fn == nil:
	case v.Space == tree.Local && c.fn == nil:
		c.reject(at, "declare it inside the kernel", "the __local variable '%s' is declared outside a kernel", v.Name)
	case v.Space == tree.Local && !c.fn.Kernel && !c.fn.Uncertain && !c.fn.Broken:
		c.reject(at, "declare it in the kernel and pass a pointer",
			"the __local variable '%s' is declared in '%s', which is not a kernel", v.Name, c.fn.Name)
	case v.Space == tree.Local && c.depth > 1:
		c.reject(at, "move it to the top of the kernel", "the __local variable '%s' is not in the kernel's outermost block", v.Name)
	case v.Space == tree.Local && d.Init != nil:
		c.reject(at, "assign it in one work-item, then call barrier", "the __local variable '%s' cannot have an initialiser", v.Name)
	case v.Space == tree.Constant && d.Init == nil && d.Specs&ast.Extern == 0:
		c.reject(at, "", "the __constant variable '%s' needs an initialiser", v.Name)
	case v.Space == tree.Global && !v.Static:
		c.reject(at, "", "the variable '%s' of a function cannot live in __global memory", v.Name)
	case v.Space != tree.Constant && v.Static && c.before20():
		c.reject(at, "declare it __constant, or build with -cl-std=CL2.0",
			"'%s' outlives a work-item, so OpenCL C 1.x needs it in __constant memory", v.Name)
	case v.Type.Kind == tree.Image:
		c.reject(at, "", "the image '%s' is a variable, but images can only be parameters", v.Name)
	}
}

func (c *checker) function(d *ast.FuncDecl) {
	if d.Name == nil || d.Type.Result == nil || d.Name.Ident != d.Name.Last().Text {
		c.undeclared(nameOf(d.Range), "name")
		c.unread++
		return
	}
	f := &tree.Func{
		Name: d.Name.Ident, At: d.Name.Span(), Start: d.First().Span(),
		Kernel: d.Specs&ast.Kernel != 0, Overloadable: d.Attrs.Find("overloadable") != nil,
		Uncertain: c.doubts.hold(d.Range),
	}
	outer := c.fn
	defer func() { c.fn = outer }()
	c.fn = f
	f.Result = c.resolve(d.Type.Result).Type
	for i, param := range d.Type.Params {
		f.Params = append(f.Params, c.parameter(param, i))
	}
	if d.Type.Variadic && f.Name != "printf" && !isVendorName(f.Name) {
		c.reject(d.Name, "", "'%s' takes a variable number of arguments, which OpenCL C does not allow", f.Name)
	}
	c.requiredGroup(f, d.Attrs)
	c.fn = c.addFunction(d, f)
	if d.Body != nil {
		c.body(d)
	}
}

func (c *checker) parameter(d *ast.VarDecl, index int) *tree.Var {
	written, _ := d.Type.(*ast.ArrayType)
	var q qualified
	if written != nil {
		q = qualified{Type: c.pointerTo(c.resolve(written.Elem))}
	} else if q = c.resolve(d.Type); q.Kind == tree.Array {
		q.Type = q.Elem
		q = qualified{Type: c.pointerTo(q)}
	}
	v := &tree.Var{At: d.Span(), Type: q.Type, Qualifiers: q.Qualifiers, Index: index, Param: true}
	if d.Name != nil {
		v.Name, v.At = d.Name.Ident, d.Name.Span()
	}
	// In "int global" the intended name is read as an address space.
	if isReserved(d.Last().Text) && (d.Name != nil || v.Space != tree.Private) {
		c.rejectReserved(d.Range[len(d.Range)-1:])
	} else if v.Space != tree.Private && q.Kind != tree.Unknown && q.Kind != tree.Image && q.Kind != tree.Pipe {
		c.reject(d, "only what a pointer points to has an address space",
			"the parameter '%s' is passed by value, so it cannot be __%s", v.Name, v.Space)
	}
	v.Space = tree.Private
	return v
}

// signatureOf returns the tokens of a function without its body.
func signatureOf(d *ast.FuncDecl) token.Range {
	if d.Body == nil {
		return d.Range
	}
	return d.Range[:max(len(d.Range)-len(d.Body.Range), 0)]
}

// addFunction declares f, and returns the Func that all its declarations share.
func (c *checker) addFunction(d *ast.FuncDecl, f *tree.Func) *tree.Func {
	var visible []*tree.Func
	if s := c.symbols[f.Name]; s != nil {
		visible = s.funcs
	}
	candidates := visible
	if len(visible) == 0 && d.Specs&(ast.Static|ast.Inline) == 0 {
		candidates = c.external[f.Name]
	}
	same := func(g *tree.Func) bool {
		return !f.Overloadable && !g.Overloadable ||
			slices.EqualFunc(f.Params, g.Params, func(a, b *tree.Var) bool { return tree.Same(a.Type, b.Type) })
	}
	i := slices.IndexFunc(candidates, same)
	if i >= 0 && d.Body != nil && candidates[i].Body != nil {
		if len(visible) > 0 && !f.Broken && !candidates[i].Broken {
			c.redefined(d.Name, candidates[i].At)
		}
		i = -1
	}
	if i < 0 {
		c.Unit.Funcs = append(c.Unit.Funcs, f)
		if d.Specs&ast.Static == 0 {
			c.external[f.Name] = append(c.external[f.Name], f)
		}
	} else {
		f = merge(candidates[i], f, d.Body != nil)
	}
	if !slices.Contains(visible, f) {
		c.declare(f.Name, &symbol{funcs: append(slices.Clip(visible), f)}, c.doubts.hold(signatureOf(d)))
	}
	return f
}

// merge adds a later declaration to the first, which calls already lead to.
func merge(first, later *tree.Func, defines bool) *tree.Func {
	if defines {
		later.Kernel = later.Kernel || first.Kernel
		later.Overloadable = later.Overloadable || first.Overloadable
		if later.RequiredGroup[0] == 0 {
			later.RequiredGroup = first.RequiredGroup
		}
		*first = *later
	}
	return first
}

func (c *checker) body(d *ast.FuncDecl) {
	f := c.fn
	if f.Kernel {
		defer describeParams(c.kernel(d, f), f) // which needs the body
	}
	mark := c.enter()
	f.Vars = slices.Clone(f.Params)
	for i, v := range f.Params {
		if s := c.symbols[v.Name]; s != nil && s.depth == c.depth && s.variable != nil {
			c.redefined(d.Type.Params[i].Name, s.variable.At)
		}
		if v.Name != "" {
			c.declare(v.Name, &symbol{variable: v}, c.doubts.hold(d.Type.Params[i].Range))
		}
	}
	f.Body = &tree.Block{Place: place(d.Body), List: c.statements(d.Body.Stmts)}
	c.leave(mark)
}
