package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Site is an expression in a function.
type Site struct {
	Expr tree.Expr
	Func *tree.Func
}

// live returns the expressions that pass a test and that some launch may evaluate.
func (k *Kernel) live(test func(tree.Node) bool) (sites []Site) {
	funcs := []*tree.Func{k.Func}
	for i := 0; i < len(funcs); i++ {
		if funcs[i].Body == nil {
			continue
		}
		hazard.InspectLive(funcs[i].Body, func(n, _ tree.Node) {
			if e, ok := n.(tree.Expr); ok && test(e) {
				sites = append(sites, Site{Expr: e, Func: funcs[i]})
			}
			if call, ok := n.(*tree.Call); ok && !slices.Contains(funcs, call.Func) {
				funcs = append(funcs, call.Func)
			}
		})
	}
	return sites
}

func isPrint(n tree.Node) bool {
	call, ok := n.(*tree.BuiltinCall)
	return ok && call.Name == "printf"
}
