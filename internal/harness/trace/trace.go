// Package trace reads what the watch library streams from one process.
//
// A trace is a list of records. A record is three 64-bit words (its size in bytes,
// its Kind and its thread) and a list of items. An item is three words (its Tag,
// an address and the size of its data) and that data. The library and this reader
// are always of one version of cllint, so the format is no interface.
package trace

import (
	"encoding/binary"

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
	Touch      // the address of a watchpoint, which does not tell a read from a write
	Free       // address and size of a heap block that OpenCL was given, or of an old shadow
	Lost       // address and size of a mapping to which no pointer is left
	Fault      // the address of a segmentation fault
	ScriptLine // the number that stands for a line of a script in stacks, and that line; the texts are the file and the function
	Unwatched  // the text says what the watch cannot see
	Caller     // the serial number of a launch, and the number that marks the faults of this kernel from this stack
	Unchecked  // the serial number of a launch; the texts are the kernel, the checks that were left out unless all were, and why
	LogClosed  // the number of a log that is complete

	// The rest are questions, after which the thread waits for an Answer.

	Built  // a program, whether it was linked, and its devices unless it is for all; the text is the working folder
	Plan   // a program, a device, its Traits and the number of parameters; the texts are the kernel and maybe the driver's macros
	Source // a program, a device, its Traits, a variant and a group's three sizes; the text is the kernel
	Shadow // a twin, a caller, Traits, the most bytes, dimensions, three global and three local sizes, and each memory's size and identity

	kinds
)

// shapes holds the least words and texts of each kind.
var shapes = [kinds]struct{ words, texts int }{
	ModuleLoaded: {3, 1}, Enter: {2, 0}, Leave: {4, 0}, Read: {2, 0}, Write: {2, 0}, Touch: {2, 0}, Free: {2, 0}, Lost: {2, 0}, Fault: {2, 0},
	ScriptLine: {2, 2}, Unwatched: {0, 1}, Caller: {2, 0}, Unchecked: {1, 3}, LogClosed: {1, 0},
	Built: {2, 1}, Plan: {4, 1}, Source: {7, 1}, Shadow: {11, 0},
}

// IsQuestion reports whether a record needs an Answer.
func (k Kind) IsQuestion() bool { return k >= Built }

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

// A Module is an executable or a library in memory.
type Module struct {
	Path             string
	Bias, Start, End uint64
}

// A Frame is a function that is running. PC lies within the instruction that it is at.
// SP is the low end of its part of the stack, or 0 if that is not known.
type Frame struct{ PC, SP uint64 }

// An Event is one record.
type Event struct {
	Kind          Kind
	Thread        uint64
	Stack         []Frame  // the innermost first
	Call          *Call    // of Enter, Leave, Caller and Unchecked
	Address, Size uint64   // of what happened to memory
	Words         []uint64 // as the Kind says
	Texts         []string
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

	Returned bool // false until its Leave
	Result   uint64
	Status   int32
	Remark   string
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
