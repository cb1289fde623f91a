//go:build unix

package relay

import (
	"os"
	"syscall"
)

// others are the signals that mean nothing to cllint, and may to a program.
var others = []os.Signal{syscall.SIGUSR1, syscall.SIGUSR2}

func sharesGroup(process *os.Process) bool {
	group, err := syscall.Getpgid(process.Pid)
	return err != nil || group == syscall.Getpgrp()
}
