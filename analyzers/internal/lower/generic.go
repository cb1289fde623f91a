package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/ir"
)

// instantiateExports has SSA build each exported generic function of one type
// parameter for each number type. A package that imports this one gets no syntax
// to instantiate, and finds those instances by name.
func (p *pkg) instantiateExports(info *types.Info) {
	if p.own.Name() == "main" {
		return
	}
	info.Uses, info.Instances = maps.Clone(info.Uses), maps.Clone(info.Instances)
	for _, name := range p.own.Scope().Names() {
		fn, ok := p.own.Scope().Lookup(name).(*types.Func)
		if !ok || !fn.Exported() || fn.Signature().TypeParams().Len() != 1 {
			continue
		}
		for kind := types.Int; kind <= types.Float64; kind++ {
			p.instantiate(info, fn, types.Typ[kind].Name())
		}
		p.instantiate(info, fn, "byte")
	}
}

// instantiate adds "var _ = []any{fn[argument]}" to the package as SSA will see it, if that is valid.
func (p *pkg) instantiate(info *types.Info, fn *types.Func, argument string) {
	instance := &ast.IndexExpr{X: ast.NewIdent(fn.Name()), Index: ast.NewIdent(argument)}
	e := &ast.CompositeLit{Type: &ast.ArrayType{Elt: &ast.InterfaceType{Methods: &ast.FieldList{}}}, Elts: []ast.Expr{instance}}
	added := &types.Info{Types: info.Types, Uses: info.Uses, Instances: info.Instances}
	if types.CheckExpr(p.fset, p.own, token.NoPos, e, added) == nil {
		holder := types.NewVar(token.NoPos, p.own, "_", info.Types[e].Type)
		info.InitOrder = append(slices.Clip(info.InitOrder), &types.Initializer{Lhs: []*types.Var{holder}, Rhs: e})
	}
}

// callMust lowers a call of another package's func[T](T, error) T, whatever its name and its type argument.
func (f *function) callMust(site *callSite, callee *ssa.Function) (words, bool) {
	signature := site.common.Signature()
	params, results := signature.Params(), signature.Results()
	if callee.Origin() == nil || signature.Recv() != nil || params.Len() != 2 || results.Len() != 1 ||
		!isError(params.At(1).Type()) || !types.Identical(params.At(0).Type(), results.At(0).Type()) {
		return nil, false
	}
	err := f.get(site.common.Args[1])
	f.when(err[0], func() { f.emit(ir.Instr{Op: ir.Abort}) }, nil)
	return f.get(site.common.Args[0]), true
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// isGeneric reports whether the types in a function's syntax may mention type parameters.
func isGeneric(fn *ssa.Function) bool { return len(fn.TypeArgs()) > 0 }
