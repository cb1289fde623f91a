package observe

import (
	"encoding/binary"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func record(kind trace.Kind, words ...uint64) []byte {
	size := 8 * uint64(len(words))
	data, _ := binary.Append(nil, binary.LittleEndian, append([]uint64{48 + size, uint64(kind), 1, uint64(trace.WordsItem), 0, size}, words...))
	return data
}

func call(serial uint64, name string, result uint64, args ...uint64) []byte {
	index := slices.IndexFunc(clapi.Functions(), func(f clapi.Function) bool { return f.Name == name })
	return slices.Concat(record(trace.Enter, append([]uint64{serial, uint64(index)}, args...)...), record(trace.Leave, serial, result, 0, 0))
}

const context, buffer = 0x1000, 0x2000

func releasedTwice(between ...[]byte) []byte {
	return slices.Concat(
		call(1, "clCreateBuffer", buffer, context, 0, 64, 0, 0),
		call(2, "clReleaseMemObject", 0, buffer),
		slices.Concat(between...),
		call(9, "clReleaseMemObject", 0, buffer),
	)
}

func rulesOf(dir string, data []byte, ending Ending) (ids []string) {
	for _, f := range Trace(trace.Parse("", data), ending, dir, source.NewFiles(dir, nil), filepath.Clean).Findings {
		ids = append(ids, f.Rule)
	}
	return ids
}

func TestAReusedAddressIsANewObject(t *testing.T) {
	if got := rulesOf(t.TempDir(), releasedTwice(), Succeeded); !slices.Equal(got, []string{"use-after-release"}) {
		t.Errorf("a second release gave %q", got)
	}
	if got := rulesOf(t.TempDir(), releasedTwice(call(3, "clCreateBuffer", buffer, context, 0, 64, 0, 0)), Succeeded); got != nil {
		t.Errorf("the release of a new buffer at the same address gave %q", got)
	}
}

func TestACallCutShortIsStillJudged(t *testing.T) {
	data := releasedTwice()
	if got := rulesOf(t.TempDir(), data[:len(data)-5], Crashed); !slices.Equal(got, []string{"use-after-release"}) {
		t.Errorf("got %q", got)
	}
}

// A program that corrupts its memory can put anything into its trace.
func FuzzTrace(f *testing.F) {
	f.Add(releasedTwice(
		call(3, "clEnqueueMapBuffer", 0x5000, 0x3000, buffer, 1, 1, 0, 64, 0, 0, 0, 0),
		record(trace.Write, 0x5004, 1), record(trace.Lost, 0x5000, 64), record(trace.Free, 0x6000, 64),
	))
	for i, function := range clapi.Functions() {
		f.Add(releasedTwice(call(3, function.Name, uint64(i%2)*buffer, slices.Repeat([]uint64{buffer}, len(function.Params))...)))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, id := range rulesOf(dir, data, Ending(len(data)%5)) {
			if id == "" {
				t.Error("a finding has no rule")
			}
		}
	})
}
