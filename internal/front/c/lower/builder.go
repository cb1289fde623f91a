package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A builder lowers one function. Each block is emitted in one piece.
type builder struct {
	*unit
	fn    *function // nil in a global's initialiser
	out   *ir.Func
	scope *scope
	// dry is true if only types and constants are wanted, as for sizeof. Nothing is emitted.
	dry bool
	// static is true if temporaries that a variable keeps must outlive the function.
	static bool
	at     token.Range // what is being lowered
	// span is that of spanned. Most instructions share it with the one before.
	span    source.Span
	spanned token.Range

	workspace
	prologue int  // the length of the code that receives the parameters
	open     bool // the current block has no terminator yet

	self, result value // the objects behind this and the hidden result parameter
	live         *cleanup
	temps        []*cleanup

	breakTo, continueTo *exit
	cases               *[]switchCase
	labels              map[string]*exit
	gotos               []pendingGoto
}

// A block is the index of a basic block.
type block = int32

func (u *unit) newBuilder(out *ir.Func, s *scope) *builder {
	out.Regs = 0
	b := spareBuilders.Get().(*builder)
	b.unit, b.out, b.scope = u, out, s
	b.start(b.newBlock())
	return b
}

func (u *unit) dryBuilder(s *scope) *builder {
	b := &builder{unit: u, out: &ir.Func{}, scope: s, dry: true}
	for ; s != nil; s = s.parent {
		if s.class != nil {
			b.self = value{typ: s.class.typ, place: true}
			break
		}
	}
	return b
}

// probe finds the type and any constant value of an expression in the current function.
func (b *builder) probe(e ast.Expr) value {
	dry := b.dryBuilder(b.scope)
	dry.self = b.self
	return dry.expr(e)
}

func (b *builder) newReg() ir.Operand {
	b.out.Regs++
	return ir.R(ir.Reg(b.out.Regs))
}

func (b *builder) newBlock() block {
	b.started = append(b.started, false)
	return block(len(b.started) - 1)
}

// start begins a block, into which the current one falls.
func (b *builder) start(next block) {
	b.jump(next)
	b.started[next], b.order, b.open = true, append(b.order, next), true
}

func (b *builder) jump(to block) {
	if b.open {
		b.emit(ir.Instr{Op: ir.Jump, Index: to})
	}
}

func (b *builder) branch(cond ir.Operand, yes, no block) {
	b.emit(ir.Instr{Op: ir.Branch, A: cond, Index: yes, Else: no})
}

func (b *builder) emit(in ir.Instr) {
	b.countStep()
	if b.dry {
		return
	}
	if !b.open {
		b.start(b.newBlock())
	}
	if len(b.code) >= maxInstrs {
		panic(refusal("it is too large"))
	}
	if !in.Span.IsValid() && in.Op != ir.LocalAddr {
		in.Span = b.spanOf(b.at)
	}
	b.reserveCode(1)
	b.code = append(b.code, in)
	b.open = in.Op < ir.Jump
}

// spanOf returns where tokens are. Library text is nowhere.
func (b *builder) spanOf(tokens token.Range) source.Span {
	if b.dry || b.out.Library {
		return source.Span{}
	}
	if len(tokens) != len(b.spanned) || tokens.First() != b.spanned.First() {
		b.spanned, b.span = tokens, tokens.Span()
	}
	return b.span
}

// compute emits an instruction that sets a new register.
func (b *builder) compute(in ir.Instr) ir.Operand {
	result := b.newReg()
	in.Dst = result.Reg
	b.emit(in)
	return result
}

func (b *builder) move(dst, src ir.Operand) { b.emit(ir.Instr{Op: ir.Move, Dst: dst.Reg, A: src}) }

// irType returns t for an instruction. A dry builder must not complete templates for it.
func (b *builder) irType(t *types.Type) *ir.Type {
	if b.dry {
		return nil
	}
	return t.IR()
}

func (b *builder) operate(op ir.Op, x, y ir.Operand, t *types.Type) ir.Operand {
	return b.compute(ir.Instr{Op: op, A: x, B: y, Type: b.irType(t)})
}

// offset returns an address plus a number of bytes.
func (b *builder) offset(address, bytes ir.Operand) ir.Operand {
	if bytes == ir.K(0) {
		return address
	}
	return b.operate(ir.Add, address, bytes, b.VoidPtr)
}

// removed is an instruction that finish drops.
var removed = ir.Instr{Op: ir.Move}

// finish completes the function.
func (b *builder) finish() {
	if b.open {
		b.emit(ir.Instr{Op: ir.Return})
	}
	b.resolveGotos()
	for id, started := range b.started {
		if !started {
			b.start(block(id))
			b.emit(ir.Instr{Op: ir.Abort})
		}
	}
	if b.out.Library {
		b.promoteParameters()
	}
	b.out.Blocks, b.out.Locals = b.cutIntoBlocks(), slices.Clone(b.locals)
}

func (b *builder) cutIntoBlocks() []ir.Block {
	b.code = slices.DeleteFunc(b.code, func(in ir.Instr) bool { return in.Op == ir.Move && in.Dst == 0 })
	blocks, rest := make([]ir.Block, len(b.started)), b.code
	for _, id := range b.order {
		n := 1
		for rest[n-1].Op < ir.Jump {
			n++
		}
		blocks[id].Instrs, rest = rest[:n:n], rest[n:]
	}
	return blocks
}

// repeat emits a loop that runs body for each index below count.
func (b *builder) repeat(count ir.Operand, body func(index ir.Operand)) {
	index, test, round, done := b.newReg(), b.newBlock(), b.newBlock(), b.newBlock()
	b.move(index, ir.K(0))
	b.start(test)
	b.branch(b.operate(ir.Less, index, count, b.SizeT), round, done)
	b.start(round)
	mark := len(b.temps)
	body(index)
	b.endTemps(mark)
	b.move(index, b.operate(ir.Add, index, ir.K(1), b.SizeT))
	b.jump(test)
	b.start(done)
}
