package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// maxMappings bounds the outstanding mappings of a path. Older ones are forgotten.
const maxMappings = 48

// A Mapping is one successful map. It does not change.
type Mapping struct {
	Command *Command
	Object  *Object
	// Address is what the map returned, which is Start bytes into Block.
	Address, Start sym.Expr
	Block          *sym.Symbol
	// InPlace is true for SVM and USE_HOST_PTR objects, whose memory was there before the map.
	InPlace      bool
	Offset, Size sym.Expr // in bytes; both are opaque for an image
	Flags        int64    // valid if FlagsKnown is true
	FlagsKnown   bool
}

// Span returns the map call.
func (m *Mapping) Span() source.Span { return m.Command.Op.Span() }

// Range returns the mapped bytes of the object.
func (m *Mapping) Range() Range { return Range{Offset: m.Offset, Size: m.Size} }

// Has reports whether the mapping is known to have one of the flags.
func (m *Mapping) Has(flags int64) bool { return m.FlagsKnown && m.Flags&flags != 0 }

// A MapState is what one path knows of a mapping.
type MapState struct {
	*Mapping
	Unmapped      *Op  // nil while it is outstanding
	Read, Written bool // the host may have done so
	Lost          bool // the program no longer has the address
	Shared        bool // the address was returned, or stored where other functions can see it
	Escaped       bool // code that is not seen may have the address
	Unsure        bool // it may have been unmapped, or never made
}

func (m MapState) watched(block *sym.Symbol) bool {
	return m.Block == block && !m.InPlace && !m.Lost && !m.Escaped && !m.Unsure
}

// Mappings returns the mappings that may be outstanding, the oldest first. The list must not be changed.
func (c *Context) Mappings() []MapState { return c.path.mapped }

// Unmapped returns the last mapping of a block that ended, or nil.
func (c *Context) Unmapped(block *sym.Symbol) *MapState { return c.path.unmapped.Get(block.ID) }

// Covers reports whether an access certainly lies in a mapping.
func (c *Context) Covers(m *Mapping, access *Access) bool {
	return m.Block == access.Block.Base && (!m.InPlace || c.Touches(access, Range{Offset: m.Start, Size: m.Size}))
}

func (p *path) mapIndex(mapping *Mapping) int {
	return slices.IndexFunc(p.mapped, func(m MapState) bool { return m.Mapping == mapping })
}

func (s step) mapMemory(command *Command) sym.Expr {
	m := &Mapping{Command: command}
	m.Flags, m.FlagsKnown = s.number(s.op.Role(clapi.Flags).Expr)
	if len(command.Memory) > 0 {
		m.Object = command.Memory[0].Object
	}
	if m.Object != nil && command.Memory[0].Linear {
		m.Offset, m.Size = command.Memory[0].Offset, command.Memory[0].Size
	} else {
		m.Offset, m.Size = s.opaque(), s.opaque()
	}
	s.place(m)
	if m.Object == nil {
		return m.Address
	}
	for c, r := range s.rules(s.Host) {
		if r.Mapped != nil {
			r.Mapped(c, m)
		}
	}
	s.addMapping(MapState{Mapping: m})
	if m.Flags != clapi.CL_MAP_READ || m.InPlace {
		s.forgetContent(m.Object)
	}
	return m.Address
}

func (p *path) addMapping(m MapState) {
	if len(p.mapped) == maxMappings {
		p.distrust(p.mapped[0].Object)
	}
	p.mapped = appendBounded(p.mapped, m, maxMappings)
}

// place gives a mapping its address.
func (s step) place(m *Mapping) {
	switch o := m.Object; {
	case s.op.Name == "clEnqueueSVMMap":
		m.Address = s.op.Value("svm_ptr")
	case o != nil && o.HostBlock != nil && o.Kind == Buffer:
		m.Address, s.op.Returned = sym.Add(o.HostPtr, m.Offset), new(value.Origin)
		// A test of the result cannot be told from one of the program's own pointer.
		s.op.CallSite.ResultUnseen = s.op.CallSite.ResultUnseen || !s.op.Discarded
	default:
		size := value.Of(m.Size)
		if operand := s.op.Arg("size"); operand != nil {
			size = operand.Value
		}
		m.Block = s.Allocate(value.Mapping, size)
		m.Address = m.Block.Expr()
		s.setResult(m.Block)
		return
	}
	block, start, ok := s.Block(m.Address)
	if !ok {
		m.Object = nil
		return
	}
	m.Block, m.Start, m.InPlace = block.Base, start, true
	if block.Storage != value.SVM {
		s.Clobber(m.Address, m.Size)
	}
}

// Ends returns the outstanding mapping at the address that an unmap is given, or nil.
// It may be another object's.
func (c *Context) Ends(unmap *Op) *Mapping { return c.path.ends(unmap) }

func (p *path) ends(unmap *Op) (found *Mapping) {
	address, o := unmap.Value("mapped_ptr", "svm_ptr"), unmap.Object("memobj", "svm_ptr")
	for _, m := range p.mapped {
		if m.Address.Equal(address) && (found == nil || m.Object == o && found.Object != o) {
			found = m.Mapping
		}
	}
	return found
}

// unmapMemory ends the mapping that the call names or, if it names none, the one it was meant for.
func (s step) unmapMemory(command *Command) {
	if i := s.mapIndex(command.Ends); i >= 0 {
		ended := s.mapped[i]
		ended.Unmapped = s.op
		s.unmapped.Set(ended.Block.ID, &ended)
		s.mapped = withoutItem(s.mapped, i)
		return
	}
	o := s.op.Object("memobj", "svm_ptr")
	s.distrust(o)
	if i := slices.IndexFunc(s.mapped, func(m MapState) bool { return m.Object == o }); i >= 0 {
		s.mapped = withoutItem(s.mapped, i)
	}
	mayBeMeant := func(m MapState) bool { return m.Object == o || o == nil || o.Made == nil || m.Object.Made == nil }
	s.mapped = edited(s.mapped, mayBeMeant, func(m *MapState) { m.Unsure = true })
}

// IsCoarseSVM reports whether the host may touch an allocation only while it is mapped, and all its maps are seen.
func (c *Context) IsCoarseSVM(o *Object) bool {
	state := c.State(o)
	return o.Kind == SVM && o.FlagsKnown && !o.Has(clapi.CL_MEM_SVM_FINE_GRAIN_BUFFER) && !state.Escaped && state.Released == nil
}
