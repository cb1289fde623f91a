package resolve

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/variants"
)

// Programs splits units into sets that neither call each other nor share a kernel, and so can be analysed at the same time.
func (l *Linker) Programs(units []*variants.Unit) []*front.Program {
	leader := map[*variants.Unit]*variants.Unit{}
	find := func(u *variants.Unit) *variants.Unit {
		for leader[u] != nil {
			u = leader[u]
		}
		return u
	}
	join := func(u, other *variants.Unit) {
		if a, b := find(u), find(other); a != b {
			leader[a] = b
		}
	}
	holders := map[string]*variants.Unit{}
	for _, u := range units {
		for callee := range l.callees(u) {
			join(u, callee)
		}
		for instr := range kernelHolders(u.IR) {
			switch {
			case len(units) == 1:
			case instr.Op == ir.GlobalAddr:
				if owner := l.resolve(u.IR, instr.Name, true); owner != nil {
					join(u, owner)
				}
			case u.HasMain: // structs of one name in two programs have nothing to do with each other
			case holders[instr.Name] == nil:
				holders[instr.Name] = u
			default:
				join(u, holders[instr.Name])
			}
		}
	}
	var programs []*front.Program
	position := map[*variants.Unit]int{}
	for _, u := range units {
		i, ok := position[find(u)]
		if !ok {
			i, position[find(u)], programs = len(programs), len(programs), append(programs, &front.Program{Linker: l})
		}
		programs[i].Units = append(programs[i].Units, u.IR)
	}
	return programs
}

// callees yields the other entry units whose functions u names.
func (l *Linker) callees(u *variants.Unit) iter.Seq[*variants.Unit] {
	return func(yield func(*variants.Unit) bool) {
		if len(l.entries) == 1 {
			return
		}
		for _, f := range u.IR.Funcs {
			for instr := range f.Instrs() {
				name := instr.FuncName()
				if name == "" || u.Funcs[name] != nil || l.exports[index.BareName(name)] == nil {
					continue
				}
				if callee := l.nearest(reference{from: u, name: name}, slices.Clone(l.exports[index.BareName(name)])); callee != nil && !yield(callee) {
					return
				}
			}
		}
	}
}

// kernelHolders yields the uses of globals and members that a kernel or a program is loaded from or stored in.
func kernelHolders(unit *ir.Unit) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		addresses := map[ir.Reg]*ir.Instr{}
		for _, f := range unit.Funcs {
			if clear(addresses); f.Library {
				continue
			}
			for instr := range f.Instrs() {
				switch {
				case instr.Op == ir.Add && instr.Name == ir.ElementPart:
					addresses[instr.Dst] = addresses[instr.A.Reg]
				case instr.Op == ir.GlobalAddr, instr.Op == ir.Add && instr.Name != "":
					addresses[instr.Dst] = instr
				case instr.Op == ir.Load || instr.Op == ir.Store:
					if holder := addresses[instr.A.Reg]; holder != nil && isProgramCode(instr.Type) && !yield(holder) {
						return
					}
				case instr.Op == ir.Invoke:
					for _, arg := range instr.Call.Args {
						if holder := addresses[arg.Value.Reg]; holder != nil && isProgramCode(arg.Type) && !yield(holder) {
							return
						}
					}
				}
			}
		}
	}
}

func isProgramCode(t *ir.Type) bool {
	handle := t.WrappedHandle()
	return handle == "cl_kernel" || handle == "cl_program"
}
