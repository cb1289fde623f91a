package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A signature is a function type, with what its declaration adds.
type signature struct {
	typ *types.Type
	// origin holds the position of each parameter's declaration. Those of a pack share one.
	origin []int
	deduce bool // the result is auto, and no return has been seen
	failed bool // it names a member type that does not exist
}

// parameterKey spells what tells a function from its overloads.
func (u *unit) parameterKey(fn *function) string {
	sig := u.signatureOf(fn)
	keys := make([]string, len(sig.typ.Params))
	for i, param := range sig.typ.Params {
		keys[i] = param.WithConst(false).Key()
	}
	key := "(" + strings.Join(keys, ",") + ")"
	if fn.role == conversion {
		key += sig.typ.Elem.Key()
	}
	if fn.decl.Type.Const {
		key += " const"
	}
	return key
}

func (u *unit) signatureOf(fn *function) *signature {
	if fn.template != nil {
		return u.patternOf(fn)
	}
	if fn.sig == nil {
		u.enter()
		valid := u.substitutes(func() { fn.sig = u.signature(fn.decl.Type, fn.scope) })
		fn.sig.failed = !valid
		u.leave()
	}
	return fn.sig
}

func (u *unit) signature(t *ast.FuncType, s *scope) *signature {
	sig := u.parameters(t, s)
	switch {
	case hasAuto(t.Result):
		sig.deduce = true
	case isTypeof(t.Result):
		sig.typ.Elem = u.resolve(t.Result, parameterScope(t, sig, s, func(i int) *entity {
			return &entity{kind: localEntity, typ: sig.typ.Params[i], local: &local{}}
		}))
	default:
		sig.typ.Elem = u.resolve(t.Result, s)
	}
	return sig
}

func isTypeof(t ast.Type) bool {
	_, ok := t.(*ast.TypeofType)
	return ok
}

// parameters returns a signature whose result is still unknown.
func (u *unit) parameters(t *ast.FuncType, s *scope) *signature {
	sig := &signature{typ: types.FuncOf(u.Unknown, make([]*types.Type, 0, len(t.Params)), t.Variadic)}
	for i, param := range t.Params {
		for _, each := range u.parameterTypes(param.Type, i, s) {
			if each.Kind != types.Void {
				sig.typ.Params, sig.origin = append(sig.typ.Params, each), append(sig.origin, i)
			}
		}
	}
	return sig
}

// parameterScope binds the names of parameters to the entities that define makes for them.
func parameterScope(t *ast.FuncType, sig *signature, s *scope, define func(i int) *entity) *scope {
	inner, next := s.child(), 0
	for at, param := range t.Params {
		first := next
		for next < len(sig.origin) && sig.origin[next] == at {
			next++
		}
		var e *entity
		if next == first+1 && !isPack(param.Type) {
			e = define(first)
		} else {
			e = &entity{kind: packEntity}
			for i := first; i < next; i++ {
				e.pack = append(e.pack, define(i))
			}
		}
		if param.Name != nil {
			inner.bind(param.Name.Ident, e)
		}
	}
	return inner
}

// typeOfFunction returns a function's type. An auto result is found by lowering the body.
func (u *unit) typeOfFunction(fn *function) *types.Type {
	sig := u.signatureOf(fn)
	if sig.deduce {
		u.lowerFunction(fn)
	}
	return sig.typ
}

// defaultArgument returns the default of parameter i, or nil.
func (u *unit) defaultArgument(fn *function, i int) ast.Expr {
	if fn.decl == nil {
		return nil
	}
	at := u.signatureOf(fn).origin[i]
	if params := fn.first.Type.Params; at < len(params) && params[at].Init != nil {
		return params[at].Init
	}
	return fn.decl.Type.Params[at].Init
}
