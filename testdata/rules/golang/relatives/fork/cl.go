// Package fork is a test fixture: some signatures of github.com/robvanmieghem/go-opencl/cl, under another name.
package fork

type (
	Context      struct{ _ uintptr }
	CommandQueue struct{ _ uintptr }
	Kernel       struct{ _ uintptr }
	MemObject    struct{ _ uintptr }
	Event        struct{ _ uintptr }
	MemFlag      int
)

func (*Context) CreateEmptyBufferFloat32(MemFlag, int) (_ *MemObject, _ error) { return }
func (*Kernel) SetArg(int, any) (_ error)                                      { return }
func (*Kernel) SetArgBuffer(int, *MemObject) (_ error)                         { return }
func (*Kernel) SetArgUint64(int, uint64) (_ error)                             { return }
func (*CommandQueue) Flush() (_ error)                                         { return }
func (*CommandQueue) EnqueueNDRangeKernel(*Kernel, []int, []int, []int, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueReadBufferByte(*MemObject, bool, int, []byte, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueWriteBufferByte(*MemObject, bool, int, []byte, []*Event) (_ *Event, _ error) {
	return
}

// These are not in the table: one has another signature there, and one is new.

func (*Context) CreateBuffer(MemFlag, int, *byte) (_ *MemObject, _ error) { return }
func (*MemObject) CreateSubBuffer(int, int) (_ *MemObject, _ error)       { return }
