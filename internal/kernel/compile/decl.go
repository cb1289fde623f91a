package compile

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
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
		c.salvage(d.Range)
		return &tree.BadStmt{Place: place(d)}
	default:
		c.unreadable(&ast.Bad{Range: d.Tokens(), Reason: "not a declaration of OpenCL C"})
		return &tree.BadStmt{Place: place(d)}
	}
	return nil
}

// head returns the tokens of a declaration without its initialiser, unless that gives a constant its value.
func head(d *ast.VarDecl, v *tree.Var) token.Range {
	if v.Const || v.Space == tree.Constant {
		return d.Range
	}
	return d.Range[:len(d.Range)-initLength(d)]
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
	c.recorder.variable(d, v)
	if d.Init != nil {
		outer := c.initialised
		c.initialised = d.Range
		c.initialise(v, d.Init)
		c.initialised = outer
	}
	c.checkVariable(d, v, q)
	if v.Type.Innermost().Kind == tree.Unknown || v.Type.IsRecord() && v.Type.Size == 0 {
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
	c.declareAt(head(d, v), v.Name, &symbol{variable: v})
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
	case v.Type.Innermost().Kind == tree.Unknown || c.open && len(c.unknown) > 0 && c.fn == nil:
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
		c.needs20(at)
	case v.Type.Kind == tree.Image:
		c.reject(at, "", "the image '%s' is a variable, but images can only be parameters", v.Name)
	}
}
