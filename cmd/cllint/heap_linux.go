package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for huge pages at the start of the heap, since a short check otherwise spends
// a fifth of its time on page faults. The addresses can only be learnt by allocating them; nothing
// is touched, and the collection hands them back.
func preferHugePages() {
	const size = 80 << 20
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // a system without them works as before
	runtime.GC()
}
