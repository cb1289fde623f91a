package rules

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
)

var callFailed = rule.Doc{
	ID:      CallFailed,
	Level:   finding.Error,
	Summary: "the driver refused a call while the program was watched",
	What: "An OpenCL call returned an error under `cllint run` or `cllint confirm`, and no other rule says why. " +
		"It is a warning if the program succeeded nonetheless, and a note if it was only trying what the device can do.",
	Why:         "A call that fails does nothing, so later commands work on missing objects or stale data.",
	Input:       rule.Trace,
	ConfirmedBy: rule.Watch,
}

var misalignedAccess = rule.Doc{
	ID:      MisalignedAccess,
	Level:   finding.Error,
	Summary: "a kernel follows a pointer whose address is no multiple of its type's alignment",
	What: "Under `cllint run` or `cllint confirm`, a work-item reads or writes through a cast pointer, such as `(__global float4 *)(p + 1)`, " +
		"at an offset that its type does not allow. `vloadn` and `vstoren` need only the alignment of one element.",
	Why:         "A CPU often lets the access pass. A GPU rounds the address down, or ends the launch and its context.",
	Spec:        "OpenCL C 6.3.5",
	Input:       rule.Trace,
	ConfirmedBy: rule.Watch,
}

var unusedSuppression = rule.Doc{
	ID:       UnusedSuppression,
	Level:    finding.Warning,
	Summary:  "a cllint:ignore comment suppresses nothing",
	What:     "A `cllint:ignore` or `cllint:ignore-file` comment names a rule that finds nothing there, or names no rule.",
	Why:      "A comment that has outlived its finding will hide the next real one.",
	Language: rule.C,
	Bad: `cl_int drain(cl_command_queue queue) {
    return clFinish(queue); // cllint:ignore unchecked-error the caller gives up anyway
}`,
	Good: `cl_int drain(cl_command_queue queue) {
    return clFinish(queue);
}`,
	Input: rule.Source,
}
