package lower

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A rootFinder decides which functions and variables lowering starts from.
type rootFinder struct {
	budget    *budget.Budget
	classes   *sema.Classes
	templates *sema.Templates
	decls     *sema.Declarations

	unit *unitBuilder
	api  *apiMatcher

	pre  *pp.Result
	pick func(whole source.Span) bool // see Options.Root
}

// In a unit of more than largeUnit tokens, a function of more than longFunction that
// has nothing to do with OpenCL is lowered only if the unit itself uses it.
const (
	largeUnit    = 30_000
	longFunction = 300
)

// lowerRoots lowers what the unit offers, and all that it refers to.
func (r *rootFinder) lowerRoots() {
	for _, bad := range r.decls.Unparsed {
		r.unit.mayChange(bad.Tokens, bad.Scope)
	}
	for i := 0; i < len(r.decls.Globals); i++ {
		if g := r.decls.Globals[i]; !g.Private && r.pick == nil {
			r.unit.useGlobal(g)
		}
	}
	unrelated := r.unrelatedFunctions()
	for i := 0; i < len(r.decls.Functions); i++ {
		if fn := r.decls.Functions[i]; r.isOffered(fn) && !unrelated[fn] {
			r.budget.Guard(func() { r.unit.use(fn) })
			r.unit.drain()
		}
	}
	r.unit.drain()
	for _, fn := range r.decls.Functions {
		if unrelated[fn] && !r.unit.used[fn] {
			r.unit.mayChange(fn.Decl.Range, fn.Scope)
		}
	}
	r.unit.drain()
}

func (r *rootFinder) isOffered(fn *sema.Function) bool {
	defined := fn.Template == nil && (!fn.Instance || fn.Instantiated) && fn.Decl.Body != nil
	return defined && r.wanted(fn.Decl) &&
		(fn.IsMain() || fn.Instantiated || r.inSourceFile(fn.Decl) || r.api.holdsOpenCL(fn.Decl.Range))
}

// unrelatedFunctions returns the functions of a large unit that are not worth offering to others.
func (r *rootFinder) unrelatedFunctions() map[*sema.Function]bool {
	if len(r.pre.Tokens) <= largeUnit || r.pick != nil {
		return nil
	}
	related := map[string]bool{}
	isRelated := func(fn *sema.Function) bool {
		return fn.IsMain() || slices.ContainsFunc(fn.Decl.Range, func(t token.Token) bool {
			return t.Kind == token.Ident && (related[t.Text] || soundsLikeOpenCL(t.Text))
		})
	}
	var others []*sema.Function
	for _, fn := range r.decls.Functions {
		switch {
		case !r.isOffered(fn):
		case isRelated(fn) || r.api.holdsOpenCL(fn.Decl.Range):
			related[fn.Name] = true
		default:
			others = append(others, fn)
		}
	}
	// A function that comes before its callee is seen to be related in a later pass.
	const laterPasses = 2
	for range laterPasses {
		others = slices.DeleteFunc(others, func(fn *sema.Function) bool {
			found := isRelated(fn)
			related[fn.Name] = related[fn.Name] || found
			return found
		})
	}
	unrelated := map[*sema.Function]bool{}
	for _, fn := range others {
		unrelated[fn] = fn.Private || len(fn.Decl.Range) > longFunction
	}
	return unrelated
}

func soundsLikeOpenCL(name string) bool {
	return strings.Contains(name, "cl_") || strings.Contains(name, "CL_") || strings.Contains(name, "OpenCL")
}

// lowerUnusedTemplates analyses the OpenCL calls of templates that the unit never
// instantiates, with opaque arguments, and of the members that it never calls.
func (r *rootFinder) lowerUnusedTemplates() {
	for _, t := range r.decls.Templates {
		if _, isClass := t.Decl.(*ast.TagDecl); isClass && !t.Instantiated() && r.templateHoldsOpenCL(t) {
			r.budget.Guard(func() { r.classes.ClassOf(r.templates.Instantiate(t, sema.OpaqueArgs(t.Params)).Type) })
		}
	}
	covered := map[*ast.FuncDecl]bool{}
	for _, fn := range r.decls.Functions {
		covered[fn.First] = covered[fn.First] || r.isLowered(fn)
	}
	for _, fn := range r.decls.Functions {
		if !covered[fn.First] && (fn.Instance || fn.Template != nil) {
			covered[fn.First] = true
			r.budget.Guard(func() { r.useUncalled(fn) })
			r.unit.drain()
		}
	}
}

// isLowered reports whether a function, or an instance of a template, is part of the unit.
func (r *rootFinder) isLowered(fn *sema.Function) bool {
	if fn.Template != nil {
		for _, instance := range fn.Template.Instances {
			if r.unit.lowered[instance] != nil {
				return true
			}
		}
	}
	return r.unit.lowered[fn] != nil
}

func (r *rootFinder) useUncalled(fn *sema.Function) {
	r.templates.FindOutsideDefinition(fn)
	if !r.wanted(fn.Decl) || !r.api.holdsOpenCL(fn.Decl.Range) {
		return
	}
	if fn.Template != nil {
		fn = r.templates.OpaqueInstance(fn)
	}
	r.unit.use(fn)
}

func (r *rootFinder) templateHoldsOpenCL(t *sema.Template) bool {
	return r.api.holdsOpenCL(t.Decl.Tokens()) ||
		slices.ContainsFunc(t.Outside, func(m sema.OutsideMember) bool { return r.api.holdsOpenCL(m.Decl.Range) })
}

func (r *rootFinder) wanted(d *ast.FuncDecl) bool { return r.pick == nil || r.pick(d.Span()) }

// inSourceFile reports whether n is written outside any header.
func (r *rootFinder) inSourceFile(n ast.Node) bool {
	file, _, _ := n.First().Place()
	return file == nil || file == r.pre.Files[0] || !isHeader(file.Path)
}

func isHeader(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return strings.HasPrefix(extension, ".h") || slices.Contains([]string{".inl", ".ipp", ".tpp", ".tcc", ".txx", ".cuh", ""}, extension)
}
