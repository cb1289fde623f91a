//go:build !linux

package main

// preferHugePages does nothing, since only Linux gives them on request.
func preferHugePages() {}
