package model_test

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A program makes calls on a path, each on a new line. Its memory is scalars by address.
type program struct {
	model.Path
	*memory
}

type memory struct {
	pool   sym.Pool
	line   int32
	blocks map[*sym.Symbol]value.Block
	cells  map[uint64]value.Value
}

func start(session *model.Session) program {
	return program{session.NewPath(), &memory{blocks: map[*sym.Symbol]value.Block{}, cells: map[uint64]value.Value{}}}
}

func (p program) fork() program { return program{p.Fork(), p.memory} }

// call takes numbers and expressions. The arguments that are left out are 0.
func (p program) call(name string, args ...any) sym.Expr {
	call := model.Call{Name: name, Args: make([]model.Arg, 16)}
	for i, arg := range args {
		switch arg := arg.(type) {
		case int:
			call.Args[i].Expr = sym.Const(int64(arg))
		case sym.Expr:
			call.Args[i].Expr = arg
		}
	}
	p.line++
	result, _ := p.Call(p.memory, call)
	return result.Expr
}

func (m *memory) unknown() sym.Expr { return m.Symbol(sym.Opaque, "").Expr() }

// array returns the address of 256 bytes that start with the words.
func (m *memory) array(words ...sym.Expr) sym.Expr {
	address := m.Allocate(value.Heap, value.Int(256)).Expr()
	for i, word := range words {
		m.Store(sym.Add(address, sym.Const(int64(8*i))), 8, value.Of(word))
	}
	return address
}

func (m *memory) Site() *model.Site {
	return &model.Site{Span: source.Span{File: "main.c", Line: m.line, Col: 1}, Function: "main", FromMain: true}
}

func (m *memory) Symbol(kind sym.Kind, name string) *sym.Symbol { return m.pool.New(kind, name) }

func (m *memory) Block(address sym.Expr) (value.Block, sym.Expr, bool) {
	base, offset := address.Base()
	block, ok := m.blocks[base]
	return block, offset, ok
}

func (m *memory) Allocate(storage value.Storage, size value.Value) *sym.Symbol {
	base := m.Symbol(sym.Address, "")
	m.blocks[base] = value.Block{Base: base, Storage: storage, Size: size}
	return base
}

func (m *memory) Load(address sym.Expr, _ int64) value.Value {
	if v, ok := m.cells[address.Hash()]; ok {
		return v
	}
	return value.Of(m.unknown())
}

func (m *memory) Store(address sym.Expr, _ int64, v value.Value) { m.cells[address.Hash()] = v }

func (m *memory) String(_, _ sym.Expr) value.String {
	return value.String{Text: source.Text{Bytes: source.Hole}}
}

func (m *memory) Failing() bool              { return false }
func (m *memory) Facts() sym.Facts           { return sym.Facts{} }
func (m *memory) Assume(sym.Expr)            {}
func (m *memory) Clobber(_, _ sym.Expr)      {}
func (m *memory) Escape(sym.Expr)            {}
func (m *memory) Reachable(*sym.Symbol) bool { return true }
