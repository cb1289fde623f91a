package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// In a library, or a program with callbacks, one entry point makes the buffers and
// others use them. Which calls come between is unknown, so only what cannot change is passed on:
// which object a global or a member holds, and with it a buffer's size. Kernels are left to package flow.

// sharedObjects is what the entry points that have run leave to later ones.
type sharedObjects struct {
	pool   sym.Pool
	opencl model.Path
	facts  sym.Facts
	// handles are by holder and offset. Where two objects were put in one place, there is the zero sharedHandle.
	handles map[holder]map[int64]sharedHandle
}

type sharedHandle struct {
	handle  *sym.Symbol
	made    source.Span
	assumed evidence.Set
}

// sharing is one entry point's use of the shared objects.
type sharing struct {
	*cursor
	program *program
	objects *sharedObjects
	home    *ir.Unit // of the entry point

	holders    map[*memory.Block]holder // under which a block's handles are shared
	forKernels map[*memory.Block]bool   // structs with room for a kernel
	kernels    map[*sym.Symbol]bool
	made       map[*sym.Symbol]source.Span
}

func newSharing(c *cursor, p *program, objects *sharedObjects) *sharing {
	return &sharing{
		cursor: c, program: p, objects: objects, made: map[*sym.Symbol]source.Span{},
		holders: map[*memory.Block]holder{}, forKernels: map[*memory.Block]bool{}, kernels: map[*sym.Symbol]bool{},
	}
}

// A holder is a place that entry points have in common: a global, or any struct of one type.
type holder struct {
	global     *ir.Global
	structName string
	// unit is set for what the entry points of one file alone left there. Plugins often share a global, one at a time.
	unit *ir.Unit
}

func (h holder) within(unit *ir.Unit) holder {
	h.unit = unit
	return h
}

// maxSharedSymbols keeps the cost of starting an entry point from growing with the program.
const maxSharedSymbols = 100_000

func (sh *sharing) restore() {
	if l := sh.objects; l.opencl != nil {
		sh.symbols.Pool, sh.opencl, sh.Facts = l.pool, l.opencl.Fork(), l.facts
	}
}

// restores reports whether the machine runs an entry point that starts with the objects of earlier ones.
func (sh *sharing) restores() bool { return sh.home != nil && !sh.fromMain }

// receive puts the handles that were left in a holder into a block that has just been made for it.
func (sh *sharing) receive(b *memory.Block, h holder) {
	if !sh.restores() {
		return
	}
	handles, ok := sh.objects.handles[h.within(sh.home)]
	if !ok {
		handles = sh.objects.handles[h]
	}
	for _, offset := range slices.Sorted(maps.Keys(handles)) {
		if left := handles[offset]; left.handle != nil {
			handle := value.Of(left.handle.Expr()).Assuming(left.assumed)
			if h.global == nil || !h.global.Private {
				handle = handle.Assuming(evidence.Assume(evidence.SameObject, left.made, "'%s' holds the object that is created here", cmp.Or(left.handle.Name, h.structName)))
			}
			b.Initial.Put(memory.Cell{Offset: offset, Size: sh.mem.PointerSize, Value: handle}, nil)
		}
	}
}

func structHolder(t *ir.Type) (h holder, ok bool) {
	if t == nil || t.Kind != ir.Struct || t.Name == "" || memory.IsLibraryType(t) {
		return h, false
	}
	return holder{structName: strings.TrimPrefix(t.Name, "const ")}, true
}

// noteReceiver takes the struct behind an entry point's first parameter for the one that all of them work on.
func (sh *sharing) noteReceiver(address sym.Expr, t *ir.Type) {
	if h, ok := structHolder(t); ok {
		b, _ := sh.mem.Locate(address)
		sh.holders[b] = h
		sh.receive(b, h)
	}
}

// save adds the objects that an entry point made and kept, on the paths by which it returned.
func (sh *sharing) save(finals []*state, handles *tracker) {
	if finals = slices.DeleteFunc(finals, isFailing); len(finals) == 0 {
		return
	}
	best := slices.MaxFunc(finals, func(a, b *state) int { return a.progress - b.progress })
	sh.follow(best)
	// A main starts afresh, so its objects cannot be added to those of another.
	mayAdd := (sh.restores() || sh.objects.opencl == nil) && sh.symbols.Len() < maxSharedSymbols
	added := false
	for _, s := range append([]*state{best}, finals...) {
		for b, c := range sh.mem.Changes(&s.Path) {
			if h := sh.holders[b]; h != (holder{}) {
				added = sh.saveHandles(h, c, s == best && mayAdd) || added
				if h.global != nil && !h.global.Private {
					added = sh.saveHandles(h.within(sh.home), c, s == best && mayAdd) || added
				}
			}
		}
	}
	if added {
		handles.abandon()
		sh.ranUnseenCode()
		sh.objects.pool, sh.objects.opencl, sh.objects.facts = sh.symbols.Pool, best.opencl, best.Facts
	}
}

// saveHandles records a holder's handles. Unless they may be adopted, they only contest what is there.
func (sh *sharing) saveHandles(h holder, c *memory.Contents, adopt bool) (added bool) {
	for _, inside := range c.Cells {
		if !inside.Value.Has(sym.Handle) || sh.kernels[inside.Value.Symbol()] {
			continue
		}
		if sh.objects.handles[h] == nil {
			sh.objects.handles[h] = map[int64]sharedHandle{}
		}
		handles, s := sh.objects.handles[h], inside.Value.Symbol()
		switch earlier, taken := handles[inside.Offset]; {
		case taken && earlier.handle == s:
		case taken || !adopt || s == nil || sh.alive.Get(s.ID) == nil:
			handles[inside.Offset] = sharedHandle{}
		default:
			handles[inside.Offset], added = sharedHandle{handle: s, made: sh.made[s], assumed: inside.Value.Assumed}, true
		}
	}
	return added
}

// noteLifetime keeps track of the objects that are worth handing down: made here, and not released.
func (sh *sharing) noteLifetime(name string, args []value.Value, result value.Value) {
	if s := result.Symbol(); s != nil && roleOf(name) == makesObjects {
		sh.alive.Set(s.ID, s)
		sh.made[s] = sh.frame.user().instr.Span
	}
	if strings.HasPrefix(name, "clRelease") && len(args) > 0 && args[0].Symbol() != nil && !sh.frame.fn.Library {
		sh.alive.Set(args[0].Symbol().ID, nil)
	}
}

// keepCommonAlive drops the objects that another path has released, or never made.
func (s *state) keepCommonAlive(other *state) {
	own := s.alive.Fork()
	for id := range pmap.Diff(&own, &other.alive) {
		s.alive.Set(id, nil)
	}
}

// A role orders the entry points: the higher go first, so that the others can inherit from them.
type role uint8

const (
	usesObjects role = iota
	makesObjects
	buildsPrograms
)

func roleOf(call string) role {
	switch call {
	case "clBuildProgram":
		return buildsPrograms
	case "clCreateKernel", "clCreateBuffer", ir.NamedKernel:
		return makesObjects
	}
	return usesObjects
}
