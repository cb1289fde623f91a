package launch

// A Witness is a concrete launch that shows a kernel's fault.
type Witness struct {
	Program               Program
	Kernel                string
	Global, Local, Offset []int64 // Local and Offset may be nil
	Args                  []ConcreteArg
	Items                 [][3]int64 // the global ids of the work-items at fault
}

// A ConcreteArg is an argument of a Witness.
type ConcreteArg struct {
	Kind ArgKind
	Name string
	// Data is a value's bytes, or the start of a buffer's content; the rest is zero.
	Data                []byte
	Size                int64 // bytes of a Buffer or LocalBytes
	Object              int   // equal for arguments that are one buffer
	ReadOnly, WriteOnly bool
	Unwritten           bool     // nothing has filled the buffer
	Extent              [3]int64 // of an image
}
