// Package own is the user's, whatever its folder is called.
package own

import "example.com/app/binding.v1"

//go:noinline
func Call() {
	binding.Call()
}
