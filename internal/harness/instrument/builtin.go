package instrument

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func (r *rewriter) builtin(e *tree.BuiltinCall) string {
	if e.Name == "printf" && r.options.Replay {
		return r.effects(e.Args...) + "0"
	}
	args := r.arguments(e.Args)
	last := len(args) - 1
	switch e.Family {
	case tree.PureOut:
		args[last] = r.checked(r.through(e, last, args[last], writes))
	case tree.Atomic, tree.AtomicLoad, tree.AtomicStore:
		args[0] = r.checked(r.through(e, 0, args[0], atomicMode(e)))
		// The expected value of a compare-and-exchange is read and written through a pointer too.
		if last > 0 && isPointer(e.Args[1]) {
			args[1] = r.checked(r.through(e, 1, args[1], reads|writes))
		}
	case tree.VectorLoad, tree.VectorStore:
		_, _, stride, count := e.Extent()
		a := r.through(e, last, fmt.Sprintf("(%s) + (size_t)(%s) * %d", args[last], args[last-1], stride), reads)
		a.size *= count
		first := ""
		if e.Family == tree.VectorStore {
			value := r.temporary(e.Args[0].Type())
			first, args[0], a.mode, a.hash = value+" = "+args[0]+", ", value, writes, r.hash(value, e.Args[0].Type())
		}
		args[last-1], args[last] = "0", r.checked(a)
		return first + invocation(e.Name, args)
	case tree.Barrier, tree.GroupCall, tree.WaitEvents:
		return r.meeting(e, args)
	case tree.AsyncCopy:
		return r.asyncCopy(e, args)
	case tree.ImageRead, tree.ImageWrite:
		return r.imageAccess(e, args)
	}
	return invocation(e.Name, args)
}

// through describes a built-in function's access to the element that one argument points to.
func (r *rewriter) through(e *tree.BuiltinCall, index int, pointer string, mode int) access {
	t := e.Args[index].Type()
	return access{site: e, pointer: pointer, typ: t, basis: r.facts.provenance(e.Args[index]), size: t.Elem.Size, mode: mode, hash: "0"}
}

func atomicMode(e *tree.BuiltinCall) int {
	switch {
	case e.Family == tree.AtomicLoad:
		return atomic | reads
	case e.Family == tree.AtomicStore, strings.HasSuffix(e.Name, "_xchg"):
		return atomic | writes
	}
	return atomic | reads | writes
}

// meeting rewrites a call that the whole work-group must reach.
func (r *rewriter) meeting(e *tree.BuiltinCall, args []string) string {
	text := r.count(e)
	switch {
	case r.options.Variant != Deep:
	case e.Family == tree.Barrier:
		args[0] = "cllint_pass(cllint, " + args[0] + ")"
	case e.Family == tree.WaitEvents:
		text += "cllint->copy_size = 0, "
	}
	return text + invocation(e.Name, args)
}

// count returns the start of a comma expression that counts a barrier, if this twin is the one to do so.
// That is the dry twin, unless reaching the barrier depends on what other work-items do.
func (r *rewriter) count(e *tree.BuiltinCall) string {
	if r.options.Checks&DivergenceCheck == 0 || !r.facts.varying.marked[e] || r.facts.communicated.marked[e] == (r.options.Variant == Dry) {
		return ""
	}
	r.barriers = append(r.barriers, r.addSite(AccessPoint{Expr: e}))
	return fmt.Sprintf("cllint->passes[%d]++, ", len(r.barriers)-1)
}

// asyncCopy checks both ends of a copy, and copies nothing if either fails.
func (r *rewriter) asyncCopy(e *tree.BuiltinCall, args []string) string {
	r.copies = true
	count, stride := r.temporary(tree.SizeType), r.temporary(tree.SizeType)
	steps := []string{count + " = " + args[2], stride + " = 1"}
	if strings.Contains(e.Name, "strided") {
		steps[1], args[3] = stride+" = "+args[3], stride
	}
	tests := []string{count + " > 0"}
	for i, mode := range []int{writes, reads} {
		a := r.through(e, i, args[i], mode|partly|copying)
		a.extent = fmt.Sprintf("%s * %d", count, a.size)
		if a.typ.Target.Space != tree.Local {
			a.extent = fmt.Sprintf("((%s - 1) * %s + 1) * %d", count, stride, a.size)
		}
		args[i] = r.temporary(a.typ)
		steps, tests = append(steps, args[i]+" = "+a.pointer), append(tests, r.check(a, args[i]))
	}
	args[2] = fmt.Sprintf("%s ? %s : 0", strings.Join(tests, " && "), count)
	return strings.Join(append(steps, invocation(e.Name, args)), ", ")
}
