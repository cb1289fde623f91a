package golang

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// An effect is the most that a function may do with OpenCL.
type effect uint8

const (
	nothing effect = iota
	calls
	launches
)

// ownEffect leaves out what the function's callees do.
func ownEffect(f *ir.Func) effect {
	most := nothing
	for call := range f.Calls() {
		if api := clapi.Lookup(call.Func); api != nil && api.Enqueues && api.Named("kernel") >= 0 {
			return launches
		} else if api != nil || call.API != "" {
			most = calls
		}
	}
	return most
}

// A walk finds the effect of a function through all that it calls or, with addresses, also mentions.
type walk struct {
	linker    ir.Linker
	addresses bool
	known     map[*ir.Func]effect
}

func (w *walk) from(unit *ir.Unit, f *ir.Func) effect {
	if _, ok := w.known[f]; !ok {
		w.known[f] = w.visit(unit, f, map[*ir.Func]bool{})
	}
	return w.known[f]
}

func (w *walk) visit(unit *ir.Unit, f *ir.Func, visited map[*ir.Func]bool) effect {
	if visited[f] {
		return nothing
	}
	visited[f] = true
	most := ownEffect(f)
	for instr := range f.Instrs() {
		// The function that stands for a type only hands out its methods.
		if name := instr.FuncName(); instr.Op == ir.Invoke || w.addresses && name != "" && !strings.HasPrefix(name, "type ") {
			if home, callee := w.linker.Func(unit, name); callee != nil {
				most = max(most, w.visit(home, callee, visited))
			}
		}
	}
	return most
}

// countDependencyCalls takes each call of a dependency's function that leads to OpenCL for an OpenCL call.
func countDependencyCalls(program *front.Program, imported []*Package) {
	called := &walk{linker: program.Linker, known: map[*ir.Func]effect{}}
	mentioned := &walk{linker: program.Linker, addresses: true, known: map[*ir.Func]effect{}}
	bindings := slices.DeleteFunc(slices.Clone(imported), func(p *Package) bool { return !p.Dependency || !p.CallsOpenCL() })
	for _, unit := range program.Units {
		for _, f := range unit.Funcs {
			for call := range f.Calls() {
				if !call.NameSpan.IsValid() || slices.Contains(program.Calls, call.NameSpan) {
					continue
				}
				switch home, callee := program.Linker.Func(unit, call.Func); {
				case callee == nil && isInstanceFrom(bindings, call.Func):
					program.Gaps = append(program.Gaps, finding.Gap{
						Span: call.NameSpan, Cause: finding.Unmodelled, Reason: "this call of a binding was not analysed: generic code is followed only for one type argument that is a number type",
					})
				case callee == nil || !callee.Dependency || mentioned.from(home, callee) == nothing:
				default:
					program.Calls = append(program.Calls, call.NameSpan)
					if mentioned.from(home, callee) == launches {
						program.Launches = append(program.Launches, call.NameSpan)
					}
					if called.from(home, callee) == nothing {
						program.Indirect = append(program.Indirect, call.NameSpan)
					}
				}
			}
		}
	}
}

// isInstanceFrom reports whether a name is that of an instance of a generic function or method of one of the packages.
func isInstanceFrom(packages []*Package, name string) bool {
	generic, _, isInstance := strings.Cut(strings.TrimLeft(name, "(*"), "[")
	return isInstance && slices.ContainsFunc(packages, func(p *Package) bool { return strings.HasPrefix(generic, p.Path+".") })
}
