package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// instantiateExports has SSA build each exported generic function and method of one
// type parameter for each number type. A package that imports this one gets no syntax
// to instantiate, and finds those instances by name.
func (p *pkg) instantiateExports(info *types.Info) {
	if p.own.Name() == "main" {
		return
	}
	info.Uses, info.Instances, info.Selections = maps.Clone(info.Uses), maps.Clone(info.Instances), maps.Clone(info.Selections)
	arguments := []string{"byte"}
	for kind := types.Int; kind <= types.Float64; kind++ {
		arguments = append(arguments, types.Typ[kind].Name())
	}
	for _, name := range p.own.Scope().Names() {
		object := p.own.Scope().Lookup(name)
		generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList })
		if !ok || !object.Exported() || generic.TypeParams().Len() != 1 {
			continue
		}
		for _, argument := range arguments {
			p.mention(info, functionsOf(object, argument))
		}
	}
}

// functionsOf returns the expression for an instance of a generic function, or one for each method of a generic type's.
func functionsOf(generic types.Object, argument string) []ast.Expr {
	instance := func() ast.Expr { return &ast.IndexExpr{X: ast.NewIdent(generic.Name()), Index: ast.NewIdent(argument)} }
	named, isType := generic.Type().(*types.Named)
	if !isType {
		return []ast.Expr{instance()}
	}
	var methods []ast.Expr
	for method := range named.Methods() {
		methods = append(methods, &ast.SelectorExpr{X: &ast.ParenExpr{X: &ast.StarExpr{X: instance()}}, Sel: ast.NewIdent(method.Name())})
	}
	return methods
}

// mention adds "var _ = []any{functions...}" to the package as SSA will see it, if that is valid.
func (p *pkg) mention(info *types.Info, functions []ast.Expr) {
	e := &ast.CompositeLit{Type: &ast.ArrayType{Elt: &ast.InterfaceType{Methods: &ast.FieldList{}}}, Elts: functions}
	added := &types.Info{Types: info.Types, Uses: info.Uses, Instances: info.Instances, Selections: info.Selections}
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

// canBeNilError reports whether a type is error, or another interface or pointer that serves as one.
func canBeNilError(t types.Type) bool {
	_, isPointer := t.Underlying().(*types.Pointer)
	return (isPointer || types.IsInterface(t)) && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}

// isGeneric reports whether the types in a function's syntax may mention type parameters.
func isGeneric(fn *ssa.Function) bool { return len(fn.TypeArgs()) > 0 }
