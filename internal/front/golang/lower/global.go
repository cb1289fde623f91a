package lower

import (
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *builder) globalAddress(global *ssa.Global) ir.Operand {
	return b.compute(ir.Instr{Op: ir.GlobalAddr, Name: global.String(), Type: b.typeOf(elemOf(global.Type()))})
}

// addGlobals defines the package's variables. Constants and embedded files are
// their initial values from any entry point. Other initialisers run before main.
func (p *pkg) addGlobals(roots []*ssa.Function) {
	changed := p.changedGlobals(roots[1:])
	for _, name := range slices.Sorted(maps.Keys(p.built.Members)) {
		global, ok := p.built.Members[name].(*ssa.Global)
		if !ok || isCgoName(name) || name == "_" {
			continue
		}
		t := elemOf(global.Type())
		if _, embedded := p.embeds[global.Object()]; embedded && inMemory(t) {
			continue // an embed.FS, whose methods have models
		}
		out := &ir.Global{Name: global.String(), Display: name, Type: p.typeOf(t), Span: p.span(global.Pos(), global.Pos())}
		out.Init = p.initialiser(global, t)
		open := token.IsExported(name) && p.own.Name() != "main" && !out.Type.Container
		out.Assigned = out.Init == nil || changed[global] || open || p.Partial
		out.Private = !out.Assigned && !token.IsExported(name)
		p.Unit.Globals = append(p.Unit.Globals, out)
	}
}

// addArguments defines os.Args for a command, whose user chooses how many there are.
func (p *pkg) addArguments() {
	const name = "os.Args"
	t := types.NewSlice(stringType)
	b := p.newBuilder(&ir.Func{Name: "init " + name, Display: name, Library: true})
	count := b.call1(ir.Input)
	b.call(ir.Assume, 0, b.arith(ir.Less, ir.K(0), count))
	address := b.compute(ir.Instr{Op: ir.GlobalAddr, Name: name, Type: p.typeOf(t)})
	b.store(address, words{b.unknownWord(), count, count}, t, name)
	b.ret()
	p.Unit.Globals = append(p.Unit.Globals, &ir.Global{Name: name, Display: name, Type: p.typeOf(t), Init: b.fn, Private: true})
}

// changedGlobals returns the variables that the functions, or their closures, do more with than load.
func (p *pkg) changedGlobals(functions []*ssa.Function) map[*ssa.Global]bool {
	changed := map[*ssa.Global]bool{}
	functions = slices.Concat(functions, p.built.Func("init").AnonFuncs)
	for i := 0; i < len(functions); i++ {
		functions = append(functions, functions[i].AnonFuncs...)
		for instr := range instructions(functions[i]) {
			if _, load := instr.(*ssa.UnOp); load {
				continue
			}
			for _, operand := range instr.Operands(nil) {
				if global, ok := (*operand).(*ssa.Global); ok {
					changed[global] = true
				}
			}
		}
	}
	return changed
}

func (p *pkg) initialiser(global *ssa.Global, t types.Type) *ir.Func {
	b := p.newBuilder(&ir.Func{Name: "init " + global.String(), Display: global.Name(), Span: p.span(global.Pos(), global.Pos()), Library: true})
	b.at = b.fn.Span
	var v words
	if pattern, ok := p.embeds[global.Object()]; ok {
		path := filepath.Join(filepath.Dir(b.at.File), filepath.FromSlash(pattern))
		v = b.readFile(b.literal(source.Text{Bytes: path}))
	} else if e := p.values[global.Object()]; e != nil && p.info.Types[e].Value != nil && !types.IsInterface(t) {
		v = b.constant(p.info.Types[e].Value, t, e)
	} else {
		return nil
	}
	b.store(b.globalAddress(global), v, t, global.Name())
	b.ret()
	return b.fn
}
