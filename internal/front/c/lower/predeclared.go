package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// builtin returns a type or function of OpenCL, the C library or the engine, or nil.
func (u *unit) builtin(name string) *entity {
	e, seen := u.builtins[name]
	if seen {
		return e
	}
	if t := u.Lookup(name); t != nil {
		e = typeArg(t)
	} else if fn := u.builtinFunction(name); fn != nil {
		e = &entity{kind: functionEntity, funcs: []*function{fn}}
	}
	u.builtins[name] = e
	return e
}

func (u *unit) builtinFunction(name string) *function {
	if api := clapi.Lookup(name); api != nil {
		return &function{name: name, link: name, scope: u.root, api: api, sig: &signature{typ: u.apiType(api)}}
	}
	link := strings.TrimPrefix(name, "__builtin_")
	prototype := libcPrototype(link)
	if prototype == "" {
		return nil
	}
	fn := &function{name: name, link: link, scope: u.root, sig: &signature{typ: u.libcType(prototype)}}
	if prototype[0] == '!' {
		fn.specs = ast.Noreturn
	}
	return fn
}

func (u *unit) apiType(api *clapi.Function) *types.Type {
	params := make([]*types.Type, len(api.Params))
	for i, param := range api.Params {
		params[i] = u.API(param.Type)
	}
	return types.FuncOf(u.API(api.Result), params, false)
}

// predefined lowers a name that has no declaration.
func (b *builder) predefined(n *ast.Name) value {
	switch n.Ident {
	case "true", "false":
		return b.boolean(n.Ident == "true")
	case "nullptr", "__null", "NULL":
		return number(0, b.Null)
	case "this":
		if b.self.typ != nil {
			return b.addressOf(b.implicitObject(nil))
		}
	case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__":
		return b.text(&source.Text{Bytes: b.out.Display})
	case library.ThreadsCooperateName:
		return b.boolean(b.threadsCooperate())
	case "stdin", "stdout", "stderr":
		return b.unknown(b.PointerTo(types.NewOpaque("FILE").WithConst(true)))
	}
	if c := clapi.LookupConstant(n.Ident); c != nil {
		if c.Real != 0 {
			return b.real(c.Real, b.realConstantType(c.Name))
		}
		v := number(c.Value, b.typeOfNumber(c.Value))
		if c.Name == "CL_ULONG_MAX" {
			v.typ = b.Lookup("cl_ulong")
		}
		v.op = b.compute(ir.Instr{Op: ir.Move, A: v.op, Name: c.Name})
		return v
	}
	if k, ok := libcConstant(n.Ident); ok {
		return number(k, b.Int)
	}
	return b.undeclared(n.String())
}

// realConstantType returns the type of one of OpenCL's floating-point constants.
func (u *unit) realConstantType(name string) *types.Type {
	if strings.HasPrefix(name, "CL_DBL_") || name == "CL_HUGE_VAL" || strings.HasPrefix(name, "CL_M_") && !strings.HasSuffix(name, "_F") {
		return u.Double
	}
	return u.Float
}
