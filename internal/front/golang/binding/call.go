package binding

import (
	"go/types"
	"slices"
	"strings"
)

// A Call says how a function of the Objects family calls OpenCL. Its Go results
// follow from their types: an error is the status, an *Event the command's
// event, and any other is what the call returns or answers.
type Call struct {
	API  string
	Form Form
	Args []Arg
}

// Form says whether a function does more than make one call.
type Form uint8

// The forms.
const (
	Single   Form = iota
	Listing       // asks for a count, then for that many handles; Args come before the list
	AnyArg        // SetArg, which switches on a dynamic type
	AllArgs       // SetArgs
	Address       // gives the address of a mapping
	Size          // gives the size of a mapping
	Contents      // gives the bytes of a mapping
)

// An Arg says where one argument of the C call comes from.
type Arg struct {
	Source Source
	// Param is the Go parameter, counting a receiver as 0.
	Param int
	Field string // of a struct parameter
	Int   int64
	Items []Arg // of a Record
	Width int64 // bytes of an item of a Record or of an Answer; 0 for a word
}

// Source is a kind of Arg.
type Source uint8

// The sources.
const (
	Constant   Source = iota // Int
	Value                    // the parameter, its Field, or the address of a slice's or an array's elements
	Length                   // of a slice
	Bytes                    // of a slice's elements
	Scaled                   // the parameter times Int
	NullIfNone               // the address of a slice's elements, or NULL if it has none
	CString                  // a string, terminated
	CStrings                 // a slice of strings, as terminated ones
	Copy                     // the address of a copy of the parameter
	SizeOfCopy               // the parameter's size
	Record                   // the address of Items laid out in a row
	Answer                   // the address that receives the result
	AnswerSize               // its size
	Status                   // the address that receives the status
	Event                    // the address that receives the event
	Unknown
)

// Lookup returns what a function of the Objects family does.
func Lookup(fn *types.Func) (Call, bool) {
	key := Key(fn)
	call, ok := objectCalls()[key]
	if !ok && strings.HasPrefix(key, "Kernel.SetArg") && fn.Signature().Params().Len() == 2 {
		call, ok = SetValue(), true
	}
	// Only the fork that has this method flushes without waiting.
	if key == "CommandQueue.Flush" && hasMethod(fn.Pkg(), "CommandQueue", "EnqueueReadBufferByte") {
		call.API = "clFlush"
	}
	return call, ok && fits(call, fn)
}

// Params returns the parameters of a function, the receiver first.
func Params(fn *types.Func) []*types.Var {
	params := slices.Collect(fn.Signature().Params().Variables())
	if receiver := fn.Signature().Recv(); receiver != nil {
		return append([]*types.Var{receiver}, params...)
	}
	return params
}

// SetValue returns the call that sets a kernel's argument to a copy of parameter 2.
func SetValue() Call {
	return call("clSetKernelArg", in(0), in(1), Arg{Source: SizeOfCopy, Param: 2}, Arg{Source: Copy, Param: 2})
}

// SetLocal returns the call that gives a kernel's argument as many bytes of local memory as parameter 2 says.
func SetLocal() Call { return call("clSetKernelArg", in(0), in(1), in(2), null) }

// SetUnknown returns the call that sets a kernel's argument to something that is not known.
func SetUnknown() Call { return call("clSetKernelArg", in(0), in(1), unknown, unknown) }
