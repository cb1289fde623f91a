// Package trace reads what the watch library recorded of one process.
//
// A trace is a list of records. A record is three 64-bit words (its size in bytes,
// its Kind and its thread) and a list of items. An item is three words (its Tag,
// an address and the size of its data) and that data. The library and this reader
// are always of one version of cllint, so the format is no interface.
package trace

import (
	"encoding/binary"
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Kind is the kind of a record.
type Kind uint64

// The kinds of record, and the words that they hold.
const (
	ModuleLoaded Kind = iota // bias, start and end; the text is the path
	Enter                    // the call's serial number, the function's index in clapi, the arguments
	Leave                    // serial number, result, status and whether it is a shadow; the text is a build log or a device's name
	Read                     // address and size of an access that a protection or a checksum showed
	Write
	Touch  // the address of a watchpoint, which does not tell a read from a write
	Free   // address and size of a heap block that OpenCL was given, or of an old shadow
	Lost   // address and size of a mapping to which no pointer is left
	Fault  // the address of a segmentation fault
	Sample // the serial number of a launch whose buffers are captured
	Full   // recording ends here
)

// Tag is the kind of an item.
type Tag uint64

// The kinds of item.
const (
	WordsItem Tag = iota
	StackItem     // pairs of words, as in a Frame
	MemoryItem
	HeapItem // the size of the heap block at the address
	FreedItem
	TextItem
)

// UnreadMark ends a file of captured content until the driver has filled it.
const UnreadMark = "\xfb\xf9\xfd\xf8\xfc\xfa\xf7\xf6"

// A Trace is the history of one process.
type Trace struct {
	Path    string
	Modules []Module
	Events  []Event
	// Truncated is true if the process did more than was recorded.
	Truncated bool
}

// A Module is an executable or a library in memory.
type Module struct {
	Path             string
	Bias, Start, End uint64
}

// A Frame is a function that is running. PC lies within the instruction that it is at.
// SP is the low end of its part of the stack, or 0 if that is not known.
type Frame struct{ PC, SP uint64 }

// An Event is the entry or exit of a call, or something that happened to memory.
type Event struct {
	Kind          Kind
	Thread        uint64
	Stack         []Frame // the innermost first
	Call          *Call   // of Enter and Leave
	Address, Size uint64
}

// A Call is one OpenCL call.
type Call struct {
	Serial   uint64
	Function *clapi.Function
	Args     []uint64
	Stack    []Frame
	// Before is the memory that it reads, and After the memory that it has written.
	Before, After Memory
	Heap          []HeapBlock // those that start where its pointers point

	Returned bool // false if the process crashed or hung in it
	Result   uint64
	Status   int32
	Remark   string
	Sampled  bool // a launch whose buffers were captured
	Shadowed bool // a map that returned a copy, whose addresses stay reserved after the unmap
}

// A HeapBlock is a block from malloc or new.
type HeapBlock struct {
	Address, Size uint64
	Freed         bool
}

// Memory is copies of parts of the process's memory.
type Memory []Piece

// A Piece is some bytes and their address.
type Piece struct {
	Address uint64
	Data    []byte
}

// From returns the longest copy of the bytes from an address on.
func (m Memory) From(address uint64) (data []byte) {
	for _, piece := range m {
		if offset := address - piece.Address; offset < uint64(len(piece.Data)) && len(piece.Data[offset:]) > len(data) {
			data = piece.Data[offset:]
		}
	}
	return data
}

// Number returns the unsigned integer of up to 8 bytes at an address.
func (m Memory) Number(address uint64, size int64) (uint64, bool) {
	data := m.From(address)
	if size < 1 || size > 8 || int64(len(data)) < size {
		return 0, false
	}
	var word [8]byte
	copy(word[:], data[:size])
	return binary.LittleEndian.Uint64(word[:]), true
}

// Unfinished reports whether some call has not returned.
func (t *Trace) Unfinished() bool {
	return slices.ContainsFunc(t.Events, func(event Event) bool { return event.Kind == Enter && !event.Call.Returned })
}
