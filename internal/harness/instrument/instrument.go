// Package instrument rewrites a kernel so that running it shows its faults. The
// new kernel records a bad access and skips it, and its loops have a step limit.
package instrument

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

//go:embed checks.cl
var checks string

// Options choose a variant of the instrumented kernel.
type Options struct {
	// Counting turns barriers into counters, so that divergence shows and cannot hang.
	// Nothing else that such a kernel records can be trusted.
	Counting bool
	// Scalars watches for reads of unset private variables that are not arrays, which is slow.
	Scalars bool
	// Rows watches for an index that leaves its own array but not the object around that, as working code may do.
	Rows bool
}

// A Program is an instrumented kernel. It takes one more argument, the state.
type Program struct {
	Source, BuildOptions string
	Kernel               *tree.Func // the original

	options  Options
	sites    []AccessPoint
	objects  []*tree.Var // the shared ones come first
	shared   int
	barriers []barrier
	spare    int64                // the size of the largest access
	grain    map[tree.Space]int64 // the size of the smallest
	facts    *facts
}

// An AccessPoint is a place where the kernel touches memory.
type AccessPoint struct {
	Expr     tree.Expr
	Function string
	Size     int64
	Writes   bool
	// Row is the length of the inner array that Expr indexes, if only that is checked here. A fault's Offset is the index then.
	Row int64
}

type barrier struct {
	call     *tree.BuiltinCall
	function string
}

// A rewriter prints one instrumented kernel.
type rewriter struct {
	*Program
	printer tree.Printer
	ids     map[*tree.Var]int
	copies  bool

	function *tree.Func // nil where expressions must stay constant
	locals   []string   // the declarations that the function needs
	labels   map[string]bool
	// written holds the text of the designators that have been dealt with; "" leaves one as it is.
	written map[tree.Expr]string
}

// Kernel instruments a kernel, or says why it cannot.
func Kernel(unit *tree.TranslationUnit, name string, options Options) (*Program, error) {
	kernel := unit.Kernel(name)
	if kernel == nil {
		return nil, fmt.Errorf("the source of kernel '%s' was not understood", name)
	}
	funcs := tree.Reachable(kernel)
	for _, f := range funcs {
		if err := supported(f, f == kernel); err != nil {
			return nil, err
		}
	}
	r := &rewriter{
		Program: &Program{Kernel: kernel, options: options, grain: map[tree.Space]int64{}, facts: study(funcs)},
		ids:     map[*tree.Var]int{},
		written: map[tree.Expr]string{},
	}
	if slices.ContainsFunc(unit.Records, func(t *tree.Type) bool { return t.Packed }) {
		r.grain[tree.Generic] = 1
	}
	if unit.Version != 0 {
		r.BuildOptions = fmt.Sprintf("-cl-std=CL%d.%d", unit.Version/100, unit.Version/10%10)
	}
	r.listShared(funcs)
	text := r.print(unit, funcs)
	if len(r.sites) > maxSites || len(r.objects) >= noObject {
		return nil, fmt.Errorf("kernel '%s' has more than %d accesses or variables", name, maxSites)
	}
	r.Source = r.constants() + checks + text
	return r.Program, nil
}

func supported(f *tree.Func, entry bool) (err error) {
	switch {
	case f.Body == nil:
		return fmt.Errorf("the body of '%s' was not found", f.Name)
	case f.Broken:
		return fmt.Errorf("'%s' was understood only in part", f.Name)
	case f.Uncertain:
		return fmt.Errorf("the text of '%s' depends on macros that only the driver or the host knows", f.Name)
	case !entry && slices.ContainsFunc(f.Vars, func(v *tree.Var) bool { return v.Space == tree.Local }):
		return fmt.Errorf("'%s' has local variables and is called by another kernel", f.Name)
	}
	tree.Inspect(f.Body, func(n tree.Node) bool {
		if call, ok := n.(*tree.BuiltinCall); ok && call.Family == tree.Other && slices.ContainsFunc(call.Args, isPointer) {
			err = fmt.Errorf("the accesses of %s cannot be checked", call.Name)
		}
		return err == nil
	})
	return err
}

func isPointer(e tree.Expr) bool { return e.Type().Kind == tree.Pointer }

// listShared numbers the objects that work-items have in common.
func (r *rewriter) listShared(funcs []*tree.Func) {
	for _, v := range r.Kernel.Vars {
		if v.Param && v.Type.Kind == tree.Pointer || v.Space == tree.Local {
			r.id(v)
		}
	}
	for _, f := range funcs {
		tree.Inspect(f.Body, func(n tree.Node) bool {
			if ref, ok := n.(*tree.Ref); ok && ref.Var.Static && isData(ref.Var.Type) && ref.Var.Type.Size > 0 {
				r.id(ref.Var)
			}
			return true
		})
	}
	r.shared = len(r.objects)
}

func (r *rewriter) id(v *tree.Var) int {
	id, ok := r.ids[v]
	if !ok {
		id = len(r.objects)
		r.ids[v], r.objects = id, append(r.objects, v)
	}
	return id
}

func (r *rewriter) print(unit *tree.TranslationUnit, funcs []*tree.Func) string {
	r.printer = tree.Printer{OnExpr: r.expr, OnStmt: r.stmt, OnParams: r.params, OnBody: r.body}
	var heads, bodies strings.Builder
	heads.WriteString(r.printer.Declarations(unit))
	for _, f := range funcs {
		r.function, r.locals, r.labels = f, nil, map[string]bool{}
		printed := *f
		if f != r.Kernel {
			printed.Kernel, printed.RequiredGroup = false, [3]int64{}
			heads.WriteString(r.printer.Signature(&printed) + ";\n")
		}
		bodies.WriteString(r.printer.Func(&printed))
	}
	return heads.String() + bodies.String()
}

// Each pointer parameter of a helper comes with the object that it points into.
func (r *rewriter) params(f *tree.Func, params []string) []string {
	if f.Kernel {
		return append(params, "__global ulong *cllint_state")
	}
	for _, v := range f.Params {
		if v.Type.Kind == tree.Pointer {
			params = append(params, "cllint_object "+originName(v))
		}
	}
	return append(params, "__private cllint_context *cllint")
}

func (r *rewriter) body(f *tree.Func, body string) string {
	var out strings.Builder
	for _, v := range f.Vars {
		if v.Type.Kind == tree.Pointer && (f.Kernel || !v.Param) {
			fmt.Fprintf(&out, "cllint_object %s = cllint_unknown;\n", originName(v))
		}
	}
	out.WriteString("ulong16 cllint_private_spare[CLLINT_SPARE];\n" + strings.Join(r.locals, ""))
	if !f.Kernel {
		return out.String() + body
	}
	out.WriteString(`__local ulong16 cllint_local_spare[CLLINT_SPARE];
cllint_context cllint_own = {0};
__private cllint_context *cllint = &cllint_own;
cllint_begin(cllint, cllint_state, cllint_local_spare);
`)
	for id, v := range r.objects[:r.shared] {
		if v.Param || v.Static {
			out.WriteString(r.register(id, v))
		}
	}
	return out.String() + body + "cllint_done:\ncllint_end(cllint);\n"
}

// register returns the statements that make a shared object known to the checks.
func (r *rewriter) register(id int, v *tree.Var) string {
	const layout = "cllint->objects[%[1]d] = cllint_shared(cllint, %[2]s, %[1]d);\n"
	if v.Param {
		return fmt.Sprintf(layout+"%[3]s = cllint->objects[%[1]d];\n", id, r.address(r.printer.VarName(v), v.Type.Target.Space), originName(v))
	}
	return fmt.Sprintf(layout, id, r.address("&"+r.printer.VarName(v), v.Space))
}

// temporary declares a variable at the top of the function.
func (r *rewriter) temporary(t *tree.Type) string {
	name := fmt.Sprintf("cllint_%d", len(r.locals))
	r.locals = append(r.locals, r.printer.Declare(t, name)+";\n")
	return name
}
