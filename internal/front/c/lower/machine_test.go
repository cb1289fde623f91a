package lower_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
)

// A machine runs a unit on concrete values, and panics at anything unknown, uninitialised or dead.
type machine struct {
	unit    *ir.Unit
	blocks  []*memoryBlock
	globals map[string]int64
	steps   int
	output  strings.Builder
}

type memoryBlock struct {
	name string
	data []byte
	dead bool
}

// An address is the number of a block, and an offset in its low bits. Functions have negative addresses.
const offsetBits = 32

const (
	garbage  = 0xA5
	maxSteps = 5000
)

func execute(unit *ir.Unit) (output string, err error) {
	m := &machine{unit: unit, blocks: []*memoryBlock{nil}, globals: map[string]int64{}}
	defer func() {
		if fault := recover(); fault != nil {
			output, err = m.output.String(), fmt.Errorf("%v", fault)
		}
	}()
	m.call("main", nil)
	return m.output.String(), nil
}

func (m *machine) allocate(name string, size int64, fill byte) int64 {
	m.blocks = append(m.blocks, &memoryBlock{name: name, data: bytes.Repeat([]byte{fill}, int(size))})
	return int64(len(m.blocks)-1) << offsetBits
}

func (m *machine) block(address int64) *memoryBlock {
	block := m.blocks[address>>offsetBits]
	if block == nil || block.dead {
		panic(fmt.Sprintf("use of null or dead memory: %+v", block))
	}
	return block
}

func (m *machine) memory(address, size int64) []byte {
	if size == 0 {
		return nil
	}
	data := m.block(address).data
	return data[:len(data):len(data)][int32(address):][:size]
}

func (m *machine) text(address int64) string {
	text, _, _ := bytes.Cut(m.block(address).data[int32(address):], []byte{0})
	return string(text)
}

func (m *machine) newText(text string) int64 {
	address := m.allocate("text", int64(len(text))+1, 0)
	copy(m.block(address).data, text)
	return address
}

// A word is a register's value.
type word struct {
	n      int64
	f      float64
	isReal bool
}

func (w word) as(t *ir.Type) word {
	switch {
	case t.Kind == ir.Float && !w.isReal:
		return word{f: float64(w.n), isReal: true}.as(t)
	case t.Kind == ir.Float && t.Size == 4:
		w.f = float64(float32(w.f))
	case t.Kind == ir.Float:
	case w.isReal:
		return word{n: int64(w.f)}.as(t)
	case t.Size > 0 && t.Unsigned:
		w.n = int64(uint64(w.n) << (64 - 8*t.Size) >> (64 - 8*t.Size))
	case t.Size > 0:
		w.n = w.n << (64 - 8*t.Size) >> (64 - 8*t.Size)
	}
	return w
}

func (m *machine) load(address int64, t *ir.Type) word {
	var raw [8]byte
	copy(raw[:], m.memory(address, t.Size))
	bits := binary.LittleEndian.Uint64(raw[:])
	switch {
	case t.Kind == ir.Opaque:
		panic("load of opaque type " + t.Name)
	case t.Kind != ir.Float:
		return word{n: int64(bits)}.as(t)
	case t.Size == 4:
		return word{f: float64(math.Float32frombits(uint32(bits))), isReal: true}
	}
	return word{f: math.Float64frombits(bits), isReal: true}
}

func (m *machine) store(address int64, w word, t *ir.Type) {
	bits := uint64(w.n)
	if w.isReal != (t.Kind == ir.Float) {
		panic("store without a conversion to " + t.Name)
	} else if w.isReal && t.Size == 4 {
		bits = uint64(math.Float32bits(float32(w.f)))
	} else if w.isReal {
		bits = math.Float64bits(w.f)
	}
	copy(m.memory(address, t.Size), binary.LittleEndian.AppendUint64(nil, bits))
}

func (m *machine) global(name string) int64 {
	for _, g := range m.unit.Globals {
		if g.Name == name && m.globals[name] == 0 {
			m.globals[name] = m.allocate(name, g.Type.Size, 0)
			if g.Init != nil {
				m.run(g.Init, nil)
			}
		}
	}
	if m.globals[name] == 0 {
		panic("undefined variable " + name)
	}
	return m.globals[name]
}

func (m *machine) function(name string) int {
	for i, fn := range m.unit.Funcs {
		if fn.Name == name {
			return i
		}
	}
	return -1
}

func (m *machine) call(name string, args []word) word {
	if i := m.function(name); i >= 0 {
		return m.run(m.unit.Funcs[i], args)
	}
	return word{n: m.external(name, func(i int) int64 { return args[i].n })}
}

func (m *machine) external(name string, arg func(int) int64) int64 {
	switch name {
	case "out":
		fmt.Fprintln(&m.output, arg(0))
	case "malloc":
		return m.allocate("heap", arg(0), garbage)
	case "free":
		if arg(0) != 0 {
			m.block(arg(0)).dead = true
		}
	case "memcpy", "memmove":
		copy(m.memory(arg(0), arg(2)), m.memory(arg(1), arg(2)))
	case "memset":
		copy(m.memory(arg(0), arg(2)), bytes.Repeat([]byte{byte(arg(1))}, int(arg(2))))
	case "strlen":
		return int64(len(m.text(arg(0))))
	case "strcmp":
		return int64(strings.Compare(m.text(arg(0)), m.text(arg(1))))
	case ir.Resize:
		if arg(0) == 0 {
			return m.allocate("heap", arg(1), garbage)
		}
		block := m.block(arg(0))
		block.data = append(block.data, make([]byte, arg(1))...)[:arg(1)]
		return arg(0)
	case ir.Format:
		return m.newText(m.format(m.text(arg(0)), arg))
	case ir.IsConstant:
		if arg(0)>>offsetBits == 0 {
			return 1
		}
	case ir.Holds, ir.Elements:
		return arg(0)
	case ir.Assume, ir.Reads, ir.Escape, ir.Event:
	default:
		panic("call of unknown function " + name)
	}
	return 0
}

func (m *machine) format(format string, arg func(int) int64) string {
	parts, next := strings.Split(format, "%"), 1
	for i, part := range parts[1:] {
		if rest, ok := strings.CutPrefix(part, ".*s"); ok {
			parts[i+1] = string(m.memory(arg(next+1), arg(next))) + rest
			next++
		} else if rest, ok := strings.CutPrefix(part, "s"); ok {
			parts[i+1] = m.text(arg(next)) + rest
		} else {
			parts[i+1] = fmt.Sprint(arg(next)) + strings.TrimLeft(part, "dluz")
		}
		next++
	}
	return strings.Join(parts, "")
}

type frame struct {
	fn     *ir.Func
	regs   []word
	locals []int64
	rest   []word
}

func (f *frame) get(o ir.Operand) word {
	if o.Reg == 0 {
		return word{n: o.Int}
	}
	return f.regs[o.Reg]
}

func (m *machine) run(fn *ir.Func, args []word) word {
	if len(args) < len(fn.Params) || len(args) > len(fn.Params) && !fn.Variadic {
		panic(fmt.Sprintf("%s takes %d arguments, not %d", fn.Name, len(fn.Params), len(args)))
	}
	f := &frame{fn: fn, regs: make([]word, fn.Regs+1), locals: make([]int64, len(fn.Locals)), rest: args[len(fn.Params):]}
	copy(f.regs[1:], args[:len(fn.Params)])
	var in *ir.Instr
	defer func() {
		if fault := recover(); fault != nil {
			panic(fmt.Sprintf("%v\n\tin %s at %v", fault, fn.Name, in.Span))
		}
	}()
	for block := int32(0); ; {
		instrs := fn.Blocks[block].Instrs
		if in = &instrs[0]; m.steps == maxSteps {
			panic("the program does not end")
		}
		m.steps++
		for i := range instrs[:len(instrs)-1] {
			in = &instrs[i]
			if result := m.step(f, in); in.Dst != 0 {
				f.regs[in.Dst] = result
			}
		}
		in = &instrs[len(instrs)-1]
		if in.Op == ir.Abort {
			panic("the program aborts")
		}
		if block = in.Index; in.Op == ir.Branch && f.get(in.A).n == 0 {
			block = in.Else
		}
		if in.Op == ir.Return {
			return m.leave(f, in)
		}
	}
}

func (m *machine) leave(f *frame, in *ir.Instr) word {
	for _, address := range f.locals {
		if address != 0 {
			m.blocks[address>>offsetBits].dead = true
		}
	}
	if len(in.Args) == 0 {
		return word{}
	}
	return f.get(in.Args[0])
}

func (m *machine) step(f *frame, in *ir.Instr) word {
	a, b := f.get(in.A), f.get(in.B)
	switch in.Op {
	case ir.Move, ir.Sizeof:
		return a
	case ir.Real:
		return word{f: math.Float64frombits(uint64(a.n)), isReal: true}
	case ir.String:
		return word{n: m.newText(in.Text.Bytes)}
	case ir.LocalAddr:
		return word{n: f.locals[in.Index]}
	case ir.GlobalAddr:
		return word{n: m.global(in.Name)}
	case ir.FuncAddr:
		return word{n: int64(-2 - m.function(in.Name))}
	case ir.VarArgs:
		return word{n: m.slots(f.rest)}
	case ir.Declare:
		local := f.fn.Locals[in.Index]
		f.locals[in.Index] = m.allocate(local.Name, max(local.Type.Size, a.n), garbage)
	case ir.EndScope:
		m.block(f.locals[in.Index]).dead = true
	case ir.Alloc:
		return word{n: m.allocate(in.Name, a.n, 0)}
	case ir.Load:
		return m.load(a.n, in.Type)
	case ir.Store:
		m.store(a.n, b, in.Type)
	case ir.Copy:
		copy(m.memory(a.n, f.get(in.C).n), m.memory(b.n, f.get(in.C).n))
	case ir.Zero:
		clear(m.memory(a.n, b.n))
	case ir.Convert:
		return a.as(in.Type)
	case ir.Invoke:
		m.invoke(f, in.Call)
	case ir.Unknown, ir.Havoc:
		panic("unknown value or code " + in.Name)
	default:
		return calculate(in.Op, a.as(in.Type), b.as(in.Type), in.Type)
	}
	return word{}
}

func (m *machine) slots(args []word) int64 {
	address := m.allocate("arguments", 8*int64(len(args)), 0)
	for i, arg := range args {
		t := &ir.Type{Kind: ir.Int, Size: 8}
		if arg.isReal {
			t.Kind = ir.Float
		}
		m.store(address+8*int64(i), arg, t)
	}
	return address
}

func (m *machine) invoke(f *frame, call *ir.Call) {
	args := make([]word, len(call.Args))
	for i, arg := range call.Args {
		args[i] = f.get(arg.Value)
	}
	name := call.Func
	if name == "" {
		name = m.unit.Funcs[-2-f.get(call.Callee).n].Name
	}
	if result := m.call(name, args); len(call.Results) > 0 {
		f.regs[call.Results[0].Reg] = result
	}
}

func calculate(op ir.Op, a, b word, t *ir.Type) word {
	switch {
	case op >= ir.Eq && (a.isReal && compare(op, a.f, b.f) ||
		!a.isReal && t.Unsigned && compare(op, uint64(a.n), uint64(b.n)) ||
		!a.isReal && !t.Unsigned && compare(op, a.n, b.n)):
		return word{n: 1}
	case op >= ir.Eq:
		return word{}
	case a.isReal:
		return word{f: arithmetic(op, a.f, b.f), isReal: true}.as(t)
	case op <= ir.Div:
		return word{n: arithmetic(op, a.n, b.n)}.as(t)
	case op == ir.Rem:
		return word{n: a.n % b.n}
	}
	return word{n: map[ir.Op]int64{
		ir.And: a.n & b.n, ir.Or: a.n | b.n, ir.Xor: a.n ^ b.n, ir.Shl: a.n << (b.n & 63), ir.Shr: a.n >> (b.n & 63),
	}[op]}.as(t)
}

func compare[N int64 | uint64 | float64](op ir.Op, a, b N) bool {
	return op == ir.Eq && a == b || op == ir.NotEq && a != b || op == ir.Less && a < b || op == ir.LessEq && a <= b
}

func arithmetic[N int64 | float64](op ir.Op, a, b N) N {
	switch op {
	case ir.Add:
		return a + b
	case ir.Sub:
		return a - b
	case ir.Mul:
		return a * b
	}
	return a / b
}
