package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
)

// callFlag makes numeric flags inputs, and takes the default of one that names a kernel file.
func (f *function) callFlag(site *callSite, name string) (words, bool) {
	args := site.common.Args
	kind, inPlace := strings.CutSuffix(name, "Var")
	var v words
	switch kind {
	case "Parse":
		return nil, true
	case "Int", "Int64", "Uint", "Uint64":
		v = words{f.call1(ir.Input)}
	case "String":
		if fallback := args[len(args)-2]; f.namesKernelFile(fallback) {
			v = f.get(fallback)
		}
	}
	if v == nil {
		return nil, false
	}
	t := args[len(args)-2].Type()
	if inPlace {
		f.store(f.get(args[0])[0], v, t, "")
		return nil, true
	}
	cell := f.alloc(ir.K(f.typeOf(t).Size), f.typeOf(t), "")
	flagName, _ := f.constantText(args[0])
	f.store(cell, v, t, flagName.Bytes)
	return words{cell}, true
}
