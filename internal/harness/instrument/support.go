package instrument

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// ErrOutlasts is why a kernel with variables at program scope can only be replayed.
var ErrOutlasts = errors.New("a variable of its program that outlasts a launch")

// supported says why a kernel, which is the first of the functions, can have no twin.
func supported(funcs []*tree.Func, statics []*tree.Var, options Options) error {
	for _, f := range funcs {
		if err := supportedFunction(f, f == funcs[0]); err != nil {
			return err
		}
	}
	for _, v := range statics {
		// The twin's program would have a copy of its own.
		if v.Space == tree.Global && !v.Const && !options.Replay {
			return fmt.Errorf("it uses '%s', %w", v.Name, ErrOutlasts)
		}
	}
	return nil
}

func supportedFunction(f *tree.Func, entry bool) (err error) {
	switch {
	case f.Body == nil:
		return fmt.Errorf("the body of '%s' was not found", f.Name)
	case f.Broken:
		return fmt.Errorf("'%s' was understood only in part", f.Name)
	case f.Uncertain:
		return fmt.Errorf("the text of '%s' depends on macros that are not known", f.Name)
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

// staticsOf returns the static variables that some functions need, in the order of their declarations.
func staticsOf(funcs []*tree.Func) (statics []*tree.Var) {
	seen := map[*tree.Var]bool{}
	var visit func(tree.Node) bool
	visit = func(n tree.Node) bool {
		if ref, ok := n.(*tree.Ref); ok && ref.Var.Static && !seen[ref.Var] {
			seen[ref.Var], statics = true, append(statics, ref.Var)
			tree.Inspect(ref.Var.Init, visit)
		}
		return true
	}
	for _, f := range funcs {
		if f.Body != nil {
			tree.Inspect(f.Body, visit)
		}
	}
	slices.SortFunc(statics, func(a, b *tree.Var) int { return a.Index - b.Index })
	return statics
}
