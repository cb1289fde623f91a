package launch

// A Probe is a sequence of OpenCL calls, with concrete arguments, whose last
// one a driver should refuse. The others make the objects that it needs.
type Probe struct {
	Calls []ProbeCall
}

// A ProbeCall is one call of a Probe.
type ProbeCall struct {
	Name string
	Args []ProbeArg
	// Result names the object that the call makes, for later calls; 0 for none.
	Result int
	// Program is the text of a clCreateProgramWithSource, or the options of a build.
	Program *Program
}

// A ProbeArg is a number, an object, or a pointer to memory.
type ProbeArg struct {
	Int    int64
	Object int // the Result of an earlier call, ProbeDevice or ProbePlatform
	// Pointer is true if the argument points to memory that starts with Data,
	// or with the handles of Objects.
	Pointer bool
	Data    []byte
	Objects []int
}

// The objects that a probe finds ready.
const (
	ProbeDevice   = -1
	ProbePlatform = -2
)
