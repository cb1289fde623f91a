package interp

// A Taint is the set of things that a value, or the decision to run some code, depends on.
type Taint uint64

// The taints.
const (
	// Data is the content of buffers, which is made up.
	Data Taint = 1 << iota
	// dataLimit marks data that serves as a count or an end mark. Such data keeps to rules that we cannot see.
	dataLimit
	// perItemData is content that was loaded from a different place by each work-item of a group.
	perItemData
	// atBound is a bound that the kernel has clamped data to.
	atBound
	// byteRange marks a byte of data. With atBound, it is the most that a byte can be.
	byteRange
	// reduced marks a remainder of data, and masked some of its bits. With atBound, it is the most that they can be.
	reduced
	masked
	// unknown is what the interpreter could not compute.
	unknown
	// unknownChoice marks a decision on something unknown that is the same for all work-items.
	unknownChoice
	// approximate goes with those two where the cause is that rounds of a loop were skipped.
	approximate
	// atomicResult is the result of an atomic operation.
	atomicResult
	// modeChoice marks a decision on a made-up argument that selects what the kernel does.
	modeChoice
	// selected marks a value that a test of data picked from others, as min does. Arithmetic clears it.
	selected
	// partlyUndefined marks what is left of an undefined value after some of its bits were cleared.
	partlyUndefined

	// ItemID differs inside a group, and GroupID between groups.
	ItemID
	GroupID
	// GroupSize is the local size, and Extent any size of the launch.
	GroupSize
	Extent
	// groupCount is the number of groups, or the global size.
	groupCount
	// argument is a value that the host passed.
	argument
	// missingDim is an id of a dimension that the launch lacks.
	missingDim
	// firstDim and the next two are the ids of each dimension.
	firstDim

	firstGuess Taint = 1 << (64 - guessBits)
	// Guesses are the numbers that the caller made up.
	Guesses = ^(firstGuess - 1)

	// Uncomputed marks what rests on code that the interpreter could not follow exactly.
	Uncomputed = unknown | unknownChoice

	anyDim  = 7 * firstDim
	anyID   = ItemID | GroupID
	anyData = Data | dataLimit | perItemData
	// uncertain are the taints of values that the user's launch need not have.
	uncertain = anyData | atBound | unknown | unknownChoice | atomicResult | Guesses
)

const guessBits = 40

// Guess returns the taint of the nth made-up number. Very many of them share taints.
func Guess(n int) Taint { return firstGuess << (n % guessBits) }

// Has reports whether t holds any of the taints.
func (t Taint) Has(some Taint) bool { return t&some != 0 }

func dimTaint(dim int) Taint { return firstDim << dim }

// limiting marks a condition on data as one that ends a range.
func (t Taint) limiting() Taint {
	if t.Has(Data) {
		return t | dataLimit
	}
	return t
}

// decision returns the taint of code that runs because of a condition with taint t.
func (t Taint) decision() Taint {
	if t.Has(unknown) && !t.Has(anyID|perItemData) {
		return t&^unknown | unknownChoice
	}
	return t
}

// outcome returns the taint of a value that was chosen by a decision with taint t.
func (t Taint) outcome() Taint {
	if t.Has(unknownChoice) {
		t = t&^unknownChoice | unknown
	}
	if t.Has(reduced | masked) {
		t |= Data // only the reduced number itself is known to reach the top of its range
	}
	return t & (uncertain | approximate | byteRange | anyID | GroupSize)
}

// selection is outcome for a decision that picks one of several values unchanged.
func (t Taint) selection() Taint {
	if t.Has(Data) {
		return t.outcome() | selected
	}
	return t.outcome()
}
