//go:build !linux

package watch

import "os"

func mapFile(*os.File, int) (shared, error) { return nil, errUnsupported }
func (shared) unmap() error                 { return errUnsupported }
func isAlive(int) bool                      { return false }
