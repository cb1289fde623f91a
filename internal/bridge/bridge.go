// Package bridge lets the rest of the module use what lies behind the public packages, whose
// APIs must not show internal types. Each of them fills its variables as it is initialised.
package bridge

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/config"
)

// Package clccheck sets these for package harness. They cannot name its types, since it imports this package.
var (
	// Settings returns the configuration for a folder under a clccheck.Options.
	Settings func(folder string, options any) (*config.Config, error)
	// Publish returns a report as a clccheck.Report.
	Publish func(finding.Report) any
)
