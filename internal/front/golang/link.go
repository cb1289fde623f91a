package golang

import (
	"slices"

	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/host/ir"
)

// Link makes a program of the packages to be checked and those that they import.
func Link(checked, imported []*Package) *front.Program {
	program := new(front.Program)
	var linked, dependencies []*ir.Unit
	for _, p := range checked {
		program.Add(p.Result)
	}
	for _, p := range imported {
		if !p.Dependency {
			linked = append(linked, p.Units...)
			continue
		}
		program.Dependencies, program.DependencyDirs = append(program.Dependencies, p.Units...), append(program.DependencyDirs, p.Dir)
		for _, unit := range p.Units {
			dependencies = append(dependencies, asDependency(unit))
		}
	}
	program.Linker = ir.NewIndex(slices.Concat(program.Units, linked, dependencies))
	if len(dependencies) > 0 {
		countDependencyCalls(program, imported)
	}
	return program
}

// asDependency returns a unit whose work is attributed to its callers. It shares the code.
func asDependency(unit *ir.Unit) *ir.Unit {
	marked := *unit
	marked.Funcs = make([]*ir.Func, len(unit.Funcs))
	for i, f := range unit.Funcs {
		g := *f
		g.Library, g.Dependency = true, !f.Library
		marked.Funcs[i] = &g
	}
	return &marked
}
