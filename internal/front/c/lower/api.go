package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// An apiMatcher tells which OpenCL function a name or a pointer stands for.
type apiMatcher struct {
	*types.Universe

	wrappers map[string]string
	pointers func(name string, at source.Span) *clapi.Function
}

func (m *apiMatcher) loadedInto(name *token.Token) *clapi.Function {
	if name == nil || m.pointers == nil {
		return nil
	}
	return m.pointers(name.Text, name.Span())
}

// fits reports whether a function type could be that of an OpenCL function. Unless it must be
// exact, it may have pointers for handles, as loaders do that go without OpenCL's headers.
func (m *apiMatcher) fits(t *types.Type, api *clapi.Function, exact bool) bool {
	if len(t.Params) != len(api.Params) {
		return false
	}
	handles := 0
	for i, param := range t.Params {
		want := m.API(api.Params[i].Type)
		switch {
		case exact && api.Params[i].Role == clapi.Callback:
		case exact && !types.Same(param, want), param.Kind == types.Handle && want.Kind == types.Handle && param.Base != want.Base:
			return false
		case !sema.IsOpaque(param) && param.IsNumber() != want.IsNumber():
			return false
		case want.Kind == types.Handle:
			handles++
		}
	}
	return !exact || handles > 0 && types.Same(t.Elem, m.API(api.Result))
}

// holdsOpenCL reports whether tokens mention an OpenCL call or the C++ bindings.
func (m *apiMatcher) holdsOpenCL(tokens token.Range) bool {
	for i := range tokens {
		t, name := &tokens[i], tokens[i].Text
		if t.Kind != token.Ident {
			continue
		}
		if m.standsFor(name) != nil || renamedFrom(t) != nil || tokens[i+1:].First().Kind == token.LParen && m.loadedInto(t) != nil ||
			m.CPP && (name == "cl" || name == "setArg" || strings.HasPrefix(name, "enqueue")) {
			return true
		}
	}
	return false
}
