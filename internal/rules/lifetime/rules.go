// Package lifetime holds the rules that follow OpenCL objects, mappings and commands
// through a host program.
package lifetime

import (
	"github.com/cllint/cllint/internal/opencl/model"
)

// Rules returns the package's rules. Where one leaves alone the consequences of
// what another reported, it comes after that one.
func Rules() []*model.Rule {
	return []*model.Rule{
		wrongErrorCheck, uncheckedError,
		lostHandle, leak, useAfterRelease, uninitHandle, contextMismatch, unbuiltProgram,
		lostMapPointer, useAfterUnmap, mapAccess, badUnmap, mappedInUse, missingUnmap,
		pendingTransfer, missingDependency, profiling, eventDeadlock,
		hostPtrLifetime, hostPtrAlias, uninitBuffer, glSharing,
	}
}
