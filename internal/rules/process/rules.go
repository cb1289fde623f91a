// Package process holds the rules about what the whole process brings with it: its locale, its threads and its end.
package process

import "github.com/cllint/cllint/internal/opencl/model"

// The ids of the rules whose faults a run sees without the model.
const (
	SharedKernel  = "shared-kernel"
	StaticRelease = "static-release"
)

// Rules returns the rules of this package.
func Rules() []*model.Rule { return []*model.Rule{localeNumber, sharedKernel, staticRelease} }
