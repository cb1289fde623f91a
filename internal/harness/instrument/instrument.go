// Package instrument rewrites a kernel as a twin: a kernel that does the same, but
// records a bad access and skips it. docs/twins.md says how the variants work together.
package instrument

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Variant is one of the twins of a kernel.
type Variant uint8

// The variants. After the kernel's own arguments, Deep takes a shadow and its plan, and then all take a launch and a log.
const (
	// Light checks what needs no memory of earlier accesses: bounds, flags and alignment.
	Light Variant = iota
	// Deep also looks for races, unset memory and values that are wrong for their use.
	Deep
	// Dry has no effects and no barriers. It only counts the barriers that each work-item would
	// reach, so that divergence shows before a device can hang on it or hide it.
	Dry
)

// Options choose a twin.
type Options struct {
	Variant Variant
	Checks  Checks
	// BuildOptions are those of the kernel's program.
	BuildOptions string
	// Replay is for a launch that no program made: loops have a step limit, and nothing is printed.
	Replay bool
	// Scalars watches for reads of unset private variables that are not arrays, which is slow.
	Scalars bool
	// Rows watches for an index that leaves its own array but not the object around that, as working code may do.
	Rows bool
	// ShortLocal is for a device that addresses local memory with 32 bits, as GPUs do. Checks of that width are much faster.
	ShortLocal bool
	// Group, unless zeroes, is the only work-group size that the twin has to fit.
	Group [3]int64
}

// A Program is a twin's source, and what it takes to read its faults.
type Program struct {
	Source string
	Kernel *tree.Func // the original
	// Memories are its parameters that take memory, each of which has a row in the launch argument.
	Memories []*tree.Var

	options  Options
	sites    []AccessPoint
	values   []ValueCheck
	objects  []*tree.Var // the shared ones come first
	shared   int
	barriers []int                // the sites of those that are counted
	grain    map[tree.Space]int64 // the size of the smallest access
	facts    *facts
}

// An AccessPoint is a place where the kernel touches memory, or a barrier.
type AccessPoint struct {
	Expr        tree.Expr
	Function    string
	Size, Align int64
	Writes      bool
	// Row is the length of the inner array that Expr indexes, if only that is checked here. A fault's Offset is the index then.
	Row int64
}

// A rewriter prints one twin.
type rewriter struct {
	*Program
	printer tree.Printer
	ids     map[*tree.Var]int
	memos   map[*tree.Var]int   // by the variable that an access takes its origin from
	tests   map[tree.Expr][]int // the values that check each operand
	funcs   []*tree.Func
	copies  bool
	spare   map[tree.Space]spare

	function *tree.Func // nil where expressions must stay constant
	locals   []string   // the declarations that the function needs
	labels   map[string]bool
	// written holds the text of the designators that have been dealt with; "" leaves one as it is.
	written map[tree.Expr]string
}

// Kernel makes a twin of a kernel, or says why it cannot.
func Kernel(unit *tree.TranslationUnit, name string, options Options) (*Program, error) {
	kernel := unit.Kernel(name)
	if kernel == nil {
		return nil, fmt.Errorf("the source of '%s' was not understood", name)
	}
	funcs := tree.Reachable(kernel)
	statics := staticsOf(funcs)
	if err := supported(funcs, statics, options); err != nil {
		return nil, err
	}
	r := &rewriter{
		Program: &Program{Kernel: kernel, options: options, grain: map[tree.Space]int64{}, facts: study(funcs)},
		ids:     map[*tree.Var]int{},
		memos:   map[*tree.Var]int{},
		tests:   map[tree.Expr][]int{},
		funcs:   funcs,
		spare:   map[tree.Space]spare{},
		written: map[tree.Expr]string{},
	}
	if slices.ContainsFunc(unit.Records, func(t *tree.Type) bool { return t.Packed }) {
		r.grain[tree.Generic] = 1
	}
	r.listShared(statics)
	if options.Variant == Deep && options.Checks&ValueChecks != 0 {
		r.listValueChecks(funcs)
	}
	used := *unit
	used.Globals = statics
	text := r.print(&used, funcs)
	switch {
	case max(len(r.sites), len(r.values)) >= MostTags || len(r.objects) >= noObject || options.Variant == Deep && len(r.sites) > mostDeepSites:
		return nil, fmt.Errorf("it has too many accesses (%d) or variables (%d)", len(r.sites), len(r.objects))
	case r.spare[tree.Global].size > largestAccess:
		return nil, fmt.Errorf("it copies more than %d KiB at once", largestAccess>>10)
	}
	r.Source = r.prelude() + text
	return r.Program, nil
}

// Barriers returns how many barriers the twin counts.
func (p *Program) Barriers() int { return len(p.barriers) }

// listShared numbers the objects that work-items have in common.
func (r *rewriter) listShared(statics []*tree.Var) {
	for _, v := range r.Kernel.Vars {
		if v.Param && (v.Type.Kind == tree.Pointer || v.Type.Kind == tree.Image) {
			r.Memories = append(r.Memories, v)
			r.id(v)
		} else if v.Space == tree.Local {
			r.id(v)
		}
	}
	for _, v := range statics {
		if isData(v.Type) && v.Type.Size > 0 {
			r.id(v)
		}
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
	// The kernel comes last, since its end needs all the barriers.
	for _, f := range slices.Backward(funcs) {
		r.function, r.locals, r.labels = f, nil, map[string]bool{}
		printed := *f
		if f != r.Kernel {
			printed.Kernel, printed.RequiredGroup = false, [3]int64{}
			heads.WriteString(r.printer.Signature(&printed) + ";\n")
		} else if f.RequiredGroup[0] == 0 {
			printed.RequiredGroup = r.options.Group
		}
		bodies.WriteString(r.printer.Func(&printed))
	}
	return heads.String() + bodies.String()
}

// Each pointer parameter of a helper comes with the object that it points into.
func (r *rewriter) params(f *tree.Func, params []string) []string {
	if f.Kernel {
		if r.options.Variant == Deep {
			params = append(params, "__global ulong *cllint_shadow", "cllint_plan cllint_planned")
		}
		return append(params, "cllint_launch cllint_given", "__global ulong *cllint_log")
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
	out.WriteString("CLLINT_PRIVATE_SPARE;\n" + strings.Join(r.locals, ""))
	if !f.Kernel {
		return out.String() + body + r.lastReturn(f) + r.fallThrough(r.function)
	}
	fmt.Fprintf(&out, `cllint_context cllint_own = {0};
__private cllint_context *cllint = &cllint_own;
#if CLLINT_HAS_LOCAL_SPARE
__local CLLINT_LOCAL_SPARE;
cllint->spare = cllint_local_spare;
#endif
cllint_begin(cllint, cllint_log, %s, %s);
`, given(TagAt), given(SerialAt))
	if r.options.Variant == Deep {
		fmt.Fprintf(&out, "cllint_begin_deep(cllint, cllint_shadow, %s);\n", planned(budgetAt))
	}
	for _, v := range r.objects[:r.shared] {
		if v.Param || v.Static {
			out.WriteString(r.register(v))
		}
	}
	out.WriteString(body + "cllint_done:;\n")
	if r.options.Variant != Dry {
		out.WriteString("cllint_end(cllint);\n")
	}
	for i, site := range r.barriers {
		fmt.Fprintf(&out, "cllint_tally(cllint, %s, %d, %d);\n", given(RoundAt), i, site)
	}
	return out.String()
}

func given(word int) string   { return fmt.Sprintf("cllint_given.words[%d]", word) }
func planned(word int) string { return fmt.Sprintf("cllint_planned.words[%d]", word) }

// register returns the statements that make a shared object known to the checks.
func (r *rewriter) register(v *tree.Var) string {
	id, name, space := r.id(v), r.printer.VarName(v), spaceOf(v)
	flags := spacesOf(space) &^ inUnlisted
	row := LaunchHeader + RowWords*slices.Index(r.Memories, v)
	var object, origin string
	switch {
	case v.Type.Kind == tree.Image:
		object = fmt.Sprintf("cllint_argument(0, 0, %s, %d, 0)", given(row+1), id)
	case v.Param:
		object = fmt.Sprintf("cllint_argument(%s, %s, %s, %d, %d)", r.address(name, space), given(row), given(row+1), id, flags)
		origin = originName(v) + " = "
	default:
		object = fmt.Sprintf("cllint_variable(%s, %d, %d, %d, 0)", r.address("&"+name, space), v.Type.Size, id, flags)
	}
	if at := planHeader + planRowWords*id; r.options.Variant == Deep {
		object = invocation("cllint_attach", []string{object, planned(at), planned(at + 1), planned(at + 2), planned(trackedGroupsAt), planned(groupStrideAt)})
	}
	return fmt.Sprintf("%scllint->objects[%d] = %s;\n", origin, id, object)
}

// temporary declares a variable at the top of the function.
func (r *rewriter) temporary(t *tree.Type) string {
	name := fmt.Sprintf("cllint_%d", len(r.locals))
	r.locals = append(r.locals, r.printer.Declare(t, name)+";\n")
	return name
}
