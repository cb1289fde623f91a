//go:build !unix

package relay

import "os"

var others []os.Signal

func sharesGroup(*os.Process) bool { return true }
