package trace

import "encoding/binary"

// An Answer is what cllint says to a question.
type Answer struct {
	Kind  AnswerKind
	Words [AnswerWords]uint64
	Text  string
	Data  []byte
}

// AnswerWords is how many numbers an Answer has room for.
const AnswerWords = 2

// AnswerKind is the kind of an Answer.
type AnswerKind uint64

// The kinds of answer.
const (
	// No has the reason as its text, unless the library need not tell of it.
	No AnswerKind = iota
	// Yes has, for a Plan, its flags and as data a class for each parameter. For a Source it has the twin's number,
	// its barriers, its text and as data its options. For a Shadow it has the bytes, and as data the plan argument.
	Yes
	// AskMacros has the text and options of a MacroKernel. The library puts the same question again, with what that wrote.
	AskMacros
)

// MacroKernel is the name of the kernel in which a driver spells out its macros.
const MacroKernel = "cllint_macros"

// MacroBytes is the room that a MacroKernel has.
const MacroBytes = 1<<16 - 1

// The flags of a plan.
const (
	HasDry = 1 << iota
	HasDeep
	EveryLaunch
)

// The classes of a parameter.
const (
	ValueClass = iota
	MemoryClass
	LocalClass
)

// The Traits of a queue.
const (
	OnCPU  = 1 << iota
	Narrow // its device's addresses do not have 64 bits
	Unordered
)

// Encode returns the bytes of the library's struct answer.
func (a Answer) Encode() []byte {
	head := append(append([]uint64{uint64(a.Kind)}, a.Words[:]...), uint64(len(a.Text)), uint64(len(a.Data)))
	data, _ := binary.Append(nil, binary.LittleEndian, head) // values of a fixed size cannot fail
	data = append(append(data, a.Text...), 0)
	return append(append(data, a.Data...), 0)
}
