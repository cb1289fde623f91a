package observe

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

const wordSize = 8

// memory is what is known of the process's memory.
type memory struct {
	blocks map[*sym.Symbol]*block
	// lent holds, by their starts, the living blocks that were given as host pointers. The others last for one call.
	lent      map[uint64]*block
	onStack   []*block
	regions   []region            // by start
	current   map[uint64]sym.Expr // the pointers of the call being fed
	someValue sym.Expr            // stands for any value past mostValues
}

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

// A region is memory that OpenCL gave to the program.
type region struct {
	start, size uint64
	address     sym.Expr
	shadowed    bool
	mappedAt    *LineCalls // until it is unmapped
}

func (m *memory) regionIndex(address uint64) int {
	after, _ := slices.BinarySearchFunc(m.regions, address+1, func(r region, address uint64) int { return cmp.Compare(r.start, address) })
	return after - 1
}

// regionAt returns the region that holds an address. The end of a shadow belongs to it too.
func (m *memory) regionAt(address uint64) *region {
	if i := m.regionIndex(address); i >= 0 {
		if r := &m.regions[i]; address-r.start < max(r.size, 1) || r.shadowed && address-r.start == r.size {
			return r
		}
	}
	return nil
}

// address returns the value of a pointer of the current call.
func (r *recording) address(address uint64, lent bool) sym.Expr {
	e, ok := r.current[address]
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
	r.current[address] = e
	return e
}

// blockAround returns the block that holds an address: the one that was lent before, if it still is the same memory.
func (r *recording) blockAround(address uint64, lent bool) *block {
	b := r.describe(address)
	alive := !b.Died.IsValid()
	if known := r.lent[b.start]; known != nil && alive && known.frame == b.frame && sameSize(known.Size, b.Size) {
		return known
	}
	r.blocks[b.Base] = b
	if lent && alive {
		r.lent[b.start] = b
		if b.Storage == value.Stack {
			r.onStack = append(r.onStack, b)
		}
	}
	return b
}

func sameSize(a, b value.Value) bool {
	return a.Known() == b.Known() && (!a.Known() || a.Equal(b.Expr))
}

// describe makes a block for the memory around an address.
func (r *recording) describe(address uint64) *block {
	b := &block{start: address, Block: value.Block{Base: r.Symbol(sym.Address, ""), Size: value.Of(r.opaque())}}
	b.Base.NonZero = true
	for _, heap := range r.event.Call.Heap {
		if heap.Address == address {
			b.Storage, b.Size = value.Heap, value.Int(int64(heap.Size))
			if heap.Freed {
				b.Died = r.site.Span
			}
			return b
		}
	}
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
func (r *recording) leaveFrames() {
	stack := r.event.Stack
	r.onStack = slices.DeleteFunc(r.onStack, func(b *block) bool {
		if len(stack) == 0 || b.frame.thread != r.event.Thread || b.frame.bottom != stack[len(stack)-1].SP || slices.Contains(stack, b.frame.caller) {
			return false
		}
		r.kill(b)
		return true
	})
}

func (r *recording) kill(b *block) {
	if r.lent[b.start] == b {
		delete(r.lent, b.start)
		r.path.Dies(r, b.Block)
		b.Died = r.site.Span
	}
}

func (r *recording) free(start, size uint64) {
	r.regions = slices.DeleteFunc(r.regions, func(region region) bool { return region.shadowed && region.start-start < size })
	for _, at := range slices.Sorted(maps.Keys(r.lent)) {
		if at-start < size {
			r.kill(r.lent[at])
		}
	}
}

// endTransfers ends the memory that reads were to fill. If nothing waited for them, their data was never to be had.
func (r *recording) endTransfers() {
	for _, at := range slices.Sorted(maps.Keys(r.lent)) {
		if b := r.lent[at]; b.awaited != nil && !r.failed {
			r.kill(b)
		}
	}
}

func (r *recording) access() {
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

func (r *recording) lentAt(address uint64) (found *block) {
	for _, b := range r.lent {
		if size, _ := b.Size.Const(); address-b.start < uint64(max(size, 1)) && (found == nil || b.start > found.start) {
			found = b
		}
	}
	return found
}

// concrete returns the number that an address stands for.
func (r *recording) concrete(address sym.Expr) (uint64, bool) {
	base, offset := address.Base()
	n, known := offset.Const()
	if b := r.blocks[base]; b != nil && known {
		return b.start + uint64(n), true
	}
	return 0, false
}

func (r *recording) opaque() sym.Expr { return r.Symbol(sym.Opaque, "").Expr() }

// addRegion notes the memory that a map or an allocation gave.
func (r *recording) addRegion(call *trace.Call, address sym.Expr) {
	added := region{start: call.Result, address: address, shadowed: call.Shadowed}
	if size := call.Function.Named("size"); size >= 0 {
		added.size = call.Args[size]
	}
	if call.Function.Enqueues {
		added.mappedAt = r.here()
		added.mappedAt.Mappings++
	}
	r.regions = slices.Insert(r.regions, r.regionIndex(call.Result)+1, added)
}

func (r *recording) dropRegion(start uint64) {
	i := r.regionIndex(start)
	if i < 0 || r.regions[i].start != start {
		return
	}
	if site := r.regions[i].mappedAt; site != nil {
		site.Mappings--
	}
	r.regions[i].mappedAt = nil
	if !r.regions[i].shadowed {
		r.regions = slices.Delete(r.regions, i, i+1)
	}
}
