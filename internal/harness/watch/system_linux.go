package watch

import (
	"bytes"
	"fmt"
	"os"
	"syscall"
)

func mapFile(file *os.File, size int) (shared, error) {
	return syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
}

func (s shared) unmap() error { return syscall.Munmap(s) }

// isAlive reports whether a process runs. One that has ended may wait for its parent for any time.
func isAlive(pid int) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	// The first thread of a process can end before the others.
	return err == nil && (!bytes.Contains(status, []byte("State:\tZ")) || !bytes.Contains(status, []byte("Threads:\t1\n")))
}
