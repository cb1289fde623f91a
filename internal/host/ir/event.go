package ir

// The events that the Go front end raises through Event, with their arguments.
const (
	// CheckedPointer(pointer, size) precedes a call that hands C a pointer. cgo
	// searches size bytes there for Go pointers or, if it is 0, the whole allocation.
	CheckedPointer = "go-checked-pointer"
	// UnreadCopy(variable) precedes a read into a copy that nothing looks at afterwards.
	UnreadCopy = "go-unread-copy"
	// RejectedArgument(index, type) tells that SetArg refuses a value. The type is a string, and may be empty.
	RejectedArgument = "go-rejected-argument"
	// DataSlice(length, capacity) precedes a call of a binding that takes the address of a slice's first element.
	DataSlice = "go-data-slice"
	// EarlyRelease(name) tells that a handle's Release is deferred before the error of its creation is tested.
	EarlyRelease = "go-early-release"
	// NilStatusPointer(name) precedes a call whose status pointer is a variable that is never assigned.
	NilStatusPointer = "go-nil-status-pointer"
)
