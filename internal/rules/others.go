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
