package sema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Signatures resolves the types of functions, each when it is first needed.
type Signatures struct {
	*types.Universe
	budget    *budget.Budget
	classes   *Classes
	names     *Names
	resolver  *Resolver
	templates *Templates

	lowerBody func(*Function)
}

func (sg *Signatures) patternOf(fn *Function) *Signature {
	if fn.Template.pattern == nil {
		sg.resolver.substitutes(func() {
			fn.Template.pattern = sg.parameters(fn.Decl.Type, sg.templates.patternScope(fn.Template.params, fn.Scope))
		})
	}
	return fn.Template.pattern
}

// EvaluateCall returns the value of a constexpr function that is one return of a constant.
func (sg *Signatures) EvaluateCall(fn *Function, args []Operand) (int64, bool) {
	body, sig := fn.Decl.WholeBody(), sg.SignatureOf(fn)
	if body == nil || len(body.Stmts) != 1 || len(args) != len(sig.Origin) || !sig.Type.Elem.IsInteger() {
		return 0, false
	}
	result, ok := body.Stmts[0].(*ast.Return)
	if !ok || !sg.budget.MayEvaluate() || slices.ContainsFunc(args, func(v Operand) bool { return !v.Known }) {
		return 0, false
	}
	k, known := sg.resolver.Constant(result.X, ParameterScope(fn.Decl.Type, sig, fn.Scope, func(i int) *Entity {
		t := sig.Type.Params[i].NonRef()
		return &Entity{Kind: ConstantEntity, Type: t, Known: t.IsInteger(), Value: t.Wrap(args[i].Value)}
	}))
	return sig.Type.Elem.Wrap(k), known
}

// parameterTypes returns the types that the declaration of parameter i gives: one, or any number for a pack.
func (sg *Signatures) parameterTypes(t ast.Type, i int, s *Scope) []*types.Type {
	pack, expands := t.(*ast.PackType)
	if HasAuto(t) {
		s = s.with(autoName, cmp.Or(sg.names.Lookup(autoParam(i), s), typeArg(sg.Unknown)))
	}
	if !expands {
		return []*types.Type{sg.Decay(sg.resolver.Resolve(t, s))}
	}
	each := sg.names.Expansions(pack.Elem, s)
	if HasAuto(t) {
		each = sg.names.expandNames([]string{autoName}, s)
	}
	list := make([]*types.Type, len(each))
	for j, e := range each {
		list[j] = e.mark(typeArg(sg.Decay(sg.resolver.Resolve(pack.Elem, e.Scope)))).Type
	}
	return list
}

// A Signature is a function type, with what its declaration adds.
type Signature struct {
	Type *types.Type
	// Origin holds the position of each parameter's declaration. Those of a pack share one.
	Origin []int
	Deduce bool // the result is auto, and no return has been seen
	failed bool // it names a member type that does not exist
}

// ParameterKey spells what tells a function from its overloads.
func (sg *Signatures) ParameterKey(fn *Function) string {
	sig := sg.SignatureOf(fn)
	keys := make([]string, len(sig.Type.Params))
	for i, param := range sig.Type.Params {
		keys[i] = param.WithConst(false).Key()
	}
	key := "(" + strings.Join(keys, ",") + ")"
	if fn.Role == Conversion {
		key += sig.Type.Elem.Key()
	}
	if fn.Decl.Type.Const {
		key += " const"
	}
	return key
}

// SignatureOf returns the signature of a function, or the pattern of a template.
func (sg *Signatures) SignatureOf(fn *Function) *Signature {
	if fn.Template != nil {
		return sg.patternOf(fn)
	}
	if fn.Sig == nil {
		sg.budget.Enter()
		valid := sg.resolver.substitutes(func() { fn.Sig = sg.signature(fn.Decl.Type, fn.Scope) })
		fn.Sig.failed = !valid
		sg.budget.Leave()
	}
	return fn.Sig
}

func (sg *Signatures) signature(t *ast.FuncType, s *Scope) *Signature {
	sig := sg.parameters(t, s)
	switch {
	case HasAuto(t.Result):
		sig.Deduce = true
	case isTypeof(t.Result):
		sig.Type.Elem = sg.resolver.Resolve(t.Result, ParameterScope(t, sig, s, func(i int) *Entity {
			return &Entity{Kind: LocalEntity, Type: sig.Type.Params[i], Local: &Local{}}
		}))
	default:
		sig.Type.Elem = sg.resolver.Resolve(t.Result, s)
	}
	return sig
}

func isTypeof(t ast.Type) bool {
	_, ok := t.(*ast.TypeofType)
	return ok
}

// parameters returns a signature whose result is still unknown.
func (sg *Signatures) parameters(t *ast.FuncType, s *Scope) *Signature {
	sig := &Signature{Type: types.FuncOf(sg.Unknown, make([]*types.Type, 0, len(t.Params)), t.Variadic)}
	for i, param := range t.Params {
		for _, each := range sg.parameterTypes(param.Type, i, s) {
			if each.Kind != types.Void {
				sig.Type.Params, sig.Origin = append(sig.Type.Params, each), append(sig.Origin, i)
			}
		}
	}
	return sig
}

// ParameterScope binds the names of parameters to the entities that define makes for them.
func ParameterScope(t *ast.FuncType, sig *Signature, s *Scope, define func(i int) *Entity) *Scope {
	inner, next := s.Child(), 0
	for at, param := range t.Params {
		first := next
		for next < len(sig.Origin) && sig.Origin[next] == at {
			next++
		}
		var e *Entity
		if next == first+1 && !isPack(param.Type) {
			e = define(first)
		} else {
			e = &Entity{Kind: PackEntity}
			for i := first; i < next; i++ {
				e.Pack = append(e.Pack, define(i))
			}
		}
		if param.Name != nil {
			inner.Bind(param.Name.Ident, e)
		}
	}
	return inner
}

// TypeOfFunction returns a function's type. An auto result is found by lowering the body.
func (sg *Signatures) TypeOfFunction(fn *Function) *types.Type {
	sig := sg.SignatureOf(fn)
	if sig.Deduce {
		sg.lowerBody(fn)
	}
	return sig.Type
}

// DefaultArgument returns the default of parameter i, or nil.
func (sg *Signatures) DefaultArgument(fn *Function, i int) ast.Expr {
	if fn.Decl == nil {
		return nil
	}
	at := sg.SignatureOf(fn).Origin[i]
	if params := fn.First.Type.Params; at < len(params) && params[at].Init != nil {
		return params[at].Init
	}
	return fn.Decl.Type.Params[at].Init
}
