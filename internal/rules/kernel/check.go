// Package kernel holds the rules that look inside kernels.
package kernel

import (
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/rule"
)

// Docs returns the rules of this package.
func Docs() []rule.Doc { return nil }

// CheckLaunch applies the rules to one launch by a host.
func CheckLaunch(*launch.Launch) ([]finding.Finding, []finding.Gap) { return nil, nil }

// CheckSources applies the rules to what no launch has covered: the text of each
// program, the kernels that were never launched, and the files that no host built.
// Call it once, after the hosts were analysed.
func CheckSources(*kernel.Compiler) ([]finding.Finding, []finding.Gap) { return nil, nil }
