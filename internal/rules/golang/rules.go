// Package golang holds the rules about what only Go programs can get wrong.
package golang

import "github.com/cllint/cllint/internal/opencl/model"

// Rules returns the rules of this package.
func Rules() []*model.Rule {
	return []*model.Rule{collectedHandle, goPointer, lostResult, rejectedArgument, emptySlice, earlyRelease, nilStatusPointer}
}
