package ir

import (
	"reflect"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
)

// A CodePool lets units share the code of equal functions. Each C++ file has its own copy of
// the inline functions and templates of its headers, which can be most of a project's IR.
// The zero CodePool is empty, and it is safe for concurrent use.
type CodePool struct {
	mu    sync.Mutex
	funcs map[funcKey][]*Func
}

// maxVersions bounds the search among functions that differ in their units' macros or types.
const maxVersions = 32

type funcKey struct {
	name   string
	span   source.Span
	blocks int
}

// Share replaces code of a unit, which nothing may be reading yet, with equal code of earlier units.
func (p *CodePool) Share(unit *Unit) {
	var own []*Func
	same := comparer{types: map[[2]*Type]bool{}}
	for _, f := range unit.Funcs {
		versions := p.versions(f)
		if i := slices.IndexFunc(versions, func(earlier *Func) bool { return same.code(f, earlier) }); i >= 0 {
			f.Blocks = versions[i].Blocks
		} else {
			own = append(own, f)
		}
	}
	// A front end may cut all functions from one array, which the few that are left would keep alive.
	compact := len(own) < len(unit.Funcs)/2
	for _, f := range own {
		if compact {
			f.copyCode()
		}
		p.add(f)
	}
	for _, g := range unit.Globals {
		if compact && g.Init != nil {
			g.Init.copyCode()
		}
		if compact && g.Destroy != nil {
			g.Destroy.copyCode()
		}
	}
}

func (p *CodePool) versions(f *Func) []*Func {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.funcs[keyOf(f)]
}

func (p *CodePool) add(f *Func) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.funcs == nil {
		p.funcs = map[funcKey][]*Func{}
	}
	if key := keyOf(f); len(p.funcs[key]) < maxVersions {
		p.funcs[key] = append(p.funcs[key], f)
	}
}

func keyOf(f *Func) funcKey { return funcKey{f.Name, f.Span, len(f.Blocks)} }

func (f *Func) copyCode() {
	for i := range f.Blocks {
		f.Blocks[i].Instrs = slices.Clone(f.Blocks[i].Instrs)
	}
}

// A comparer compares by content, and remembers its answers for types.
type comparer struct{ types map[[2]*Type]bool }

func (c comparer) code(a, b *Func) bool {
	return slices.EqualFunc(a.Blocks, b.Blocks, func(x, y Block) bool { return slices.EqualFunc(x.Instrs, y.Instrs, c.instr) })
}

func (c comparer) instr(a, b Instr) bool {
	return a.Op == b.Op && a.Dst == b.Dst && a.A == b.A && a.B == b.B && a.C == b.C && a.Index == b.Index && a.Else == b.Else &&
		a.Name == b.Name && a.Span == b.Span && slices.Equal(a.Args, b.Args) &&
		(a.Assumed == b.Assumed || a.Assumed != nil && b.Assumed != nil && *a.Assumed == *b.Assumed) &&
		c.typ(a.Type, b.Type) && c.call(a.Call, b.Call) && (a.Text == b.Text || reflect.DeepEqual(a.Text, b.Text))
}

func (c comparer) call(a, b *Call) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameArg := func(x, y Arg) bool {
		sameType := c.typ(x.Type, y.Type)
		x.Type = y.Type
		return sameType && x == y
	}
	sameResult := func(x, y Result) bool { return x.Reg == y.Reg && c.typ(x.Type, y.Type) }
	return a.Func == b.Func && a.Callee == b.Callee && a.API == b.API && a.For == b.For && a.NameSpan == b.NameSpan &&
		a.Declared == b.Declared && a.Unchecked == b.Unchecked &&
		slices.EqualFunc(a.Args, b.Args, sameArg) && slices.EqualFunc(a.Results, b.Results, sameResult)
}

func (c comparer) typ(a, b *Type) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	same, known := c.types[[2]*Type{a, b}]
	if !known {
		same = reflect.DeepEqual(a, b)
		c.types[[2]*Type{a, b}] = same
	}
	return same
}
