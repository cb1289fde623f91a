package trace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

func record(kind Kind, words ...uint64) []byte {
	size := 8 * uint64(len(words))
	data, _ := binary.Append(nil, binary.LittleEndian, append([]uint64{48 + size, uint64(kind), 1, uint64(WordsItem), 0, size}, words...))
	return data
}

func finish() []byte {
	index := slices.IndexFunc(clapi.Functions(), func(f clapi.Function) bool { return f.Name == "clFinish" })
	return slices.Concat(record(Enter, 7, uint64(index), 0x1000), record(Leave, 7, 0, 0xffffffdc, 0))
}

func readAll(data []byte) (events []*Event, err error) {
	for reader := NewReader(bytes.NewReader(data)); ; {
		event, err := reader.Next()
		if err != nil {
			return events, err
		}
		events = append(events, event)
	}
}

func TestLeaveCompletesTheCallOfItsEnter(t *testing.T) {
	events, err := readAll(finish())
	if len(events) != 2 || !errors.Is(err, io.EOF) {
		t.Fatalf("got %v, %v", events, err)
	}
	if call := events[0].Call; call != events[1].Call || !call.Returned || call.Status != clapi.CL_INVALID_COMMAND_QUEUE || call.Args[0] != 0x1000 {
		t.Errorf("got %+v", call)
	}
}

func TestAProcessMayDieInARecord(t *testing.T) {
	data := finish()
	if events, err := readAll(data[:len(data)-5]); len(events) != 1 || events[0].Call.Returned || !errors.Is(err, io.EOF) {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestWhatTheLibraryCannotHaveWrittenIsAnError(t *testing.T) {
	for name, data := range map[string][]byte{
		"no kind": record(kinds), "no call": record(Leave, 1, 0, 0, 0), "few words": record(Shadow, 1), "zeroes": make([]byte, 64),
	} {
		if _, err := readAll(data); !errors.Is(err, ErrCorrupt) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(slices.Concat(finish(), record(Write, 0x5000, 1), record(LogClosed, 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		events, _ := readAll(data)
		for _, e := range events {
			if e.Kind == Enter && len(e.Call.Args) != len(e.Call.Function.Params) || len(e.Words) < shapes[e.Kind].words {
				t.Errorf("%+v lacks some words", e)
			}
		}
	})
}
