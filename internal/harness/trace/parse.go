package trace

import (
	"encoding/binary"
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Parse reads a trace. A process can die in the middle of a record, so it stops at the first that is not whole.
func Parse(path string, data []byte) *Trace {
	t, calls := &Trace{Path: path}, map[uint64]*Call{}
	for len(data) >= headerSize {
		size, kind, thread := header(data)
		if size < headerSize || size > uint64(len(data)) {
			break
		}
		t.add(Kind(kind), thread, parseRecord(data[headerSize:size]), calls)
		data = data[size:]
	}
	return t
}

const headerSize = 24

func header(data []byte) (a, b, c uint64) {
	return binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:]), binary.LittleEndian.Uint64(data[16:])
}

type record struct {
	words  []uint64
	stack  []Frame
	memory Memory
	heap   []HeapBlock
	text   string
}

func parseRecord(data []byte) (r record) {
	for len(data) >= headerSize {
		tag, address, size := header(data)
		data = data[headerSize:]
		if size > uint64(len(data)) {
			break
		}
		content := data[:size:size]
		data = data[size:]
		switch Tag(tag) {
		case WordsItem:
			r.words = append(r.words, words(content)...)
		case StackItem:
			for pair := range slices.Chunk(words(content), 2) {
				r.stack = append(r.stack, Frame{PC: pair[0], SP: pair[len(pair)-1]})
			}
		case MemoryItem:
			r.memory = append(r.memory, Piece{Address: address, Data: content})
		case HeapItem, FreedItem:
			for _, size := range words(content) {
				r.heap = append(r.heap, HeapBlock{Address: address, Size: size, Freed: Tag(tag) == FreedItem})
			}
		case TextItem:
			r.text = string(content)
		}
	}
	return r
}

func words(data []byte) []uint64 {
	list := make([]uint64, len(data)/8)
	for i := range list {
		list[i] = binary.LittleEndian.Uint64(data[8*i:])
	}
	return list
}

// add takes a record, whose words are as its Kind says. One that does not fit is left out.
func (t *Trace) add(kind Kind, thread uint64, r record, calls map[uint64]*Call) {
	event, w := Event{Kind: kind, Thread: thread, Stack: r.stack}, r.words
	switch functions := clapi.Functions(); {
	case kind == Full:
		t.Truncated = true
	case len(w) < 2:
	case kind == ModuleLoaded && len(w) == 3:
		t.Modules = append(t.Modules, Module{Path: r.text, Bias: w[0], Start: w[1], End: w[2]})
	case kind == Enter && w[1] < uint64(len(functions)) && len(w) == 2+len(functions[w[1]].Params):
		event.Call = &Call{Serial: w[0], Function: &functions[w[1]], Args: w[2:], Stack: r.stack, Before: r.memory, Heap: r.heap}
		calls[w[0]] = event.Call
		t.Events = append(t.Events, event)
	case kind == Leave && len(w) == 4 && calls[w[0]] != nil:
		call := calls[w[0]]
		call.Result, call.Status, call.Shadowed = w[1], int32(w[2]), w[3] != 0
		call.Returned, call.After, call.Remark = true, r.memory, r.text
		event.Call, event.Stack = call, call.Stack
		t.Events = append(t.Events, event)
		delete(calls, w[0])
	case kind == Sample && calls[w[0]] != nil:
		calls[w[0]].Sampled = true
	case Read <= kind && kind <= Fault:
		event.Address, event.Size = w[0], w[1]
		t.Events = append(t.Events, event)
	}
}
