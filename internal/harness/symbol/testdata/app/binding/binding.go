// Package binding is a dependency whose path and folder both lie within the main module's.
package binding

// #include <stdint.h>
// __attribute__((noinline)) static uintptr_t caller(void) { return (uintptr_t)__builtin_return_address(0); }
// static uintptr_t in_preamble(void) { return caller() - 1; }
import "C"

import (
	"fmt"
	"runtime"
)

// Call prints an address in its C helper, and then those of its stack, as frame pointers would give them.
//
//go:noinline
func Call() {
	fmt.Print(uintptr(C.in_preamble()))
	pcs := make([]uintptr, 32)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for inlined, more := false, true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !inlined {
			fmt.Print(" ", frame.PC)
		}
		inlined = frame.Func == nil
	}
	fmt.Println()
}

// Inlined is small enough to be inlined.
func Inlined() { Call() }

// Later returns a closure, which is named after the function that Later is inlined into.
func Later() func() { return func() { Call() } }
