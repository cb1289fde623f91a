package gocheck

import (
	"os"
	"time"
)

// scratchEnv returns an environment in which the go command and its tools keep their temporary
// files in a new folder, and a function that removes it. They leave them behind when interrupted.
func scratchEnv() (env []string, remove func()) {
	dir, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), "cllint-")
	if err != nil {
		return os.Environ(), func() {} // the go command will say what is wrong with the folder
	}
	return append(os.Environ(), "GOTMPDIR="+dir, "TMPDIR="+dir), func() {
		// The tools outlive an interrupted go command, and may still be adding files.
		for tries := 0; os.RemoveAll(dir) != nil && tries < 10; tries++ {
			time.Sleep(20 * time.Millisecond)
		}
	}
}
