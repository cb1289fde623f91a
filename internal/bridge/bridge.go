// Package bridge lends two conversions of package clccheck to package harness, which takes and
// gives clccheck's types. Exported by clccheck, they would bring internal types into its API.
//
// Package clccheck sets them as it is initialised. They cannot name its types, since it imports this package.
package bridge

import (
	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
)

var (
	// Settings returns the configuration for a folder under a clccheck.Options.
	Settings func(folder string, options any) (*config.Config, error)
	// Publish returns a report as a clccheck.Report.
	Publish func(finding.Report) any
)
