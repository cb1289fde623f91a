package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/cfront/token"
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
	return fn.template == nil && !fn.instance && fn.decl.Body != nil && u.wanted(fn.decl) && (u.inSourceFile(fn.decl) || u.holdsOpenCL(fn.decl.Range))
}

// remoteFunctions returns the functions of a large unit that are not worth offering to others.
func (u *unit) remoteFunctions() map[*function]bool {
	if len(u.pre.Tokens) <= largeUnit || u.opts.Root != nil {
		return nil
	}
	remote, near := map[*function]bool{}, map[string]bool{}
	leadsToOpenCL := func(t token.Token) bool {
		return t.Kind == token.Ident && (near[t.Text] || strings.Contains(t.Text, "cl_") || strings.Contains(t.Text, "CL_") || strings.Contains(t.Text, "OpenCL"))
	}
	// A function that comes before its callee is seen to be near in a later pass.
	const passes = 3
	for pass := range passes {
		for _, fn := range u.functions {
			if pass > 0 && !remote[fn] || pass == 0 && !u.isOffered(fn) {
				continue
			}
			tokens := fn.decl.Range
			if fn.isMain() || slices.ContainsFunc(tokens, leadsToOpenCL) || pass == 0 && u.holdsOpenCL(tokens) {
				near[fn.name], remote[fn] = true, false
			} else {
				remote[fn] = true
			}
		}
	}
	maps.DeleteFunc(remote, func(fn *function, _ bool) bool { return !fn.private && len(fn.decl.Range) <= longFunction })
	return remote
}
