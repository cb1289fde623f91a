package lower

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A callSite is where a call names its callee. The zero site is an implicit call.
type callSite struct {
	name *token.Token
	api  *clapi.Function // what the name stands for, if it is a prefixed call or a wrapper
	// function is the qualified name of the callee, for a call that is not linked by it.
	function string
	// guessed is true if only the name or the type speaks for api.
	guessed bool
	assumed *evidence.Assumption // any other guess about the callee
}

// callSiteOf finds the last name in the callee of a call.
func (m *apiMatcher) callSiteOf(e *ast.Call) callSite {
	for f := e.Func; ; {
		switch inner := f.(type) {
		case *ast.Paren:
			f = inner.X
		case *ast.Unary:
			f = inner.X
		case *ast.Cast:
			f = inner.X
		case *ast.Member:
			f = inner.Name
		case *ast.Name:
			site := callSite{name: nameToken(inner)}
			if api := cmp.Or(m.standsFor(inner.Ident), renamedFrom(site.name)); api != nil && len(api.Params) == len(e.Args) {
				_, declared := m.wrappers[inner.Ident]
				site.api, site.guessed = api, !declared && renamedFrom(site.name) == nil && m.loadedInto(site.name) != api
			}
			return site
		case *ast.Call:
			return callSite{name: inner.Last(), api: lookedUp(inner, len(e.Args))}
		case *ast.Index:
			return callSite{name: inner.Last()}
		default:
			return callSite{}
		}
	}
}

// lookedUp returns the OpenCL function that a call such as dlsym(library, "clFinish") names, if it takes so many arguments.
func lookedUp(lookup *ast.Call, args int) *clapi.Function {
	for _, arg := range lookup.Args {
		if t := arg.First(); t.Kind == token.String {
			if api := clapi.Lookup(strings.Trim(t.Text, `"`)); api != nil && len(api.Params) == args {
				return api
			}
		}
	}
	return nil
}

// renamedFrom returns the OpenCL function that a macro has turned into a name, or nil.
func renamedFrom(name *token.Token) *clapi.Function {
	if name.Flags&token.Renamed == 0 {
		return nil
	}
	return clapi.Lookup(name.File.Text.Bytes[name.Off:name.End])
}

func nameToken(n *ast.Name) *token.Token {
	for i := range n.Range {
		if n.Range[i].Text == n.Ident && (i+1 == len(n.Range) || n.Range[i+1].Kind != token.Scope) {
			return &n.Range[i]
		}
	}
	return n.Last()
}

// standsFor returns the OpenCL call that a name is, ends in or is declared to wrap.
func (m *apiMatcher) standsFor(name string) *clapi.Function {
	if wrapped, ok := m.wrappers[name]; ok {
		return clapi.Lookup(wrapped)
	}
	for {
		at := strings.Index(name, "cl")
		if at < 0 {
			return nil
		}
		if api := clapi.Lookup(name[at:]); api != nil {
			return api
		}
		name = name[at+len("cl"):]
	}
}

// constructorSite returns the name of the class, if the code being lowered starts with it.
func (b *callBuilder) constructorSite() callSite {
	at := 0
	for at+2 < len(b.code.At) && b.code.At[at+1].Kind == token.Scope {
		at += 2
	}
	return callSite{name: b.code.At[at:].First()}
}
