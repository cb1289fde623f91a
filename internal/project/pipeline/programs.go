package pipeline

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
)

// programs splits units into sets that do not call each other, and so can be analysed at the same time.
func (l *linker) programs(units []*unit) [][]*ir.Unit {
	leader := map[*unit]*unit{}
	find := func(u *unit) *unit {
		for leader[u] != nil {
			u = leader[u]
		}
		return u
	}
	for _, u := range units {
		for callee := range l.callees(u) {
			if a, b := find(u), find(callee); a != b {
				leader[a] = b
			}
		}
	}
	var programs [][]*ir.Unit
	position := map[*unit]int{}
	for _, u := range units {
		i, ok := position[find(u)]
		if !ok {
			i, position[find(u)], programs = len(programs), len(programs), append(programs, nil)
		}
		programs[i] = append(programs[i], u.ir)
	}
	return programs
}

// callees yields the other entry units whose functions u names.
func (l *linker) callees(u *unit) iter.Seq[*unit] {
	return func(yield func(*unit) bool) {
		if len(l.entries) == 1 {
			return
		}
		for _, f := range u.ir.Funcs {
			for instr := range f.Instrs() {
				name := instr.FuncName()
				if name == "" || u.funcs[name] != nil || l.exports[bareName(name)] == nil {
					continue
				}
				if callee := l.nearest(reference{from: u, name: name}, slices.Clone(l.exports[bareName(name)])); callee != nil && !yield(callee) {
					return
				}
			}
		}
	}
}
