package trace

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// LargestRecord bounds the bytes of a record.
const LargestRecord = 64 << 20

const headerSize = 24

// ErrCorrupt means that the trace is not as the library writes it.
var ErrCorrupt = errors.New("the program has overwritten the watch's memory")

// A Reader decodes the records of one process. It keeps only the calls that have not returned.
type Reader struct {
	input *bufio.Reader
	open  map[uint64]*Call
}

// NewReader returns a Reader of a stream.
func NewReader(input io.Reader) *Reader {
	return &Reader{input: bufio.NewReaderSize(input, 1<<16), open: map[uint64]*Call{}}
}

// Next returns the next event. A process can die in the middle of a record, so that is io.EOF too.
func (r *Reader) Next() (*Event, error) {
	head, err := r.input.Peek(headerSize)
	if err != nil {
		return nil, err
	}
	size, kind, thread := header(head)
	if size < headerSize || size > LargestRecord || kind >= uint64(kinds) {
		return nil, ErrCorrupt
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r.input, data); errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, io.EOF
	} else if err != nil {
		return nil, err
	}
	event := &Event{Kind: Kind(kind), Thread: thread}
	memory, heap := event.readItems(data[headerSize:])
	if shape := shapes[kind]; len(event.Words) < shape.words || len(event.Texts) < shape.texts || !r.complete(event, memory, heap) {
		return nil, ErrCorrupt
	}
	return event, nil
}

func header(data []byte) (a, b, c uint64) {
	return binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:]), binary.LittleEndian.Uint64(data[16:])
}

func (e *Event) readItems(data []byte) (memory Memory, heap []HeapBlock) {
	e.Words = make([]uint64, 0, 12)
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
			for ; len(content) >= 8; content = content[8:] {
				e.Words = append(e.Words, binary.LittleEndian.Uint64(content))
			}
		case StackItem:
			e.Stack = make([]Frame, size/16)
			for i := range e.Stack {
				e.Stack[i] = Frame{PC: binary.LittleEndian.Uint64(content[16*i:]), SP: binary.LittleEndian.Uint64(content[16*i+8:])}
			}
		case MemoryItem:
			memory = append(memory, Piece{Address: address, Data: content})
		case HeapItem, FreedItem:
			if size == 8 {
				heap = append(heap, HeapBlock{Address: address, Size: binary.LittleEndian.Uint64(content), Freed: Tag(tag) == FreedItem})
			}
		case TextItem:
			e.Texts = append(e.Texts, string(content))
		}
	}
	return memory, heap
}

// complete fills in what an event's words stand for, and reports whether they fit.
func (r *Reader) complete(e *Event, memory Memory, heap []HeapBlock) bool {
	switch w, functions := e.Words, clapi.Functions(); e.Kind {
	case Enter:
		if w[1] >= uint64(len(functions)) || len(w) != 2+len(functions[w[1]].Params) {
			return false
		}
		e.Call = &Call{Serial: w[0], Function: &functions[w[1]], Args: w[2:], Stack: e.Stack, Before: memory, Heap: heap}
		r.open[w[0]] = e.Call
	case Leave, Caller, Unchecked:
		if e.Call = r.open[w[0]]; e.Call == nil {
			return false
		}
		e.Stack = e.Call.Stack
		if call := e.Call; e.Kind == Leave {
			call.Returned, call.Result, call.Status, call.Shadowed, call.After = true, w[1], int32(w[2]), w[3] != 0, memory
			if len(e.Texts) > 0 {
				call.Remark = e.Texts[0]
			}
			delete(r.open, w[0])
		}
	case Read, Write, Touch, Free, Lost, Fault:
		e.Address, e.Size = w[0], w[1]
	}
	return true
}
