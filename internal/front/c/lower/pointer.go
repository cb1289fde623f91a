package lower

import (
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// heldBy returns the OpenCL function that a pointer of type t holds, or nil. It goes by what
// the pointer is loaded from, or else by a type that only one of the functions has.
func (b *builder) heldBy(t *types.Type, name *token.Token, args int) *clapi.Function {
	// Calls of the project's own clFinish go to OpenCL's, so its body is never part of a program.
	if b.out.Library || b.fn != nil && b.fn.owner == nil && clapi.Lookup(b.fn.name) != nil {
		return nil
	}
	if t.Kind == types.Pointer {
		t = t.Elem
	}
	if api := b.loadedInto(name); api != nil && len(api.Params) == args && (t.Kind != types.Func || b.fits(t, api, false)) {
		return api
	}
	// With fewer parameters, a callback of the program's own could have the same type.
	const telling = 3
	if t.Kind != types.Func || args < telling || len(t.Params) != args {
		return nil
	}
	var found *clapi.Function
	for i := range clapi.Functions() {
		if api := &clapi.Functions()[i]; b.fits(t, api, true) {
			if found != nil {
				return nil
			}
			found = api
		}
	}
	return found
}

func (u *unit) loadedInto(name *token.Token) *clapi.Function {
	if name == nil || u.opts.Pointers == nil {
		return nil
	}
	return u.opts.Pointers(name.Text, name.Span())
}

// fits reports whether a function type could be that of an OpenCL function. Unless it must be
// exact, it may have pointers for handles, as loaders do that go without OpenCL's headers.
func (u *unit) fits(t *types.Type, api *clapi.Function, exact bool) bool {
	if len(t.Params) != len(api.Params) {
		return false
	}
	handles := 0
	for i, param := range t.Params {
		want := u.API(api.Params[i].Type)
		switch {
		case exact && api.Params[i].Role == clapi.Callback:
		case exact && !types.Same(param, want), param.Kind == types.Handle && want.Kind == types.Handle && param.Base != want.Base:
			return false
		case !isOpaque(param) && param.IsNumber() != want.IsNumber():
			return false
		case want.Kind == types.Handle:
			handles++
		}
	}
	return !exact || handles > 0 && types.Same(t.Elem, u.API(api.Result))
}
