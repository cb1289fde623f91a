package observe

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

const wordSize = 8

// fewLent is how many lent blocks are kept without asking whether they still matter.
const fewLent = 32

// mostDescribed bounds the cache of variables.
const mostDescribed = 1024

// memory is what is known of the process's memory.
type memory struct {
	// lent holds, by their starts, the living blocks that were given as host pointers. The others last for one call.
	lent      map[uint64]*block
	lentKept  int // by the last sweep
	onStack   []*block
	described map[blockKey]*block
	regions   []region // by start
	unmapped  ring[region]
	current   cells    // the pointers of the call being fed
	someValue sym.Expr // stands for any value past mostValues
}

// cells are values by address. A call has few.
type cells []cell

type cell struct {
	address uint64
	value   sym.Expr
}

func (c cells) at(address uint64) (sym.Expr, bool) {
	for _, cell := range slices.Backward(c) {
		if cell.address == address {
			return cell.value, true
		}
	}
	return sym.Expr{}, false
}

// A blockKey is all that says which variable an address lies in.
type blockKey struct {
	place                *place
	address, thread, top uint64
}

// A block is the Meaning of its Base, so it lasts as long as the model can name it.
type block struct {
	value.Block
	start uint64
	frame frame // of a block on a stack
	// awaited is the last non-blocking command that fills it.
	awaited *model.Site
}

// A frame is one activation of a function.
type frame struct {
	thread uint64
	caller trace.Frame
	bottom uint64 // of its stack, which tells a thread's coroutines apart
}

// address returns the value of a pointer of the current call.
func (r *Recording) address(address uint64, lent bool) sym.Expr {
	e, ok := r.current.at(address)
	if ok {
		return e
	}
	if h := r.handles[address]; h != nil && h.references > 0 {
		return h.Expr
	}
	if region := r.regionAt(address); region != nil {
		return sym.Add(region.address, sym.Const(int64(address-region.start)))
	}
	b := r.blockAround(address, lent)
	e = sym.Add(b.Base.Expr(), sym.Const(int64(address-b.start)))
	r.current = append(r.current, cell{address, e})
	return e
}

// blockAround returns the block that holds an address: the one that was lent before, if it still is the same memory.
func (r *Recording) blockAround(address uint64, lent bool) *block {
	b := r.describe(address)
	alive := !b.Died.IsValid()
	if known := r.lent[b.start]; known != nil && alive && known.frame == b.frame && sameSize(known.Size, b.Size) {
		return known
	}
	// Only the start of a heap block is recognised, but an argument may lie anywhere in one that was lent.
	if !lent && alive && !b.Size.Known() {
		if around := r.lentAt(address); around != nil && r.path.Involves(&around.Block) {
			return around
		}
	}
	if !lent || !alive {
		return b
	}
	r.sweepLent()
	b = r.newBlock(*b, b.Base.Name) // the description may serve the next variable in its place
	r.lent[b.start] = b
	if b.Storage == value.Stack {
		r.onStack = append(r.onStack, b)
	}
	return b
}

// sweepLent drops the blocks that OpenCL is done with, since their end is seldom seen.
func (r *Recording) sweepLent() {
	if len(r.lent)+len(r.onStack) < 2*r.lentKept+fewLent {
		return
	}
	maps.DeleteFunc(r.lent, func(_ uint64, b *block) bool {
		inCall := slices.ContainsFunc(r.current, func(c cell) bool { return c.value.Mentions(b.Base) })
		return !inCall && !r.path.Involves(&b.Block)
	})
	r.onStack = slices.DeleteFunc(r.onStack, func(b *block) bool { return r.lent[b.start] != b })
	r.lentKept = len(r.lent) + len(r.onStack)
}

func (r *Recording) newBlock(b block, name string) *block {
	b.Base = r.Symbol(sym.Address, name)
	b.Base.NonZero, b.Base.Meaning = true, &b
	return &b
}

func sameSize(a, b value.Value) bool {
	return a.Known() == b.Known() && (!a.Known() || a.Equal(b.Expr))
}

// describe returns a block for the memory around an address.
func (r *Recording) describe(address uint64) *block {
	for _, heap := range r.event.Call.Heap {
		if heap.Address == address {
			b := r.newBlock(block{start: address, Block: value.Block{Storage: value.Heap, Size: value.Int(int64(heap.Size))}}, "")
			if heap.Freed {
				b.Died = r.site.Span
			}
			return b
		}
	}
	key := blockKey{place: r.now.place, address: address, thread: r.event.Thread}
	if len(r.event.Stack) > 0 {
		key.top = r.event.Stack[0].SP
	}
	b := r.described[key]
	if b == nil {
		if len(r.described) >= mostDescribed {
			clear(r.described)
		}
		b = r.describeVariable(address)
		r.described[key] = b
	}
	return b
}

func (r *Recording) describeVariable(address uint64) *block {
	b := r.newBlock(block{start: address, Block: value.Block{Size: value.Of(r.opaque())}}, "")
	variable, found := r.symbols.Global(address)
	if found {
		b.Storage = value.Static
	}
	stack := r.event.Stack
	for i := 1; i < len(stack) && !found; i++ {
		if stack[i-1].SP != 0 && stack[i-1].SP <= address && address < stack[i].SP {
			b.Storage, b.frame = value.Stack, frame{thread: r.event.Thread, caller: stack[i], bottom: stack[len(stack)-1].SP}
			variable, found = r.symbols.Local(stack[i-1].PC, stack[i].SP, address)
		}
	}
	if found {
		b.start, b.Base.Name, b.Size, b.Type = variable.Address, variable.Name, value.Int(int64(variable.Size)), variable.Type
		b.Span = r.span(variable.Place, variable.Name)
	}
	return b
}

// leaveFrames ends the blocks of the functions that have returned since their thread's last event.
func (r *Recording) leaveFrames() {
	stack := r.event.Stack
	r.onStack = slices.DeleteFunc(r.onStack, func(b *block) bool {
		if len(stack) == 0 || b.frame.thread != r.event.Thread || b.frame.bottom != stack[len(stack)-1].SP || slices.Contains(stack, b.frame.caller) {
			return false
		}
		r.kill(b)
		return true
	})
}

func (r *Recording) kill(b *block) {
	if r.lent[b.start] == b {
		delete(r.lent, b.start)
		r.changes++
		r.path.Dies(r, b.Block)
		b.Died = r.site.Span
	}
}

func (r *Recording) free(start, size uint64) {
	r.freeShadows(start, size)
	var freed []uint64
	for at := range r.lent {
		if at-start < size {
			freed = append(freed, at)
		}
	}
	slices.Sort(freed)
	for _, at := range freed {
		r.kill(r.lent[at])
	}
}

// endTransfers ends the memory that reads were to fill. If nothing waited for them, their data was never to be had.
func (r *Recording) endTransfers() {
	for _, at := range slices.Sorted(maps.Keys(r.lent)) {
		if b := r.lent[at]; b.awaited != nil && !r.failed {
			r.kill(b)
		}
	}
}

func (r *Recording) access() {
	address := r.event.Address
	var at sym.Expr
	// An access to a shadow may lie in the guard behind it. Other accesses are to lent memory.
	if i := r.regionIndex(address); i >= 0 && (r.event.Size == 1 && r.event.Kind != trace.Touch || r.regionAt(address) != nil) {
		at = sym.Add(r.regions[i].address, sym.Const(int64(address-r.regions[i].start)))
	} else if b := r.lentAt(address); b != nil {
		at = sym.Add(b.Base.Expr(), sym.Const(int64(address-b.start)))
	}
	if b, offset, ok := r.Block(at); ok {
		size := sym.Const(int64(r.event.Size))
		r.path.Access(r, &model.Access{Block: b, Offset: offset, Size: size, End: sym.Add(offset, size), Write: r.event.Kind == trace.Write})
	}
}

func (r *Recording) lentAt(address uint64) (found *block) {
	for _, b := range r.lent {
		if size, _ := b.Size.Const(); address-b.start < uint64(max(size, 1)) && (found == nil || b.start > found.start) {
			found = b
		}
	}
	return found
}

// blockOf returns the block that an address points into, or nil, and the offset within it.
func blockOf(address sym.Expr) (*block, sym.Expr) {
	base, offset := address.Base()
	if base == nil {
		return nil, offset
	}
	b, _ := base.Meaning.(*block)
	return b, offset
}

// concrete returns the number that an address stands for.
func concrete(address sym.Expr) (uint64, bool) {
	b, offset := blockOf(address)
	if n, known := offset.Const(); b != nil && known {
		return b.start + uint64(n), true
	}
	return 0, false
}

func (r *Recording) opaque() sym.Expr { return r.Symbol(sym.Opaque, "").Expr() }
