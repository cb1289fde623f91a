package sema

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Builtins are the types and functions that need no declaration.
type Builtins struct {
	*types.Universe

	root   *Scope
	byName map[string]*Entity
}

// Builtin returns a type or function of OpenCL, the C library or the engine, or nil.
func (bs *Builtins) Builtin(name string) *Entity {
	e, seen := bs.byName[name]
	if seen {
		return e
	}
	if t := bs.Lookup(name); t != nil {
		e = typeArg(t)
	} else if fn := bs.builtinFunction(name); fn != nil {
		e = &Entity{Kind: FunctionEntity, Funcs: []*Function{fn}}
	}
	bs.byName[name] = e
	return e
}

func (bs *Builtins) builtinFunction(name string) *Function {
	if api := clapi.Lookup(name); api != nil {
		return &Function{Name: name, link: name, Scope: bs.root, API: api, Sig: &Signature{Type: bs.APIType(api)}}
	}
	link := strings.TrimPrefix(name, "__builtin_")
	prototype := libcPrototype(link)
	if prototype == "" {
		return nil
	}
	fn := &Function{Name: name, link: link, Scope: bs.root, Sig: &Signature{Type: bs.libcType(prototype)}}
	if prototype[0] == '!' {
		fn.Specs = ast.Noreturn
	}
	return fn
}

// APIType returns the type of an OpenCL function.
func (bs *Builtins) APIType(api *clapi.Function) *types.Type {
	params := make([]*types.Type, len(api.Params))
	for i, param := range api.Params {
		params[i] = bs.API(param.Type)
	}
	return types.FuncOf(bs.API(api.Result), params, false)
}
