package lower

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// In a unit of more than largeUnit tokens, a function of more than longFunction that
// has nothing to do with OpenCL is lowered only if the unit itself uses it.
const (
	largeUnit    = 30_000
	longFunction = 300
)

// lowerRoots lowers what the unit offers, and all that it refers to.
func (u *unit) lowerRoots() {
	for i := 0; i < len(u.globals); i++ {
		if g := u.globals[i]; !g.private && u.opts.Root == nil {
			u.useGlobal(g)
		}
	}
	remote := u.remoteFunctions()
	for i := 0; i < len(u.functions); i++ {
		if fn := u.functions[i]; u.isOffered(fn) && !remote[fn] {
			u.guard(func() { u.use(fn) })
			u.drain()
		}
	}
	u.drain()
	for _, fn := range u.functions {
		if remote[fn] && !fn.used {
			u.mayChange(fn.decl.Range, fn.scope)
		}
	}
	u.drain()
}

func (u *unit) isOffered(fn *function) bool {
	plainDefinition := fn.template == nil && !fn.instance && fn.decl.Body != nil
	return plainDefinition && u.wanted(fn.decl) && (fn.isMain() || u.inSourceFile(fn.decl) || u.holdsOpenCL(fn.decl.Range))
}

// remoteFunctions returns the functions of a large unit that are not worth offering to others.
func (u *unit) remoteFunctions() map[*function]bool {
	if len(u.pre.Tokens) <= largeUnit || u.opts.Root != nil {
		return nil
	}
	near := map[string]bool{}
	isNear := func(fn *function) bool {
		return fn.isMain() || slices.ContainsFunc(fn.decl.Range, func(t token.Token) bool {
			return t.Kind == token.Ident && (near[t.Text] || soundsLikeOpenCL(t.Text))
		})
	}
	var far []*function
	for _, fn := range u.functions {
		switch {
		case !u.isOffered(fn):
		case isNear(fn) || u.holdsOpenCL(fn.decl.Range):
			near[fn.name] = true
		default:
			far = append(far, fn)
		}
	}
	// A function that comes before its callee is seen to be near in a later pass.
	const laterPasses = 2
	for range laterPasses {
		far = slices.DeleteFunc(far, func(fn *function) bool {
			found := isNear(fn)
			near[fn.name] = near[fn.name] || found
			return found
		})
	}
	remote := map[*function]bool{}
	for _, fn := range far {
		remote[fn] = fn.private || len(fn.decl.Range) > longFunction
	}
	return remote
}

func soundsLikeOpenCL(name string) bool {
	return strings.Contains(name, "cl_") || strings.Contains(name, "CL_") || strings.Contains(name, "OpenCL")
}

// lowerUnusedTemplates analyses the OpenCL calls of templates that the unit never
// instantiates, with opaque arguments, and of the members that it never calls.
func (u *unit) lowerUnusedTemplates() {
	for _, t := range u.templates {
		if _, isClass := t.decl.(*ast.TagDecl); isClass && !t.instantiated() && u.templateHoldsOpenCL(t) {
			u.guard(func() { u.classOf(u.instantiate(t, opaqueArgs(t.params)).typ) })
		}
	}
	covered := map[*ast.FuncDecl]bool{}
	for _, fn := range u.functions {
		covered[fn.first] = covered[fn.first] || fn.out != nil || fn.template != nil && fn.template.lowered()
	}
	for _, fn := range u.functions {
		if !covered[fn.first] && (fn.instance || fn.template != nil) {
			covered[fn.first] = true
			u.guard(func() { u.useUncalled(fn) })
			u.drain()
		}
	}
}

func (u *unit) useUncalled(fn *function) {
	u.findOutsideDefinition(fn)
	if !u.wanted(fn.decl) || !u.holdsOpenCL(fn.decl.Range) {
		return
	}
	if fn.template != nil {
		inner, args := u.bindArgs(fn.template.params, opaqueArgs(fn.template.params), fn.scope)
		fn = u.funcInstance(fn, keyOf(args...), inner)
	}
	u.use(fn)
}

func (u *unit) templateHoldsOpenCL(t *template) bool {
	return u.holdsOpenCL(t.decl.Tokens()) || slices.ContainsFunc(t.outside, func(m outsideMember) bool { return u.holdsOpenCL(m.decl.Range) })
}

func (t *template) instantiated() bool {
	for _, e := range t.instances {
		if e.typ.Record.Defined {
			return true
		}
	}
	return false
}

func opaqueArgs(params []*ast.TemplateParam) []*entity {
	args := make([]*entity, len(params))
	for i, param := range params {
		args[i] = typeArg(types.NewOpaque(param.Name))
	}
	return args
}

func (u *unit) wanted(d *ast.FuncDecl) bool { return u.opts.Root == nil || u.opts.Root(d.Span()) }

// holdsOpenCL reports whether tokens mention an OpenCL call or the C++ bindings.
func (u *unit) holdsOpenCL(tokens token.Range) bool {
	for i := range tokens {
		t, name := &tokens[i], tokens[i].Text
		if t.Kind != token.Ident {
			continue
		}
		if u.standsFor(name) != nil || renamedFrom(t) != nil || tokens[i+1:].First().Kind == token.LParen && u.loadedInto(t) != nil ||
			u.cpp && (name == "cl" || name == "setArg" || strings.HasPrefix(name, "enqueue")) {
			return true
		}
	}
	return false
}

// inSourceFile reports whether n is written outside any header.
func (u *unit) inSourceFile(n ast.Node) bool {
	file, _, _ := n.First().Place()
	if file == nil || file == u.pre.Files[0] {
		return true
	}
	extension := strings.ToLower(filepath.Ext(file.Path))
	return !strings.HasPrefix(extension, ".h") && !slices.Contains([]string{".inl", ".ipp", ".tpp", ".tcc", ".txx", ".cuh", ""}, extension)
}
