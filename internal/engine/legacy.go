package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// In a library, one entry point makes the kernels and buffers and others use them.
// Which calls come between is unknown, so only what cannot change is handed down:
// which object a global or a member holds, and with it a kernel's parameters or a buffer's size.

// A legacy is what the entry points that have run leave to later ones.
type legacy struct {
	pool   sym.Pool
	opencl model.Path
	facts  sym.Facts
	// handles are by *ir.Global, or by the name of a struct that entry points take a pointer to, and then by offset.
	// Where two objects were put in one place, there is 0.
	handles map[any]map[int64]sym.Expr
}

// maxLegacySymbols keeps the cost of starting an entry point from growing with the program.
const maxLegacySymbols = 100_000

func (m *machine) inherit() {
	if l := &m.legacy; l.opencl != nil {
		m.pool, m.opencl, m.facts = l.pool, l.opencl.Fork(), l.facts
	}
	m.inherits = true
}

// receive puts the handles that were left in a holder into a block that has just been made for it.
func (m *machine) receive(b *block, holder any) {
	if !m.inherits {
		return
	}
	m.heirs[b] = holder
	handles := m.legacy.handles[holder]
	for _, offset := range slices.Sorted(maps.Keys(handles)) {
		if handle := handles[offset]; !handle.Is(0) {
			b.initial.put(cell{offset: offset, size: m.PointerSize, value: value.Of(handle)}, nil)
		}
	}
}

// receiveThrough does that for the struct behind a parameter.
func (m *machine) receiveThrough(param *ir.Type, address sym.Expr) {
	if param != nil && param.Elem != nil && param.Elem.Kind == ir.Struct && param.Elem.Name != "" && !isLibraryType(param.Elem) {
		b, _ := m.locate(address)
		m.receive(b, strings.TrimPrefix(param.Elem.Name, "const "))
	}
}

// bequeath adds the objects that an entry point made and kept, on the paths by which it returned.
func (m *machine) bequeath(finals []*state) {
	finals = slices.DeleteFunc(finals, isFailing)
	if !m.inherits || len(finals) == 0 {
		return
	}
	best := slices.MaxFunc(finals, func(a, b *state) int { return a.progress - b.progress })
	roomy := m.pool.New(sym.Opaque, "").ID < maxLegacySymbols
	added := false
	for _, s := range append([]*state{best}, finals...) {
		for id, c := range s.memory.All() {
			if holder := m.heirs[m.blocks[id]]; holder != nil {
				added = m.leaveHandles(holder, c, s == best && roomy) || added
			}
		}
	}
	if added {
		m.state = best
		m.abandon()
		m.ranUnseenCode()
		m.legacy.pool, m.legacy.opencl, m.legacy.facts = m.pool, best.opencl, best.facts
	}
}

// leaveHandles records a holder's handles. Unless they may be adopted, they only contest what is there.
func (m *machine) leaveHandles(holder any, c *contents, adopt bool) (added bool) {
	for _, inside := range c.cells {
		if !inside.value.Has(sym.Handle) {
			continue
		}
		if m.legacy.handles[holder] == nil {
			m.legacy.handles[holder] = map[int64]sym.Expr{}
		}
		handles, s := m.legacy.handles[holder], inside.value.Symbol()
		switch earlier, taken := handles[inside.offset]; {
		case taken && earlier.Equal(inside.value.Expr):
		case taken || !adopt || s == nil || !m.lasting[s]:
			handles[inside.offset] = sym.Const(0)
		default:
			handles[inside.offset], added = s.Expr(), true
		}
	}
	return added
}

// noteLifetime keeps track of the objects that are worth handing down: made here, and not released.
func (m *machine) noteLifetime(name string, args []value.Value, result value.Value) {
	if s := result.Symbol(); s != nil && makesLasting(name) {
		m.lasting[s] = true
	}
	if strings.HasPrefix(name, "clRelease") && len(args) > 0 && !m.failing && !m.frame.fn.Library {
		delete(m.lasting, args[0].Symbol())
	}
}

func makesLasting(name string) bool { return name == "clCreateKernel" || name == "clCreateBuffer" }
