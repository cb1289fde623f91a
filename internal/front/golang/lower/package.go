// Package lower turns a type-checked Go package into IR, by way of SSA.
//
// The SSA is built in its naive form, in which each variable has a memory cell.
// That keeps the user's names, and shows where a value is overwritten or dies.
package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/front/golang/cgo"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Result is a lowered package.
type Result struct {
	Unit *ir.Unit
	// Calls are the places of the package's OpenCL calls, and Launches those of them that run a kernel.
	Calls, Launches []source.Span
	Gaps            []finding.Gap
	// ChangedC names the variables of C that the Go code does more with than read.
	ChangedC []string
}

// Options say what a pass does not.
type Options struct {
	Cgo []*cgo.File // the files that cgo has rewritten
	// Partial is true if code was cut out, which may have changed any variable.
	Partial bool
	// Dependency is true if only other packages' calls of this one will be analysed.
	Dependency bool
}

// UsersFiles returns the paths of a package's Go files as the user has them, before cgo.
func UsersFiles(pass *analysis.Pass) []string {
	var paths []string
	for _, file := range pass.Files {
		if path := pass.Fset.Position(file.Name.Pos()).Filename; IsUsersGoFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// A pkg is the state of lowering one package.
type pkg struct {
	Result
	Options
	*syntax
	*layouts
	program *ssa.Program
	built   *ssa.Package

	constants map[constant.Value]ast.Expr // see markConstants
	defined   map[string]bool             // the functions that were, or will be, added
	queue     []*ssa.Function
	flows     map[*ssa.Function]*flow
}

// Package lowers the package of a pass.
func Package(pass *analysis.Pass, options Options) Result {
	p := &pkg{
		Options: options,
		syntax:  newSyntax(pass, options.Cgo),
		layouts: newLayouts(pass.Pkg, pass.TypesSizes),
		defined: map[string]bool{},
		flows:   map[*ssa.Function]*flow{},
	}
	p.Unit = &ir.Unit{Path: cmp.Or(UsersFiles(pass)...), CLVersion: targetVersion(pass.Files)}
	p.buildSSA(pass)
	p.findCalls()
	roots := p.declaredFunctions()
	for _, fn := range roots {
		p.funcName(fn)
	}
	p.addGlobals(roots)
	if p.own.Name() == "main" {
		p.addArguments()
	}
	p.addTextConstants()
	for i := 0; i < len(p.queue); i++ {
		p.addFunction(p.queue[i])
	}
	return p.Result
}

func (p *pkg) buildSSA(pass *analysis.Pass) {
	info := *pass.TypesInfo
	p.markConstants(&info)
	p.instantiateExports(&info)
	p.program = ssa.NewProgram(pass.Fset, ssa.NaiveForm|ssa.InstantiateGenerics)
	for _, imported := range pass.Pkg.Imports() {
		p.program.CreatePackage(imported, nil, nil, true)
	}
	p.built = p.program.CreatePackage(pass.Pkg, pass.Files, &info, false)
	p.built.Build()
}

// declaredFunctions returns the package's initialiser and the functions that the user wrote, in source order.
func (p *pkg) declaredFunctions() []*ssa.Function {
	functions := []*ssa.Function{p.built.Func("init")}
	for _, file := range p.files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || isCgoName(decl.Name.Name) {
				continue
			}
			if object, ok := p.info.Defs[decl.Name].(*types.Func); ok {
				if fn := p.program.FuncValue(object); fn != nil && fn.TypeParams().Len() == 0 {
					functions = append(functions, fn)
				}
			}
		}
	}
	return functions
}

// funcName returns the name by which IR calls a function, and sees to it that the function is lowered.
func (p *pkg) funcName(fn *ssa.Function) string {
	if name, ok := p.bindingFunc(fn); ok {
		return name
	}
	name := fn.String()
	if !p.defined[name] && hasBody(fn) {
		p.defined[name] = true
		p.queue = append(p.queue, fn)
	}
	return name
}

// addFunction turns a fault of our own into a gap, which leaves the function without a body.
func (p *pkg) addFunction(fn *ssa.Function) {
	if err := crash.Catch(func() { p.Unit.Funcs = append(p.Unit.Funcs, p.lowerFunction(fn)) }); err != nil {
		p.Gaps = append(p.Gaps, finding.Gap{Span: p.span(fn.Pos(), fn.Pos()), Cause: finding.Internal, Reason: fmt.Sprintf("%v, in %s", err, fn.Name())})
	}
}

// library returns the name of a function that exists only in IR, and has body write it the first time.
func (p *pkg) library(name, display string, body func(b *builder)) string {
	if !p.defined[name] {
		p.defined[name] = true
		b := p.newBuilder(&ir.Func{Name: name, Display: display, Library: true})
		body(b)
		p.Unit.Funcs = append(p.Unit.Funcs, b.fn)
	}
	return name
}

// findCalls lists the OpenCL calls in the text, whether or not they are lowered.
func (p *pkg) findCalls() {
	for _, call := range p.calls {
		fn, ok := typeutil.Callee(p.info, call).(*types.Func)
		if !ok {
			continue
		}
		api := cmp.Or(binding.APIOf(fn), clapi.Lookup(cFunction(fn.Name())))
		if binding.IsUnknown(fn) {
			reason := fmt.Sprintf("%s was not analysed: this binding is known by a table, which has no such function with this signature", binding.Key(fn))
			p.Gaps = append(p.Gaps, finding.Gap{Span: p.nameSpan(call), Cause: finding.Unmodelled, Reason: reason})
		}
		if api == nil {
			continue
		}
		p.Calls = append(p.Calls, p.nameSpan(call))
		if api.Enqueues && api.Named("kernel") >= 0 {
			p.Launches = append(p.Launches, p.nameSpan(call))
		}
	}
}
