package model

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Command is work that was enqueued, or a user event. It does not change once rules have seen it.
type Command struct {
	Op       *Op
	Queue    *Object // nil for a user event, or if the queue is not known
	Blocking bool    // it is certain that the call waits for it
	Memory   []MemoryUse
	Host     []HostUse
	Ends     *Mapping // of an unmap; nil if it names none
	Launch   *Launch  // nil for other commands
	Event    *Object  // nil if the program did not ask for it; set after the hooks ran
	// Gates are the user events that must be complete before it can be. They may be complete by now.
	Gates []*Command

	id    int
	after []int // the commands, unfinished at the time, that end before it starts
	setBy *Op   // the call that gave a user event its status; kept only in a Run
}

// A MemoryUse is what a command does with one memory object.
type MemoryUse struct {
	Object  *Object
	Operand *Operand // nil for a kernel's argument
	Binding *Binding // nil but for a kernel's argument
	// Reads and Writes are true if that is certain; MayWrite is false only if no write can happen.
	Reads, Writes, MayWrite bool
	// Offset and Size are the bytes of a linear transfer, fill or map, if Linear is true.
	Offset, Size sym.Expr
	Linear       bool
	Kernel       launch.Use // what the kernel does, if its text was found
}

// ReadsFirst reports whether the command certainly depends on what the object held before it.
func (u MemoryUse) ReadsFirst() bool {
	return u.Binding == nil && u.Reads || u.Kernel.ReadFirst.IsValid()
}

// InRoot returns the bytes of a linear use within the object that holds the data.
func (u MemoryUse) InRoot() Range {
	return Range{Offset: sym.Add(u.Object.Origin, u.Offset), Size: u.Size}
}

// A HostUse is host memory that a command reads or writes while it runs.
type HostUse struct {
	Operand *Operand // the pointer
	Address sym.Expr // of the first byte
	// Block is what Address points into, Offset bytes from its start; nil if not known.
	Block  *sym.Symbol
	Offset sym.Expr
	// Size reaches from there to the last byte, by the pitches of a rectangle or
	// image. It is opaque if not known.
	Size  sym.Expr
	Write bool
	// Gaps is true if the command may skip bytes in between.
	Gaps bool
}

// Range returns the bytes of Block from the first to the last.
func (u HostUse) Range() Range { return Range{Offset: u.Offset, Size: u.Size} }

func (s step) newCommand() *Command {
	return &Command{Op: s.op, id: s.op.serial}
}

// IsUserEvent reports whether c stands for a user event.
func (c *Command) IsUserEvent() bool { return c.Op.Name == "clCreateUserEvent" }

// IsMap reports whether c maps a memory object or SVM.
func (c *Command) IsMap() bool {
	name := c.Op.Name
	return name == "clEnqueueMapBuffer" || name == "clEnqueueMapImage" || name == "clEnqueueSVMMap"
}

func (c *Command) isUnmap() bool {
	return c.Op.Name == "clEnqueueUnmapMemObject" || c.Op.Name == "clEnqueueSVMUnmap"
}

func (c *Command) usesBlock(block *sym.Symbol) bool {
	for i := range c.Host {
		if c.Host[i].Block == block {
			return true
		}
	}
	return false
}
