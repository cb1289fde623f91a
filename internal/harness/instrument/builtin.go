package instrument

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func (r *rewriter) builtin(e *tree.BuiltinCall) string {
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
		if e.Family == tree.VectorStore {
			a.mode = writes
		}
		args[last-1], args[last] = "0", r.checked(a)
	case tree.Barrier, tree.GroupCall, tree.WaitEvents:
		return r.meeting(e, args)
	case tree.AsyncCopy:
		return r.asyncCopy(e, args)
	case tree.ImageWrite:
		return r.imageWrite(e, args)
	case tree.Harmless:
		return r.silenced(e, args)
	}
	return invocation(e.Name, args)
}

// through describes a built-in function's access to the element that one argument points to.
func (r *rewriter) through(e *tree.BuiltinCall, index int, pointer string, mode int) access {
	t := e.Args[index].Type()
	return access{site: e, pointer: pointer, typ: t, origin: r.origin(e.Args[index]), size: t.Elem.Size, mode: mode, hash: "0"}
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
	index := len(r.barriers)
	r.barriers = append(r.barriers, barrier{call: e, function: r.function.Name})
	count, standIn := fmt.Sprintf("cllint->barriers[%d]++", index), "(void)0"
	switch e.Family {
	case tree.Barrier:
		count = fmt.Sprintf("cllint_pass(cllint, %d, %s)", index, args[0])
	case tree.WaitEvents:
		count += ", cllint->copy_size = 0"
	default:
		standIn = "(" + r.printer.Declare(e.T, "") + ")(" + args[0] + ")"
	}
	if r.options.Counting {
		return count + ", " + standIn
	}
	return count + ", " + invocation(e.Name, args)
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
	args[2] = fmt.Sprintf("%s && %t ? %s : 0", strings.Join(tests, " && "), !r.options.Counting, count)
	return strings.Join(append(steps, invocation(e.Name, args)), ", ")
}

// imageWrite skips a write outside a two-dimensional image, which drivers need not survive.
func (r *rewriter) imageWrite(e *tree.BuiltinCall, args []string) string {
	image, isVariable := e.Args[0].(*tree.Ref)
	if !isVariable || image.T.Name != "image2d_t" {
		return invocation(e.Name, args)
	}
	at := r.temporary(e.Args[1].Type())
	coordinate := args[1]
	args[1] = at
	report := reportOutside(r.addSite(AccessPoint{Expr: e, Writes: true}), r.id(image.Var), "0")
	return fmt.Sprintf("%[1]s = %[2]s, all(%[1]s >= 0 && %[1]s < get_image_dim(%[3]s)) ? %[4]s : %[5]s",
		at, coordinate, args[0], invocation(e.Name, args), report)
}

// silenced keeps the effects of a printf's arguments and drops its output.
func (r *rewriter) silenced(e *tree.BuiltinCall, args []string) string {
	text := ""
	for _, arg := range args {
		text += "(void)(" + arg + "), "
	}
	return text + "(" + r.printer.Declare(e.T, "") + ")0"
}
