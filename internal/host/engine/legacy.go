package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// In a library, or a program with callbacks, one entry point makes the kernels and buffers and
// others use them. Which calls come between is unknown, so only what cannot change is handed down:
// which object a global or a member holds, and with it a kernel's parameters or a buffer's size.

// A legacy is what the entry points that have run leave to later ones.
type legacy struct {
	pool   sym.Pool
	opencl model.Path
	facts  sym.Facts
	// handles are by holder and offset. Where two objects were put in one place, there is the zero heirloom.
	handles map[holder]map[int64]heirloom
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

type heirloom struct {
	handle   *sym.Symbol
	isKernel bool
}

// maxLegacySymbols keeps the cost of starting an entry point from growing with the program.
const maxLegacySymbols = 100_000

func (m *machine) inherit() {
	if l := &m.legacy; l.opencl != nil {
		m.pool, m.opencl, m.facts = l.pool, l.opencl.Fork(), l.facts
	}
}

// inherits reports whether the machine runs an entry point that starts with the legacy of earlier ones.
func (m *machine) inherits() bool { return m.home != nil && !m.fromMain }

// receive puts the handles that were left in a holder into a block that has just been made for it.
func (m *machine) receive(b *block, h holder, onlyKernels bool) {
	if !m.inherits() {
		return
	}
	handles, ok := m.legacy.handles[h.within(m.home)]
	if !ok {
		handles = m.legacy.handles[h]
	}
	for _, offset := range slices.Sorted(maps.Keys(handles)) {
		if left := handles[offset]; left.handle != nil && (left.isKernel || !onlyKernels) {
			b.initial.put(cell{offset: offset, size: m.PointerSize, value: value.Of(left.handle.Expr())}, nil)
			if left.isKernel {
				m.kernels[left.handle] = true
			}
		}
	}
}

func structHolder(t *ir.Type) (h holder, ok bool) {
	if t == nil || t.Kind != ir.Struct || t.Name == "" || isLibraryType(t) {
		return h, false
	}
	return holder{structName: strings.TrimPrefix(t.Name, "const ")}, true
}

// noteReceiver takes the struct behind an entry point's first parameter for the one that all of them work on.
func (m *machine) noteReceiver(address sym.Expr, t *ir.Type) {
	if h, ok := structHolder(t); ok {
		b, _ := m.locate(address)
		b.holder, m.claimed[h] = h, true
		m.receive(b, h, false)
	}
}

// noteStruct learns that an address is that of a struct, as in "state = filter->private". Two
// structs of one type differ in their buffers, but the first that is seen gets the type's kernels.
func (m *machine) noteStruct(address sym.Expr, t *ir.Type) {
	h, ok := structHolder(t)
	base := address.Symbol()
	if !ok || base == nil || !address.Has(sym.Opaque, sym.Widened, sym.Address) || !m.hasKernelMember(t) {
		return
	}
	unseen := m.blockOf(base) == nil
	b, _ := m.locate(address)
	b.forKernels = true
	if b.holder == (holder{}) {
		b.holder = h
	}
	if unseen && !m.claimed[h] {
		m.claimed[h] = true
		m.receive(b, h, true)
	}
}

func (r *runner) hasKernelMember(t *ir.Type) bool {
	has, known := r.kernelStructs[t]
	if !known {
		has = t.Handle == "cl_kernel" || t.Kind == ir.Array && r.hasKernelMember(t.Elem) ||
			slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return r.hasKernelMember(f.Type) })
		r.kernelStructs[t] = has
	}
	return has
}

// bequeath adds the objects that an entry point made and kept, on the paths by which it returned.
func (m *machine) bequeath(finals []*state) {
	if finals = slices.DeleteFunc(finals, isFailing); len(finals) == 0 {
		return
	}
	best := slices.MaxFunc(finals, func(a, b *state) int { return a.progress - b.progress })
	m.state = best
	// A main starts afresh, so its objects cannot be added to those of another.
	mayAdd := (m.inherits() || m.legacy.opencl == nil) && m.pool.Len() < maxLegacySymbols
	added := false
	for _, s := range append([]*state{best}, finals...) {
		for id, c := range s.memory.All() {
			if h := m.blocks[id].holder; h != (holder{}) {
				added = m.leaveHandles(h, c, s == best && mayAdd) || added
				if h.global != nil && !h.global.Private {
					added = m.leaveHandles(h.within(m.home), c, s == best && mayAdd) || added
				}
			}
		}
	}
	if added {
		m.abandon()
		m.ranUnseenCode()
		m.legacy.pool, m.legacy.opencl, m.legacy.facts = m.pool, best.opencl, best.facts
	}
}

// leaveHandles records a holder's handles. Unless they may be adopted, they only contest what is there.
func (m *machine) leaveHandles(h holder, c *contents, adopt bool) (added bool) {
	for _, inside := range c.cells {
		if !inside.value.Has(sym.Handle) {
			continue
		}
		if m.legacy.handles[h] == nil {
			m.legacy.handles[h] = map[int64]heirloom{}
		}
		handles, s := m.legacy.handles[h], inside.value.Symbol()
		switch earlier, taken := handles[inside.offset]; {
		case taken && earlier.handle == s:
		case taken || !adopt || s == nil || m.lasting.Get(s.ID) == nil:
			handles[inside.offset] = heirloom{}
		default:
			handles[inside.offset], added = heirloom{handle: s, isKernel: m.kernels[s]}, true
		}
	}
	return added
}

// noteLifetime keeps track of the objects that are worth handing down: made here, and not released.
func (m *machine) noteLifetime(name string, args []value.Value, result value.Value) {
	if s := result.Symbol(); s != nil && roleOf(name) == makesObjects {
		m.lasting.Set(s.ID, s)
	}
	if strings.HasPrefix(name, "clRelease") && len(args) > 0 && args[0].Symbol() != nil && !m.frame.fn.Library {
		m.lasting.Set(args[0].Symbol().ID, nil)
	}
}

// keepCommonLasting drops the objects that another path has released, or never made.
func (s *state) keepCommonLasting(other *state) {
	own := s.lasting.Fork()
	for id := range pmap.Diff(&own, &other.lasting) {
		s.lasting.Set(id, nil)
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
	case "clCreateKernel", "clCreateBuffer":
		return makesObjects
	}
	return usesObjects
}
