package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
)

var misalignedAccess = rule.Doc{
	ID:      "misaligned-access",
	Level:   finding.Error,
	Summary: "a kernel follows a pointer whose address is no multiple of its type's alignment",
	What: "Under `cllint run` or `cllint confirm`, a work-item reads or writes through a cast pointer, such as `(__global float4 *)(p + 1)`, " +
		"at an offset that its type does not allow. `vloadn` and `vstoren` need only the alignment of one element.",
	Why:         "A CPU often lets the access pass. A GPU rounds the address down, or ends the launch and its context.",
	Spec:        "OpenCL C 6.3.5",
	Input:       rule.Trace,
	ConfirmedBy: rule.Watch,
}
