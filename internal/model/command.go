package model

import "github.com/cllint/cllint/internal/sym"

// A Command is work that was enqueued, or a user event. It does not change once rules have seen it.
type Command struct {
	Op       *Op
	Queue    *Object // nil for a user event, or if the queue is not known
	Blocking bool    // it is certain that the call waits for it
	Memory   []MemoryUse
	Host     []HostUse

	id    int
	after []int // the commands, unfinished at the time, that end before it starts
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
}

// A HostUse is host memory that a command reads or writes while it runs.
type HostUse struct {
	Operand *Operand // the pointer
	Address sym.Expr // of the first byte
	// Size reaches from there to the last byte, by the pitches of a rectangle or
	// image. It is opaque if not known.
	Size  sym.Expr
	Write bool
	// Gaps is true if the command may skip bytes in between.
	Gaps bool
}

// A Mapping is one successful map. It does not change.
type Mapping struct {
	Command *Command
	Object  *Object
	// Address is what the map returned. For SVM and USE_HOST_PTR objects it points into memory that was there before.
	Address      sym.Expr
	Offset, Size sym.Expr // in bytes; Size is opaque for an image
	Flags        int64    // valid if FlagsKnown is true
	FlagsKnown   bool
}
