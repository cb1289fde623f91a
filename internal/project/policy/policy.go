// Package policy decides which findings a project wants to see: by its
// configuration, its suppression comments and its baseline.
package policy

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

// Apply returns the findings that are to be shown, judged from their configured levels and
// in order. Comments in the checked files that suppress nothing are added as findings.
func Apply(findings []finding.Finding, checked []string, c *config.Config, files source.Reader) []finding.Finding {
	comments := suppressions{files: files, byFile: map[string][]*suppression{}}
	kept := slices.DeleteFunc(slices.Clone(findings), comments.suppress)
	for _, path := range checked {
		for _, s := range comments.in(path) {
			if s.used || !canBeUnused(s.rule, c) {
				continue
			}
			if f := s.unused(); !comments.suppress(f) {
				kept = append(kept, f)
			}
		}
	}
	for i, f := range kept {
		kept[i].Severity = Configured(f, c)
	}
	kept = finding.Distinct(kept)
	for i := range kept {
		kept[i] = kept[i].Judged()
	}
	return slices.DeleteFunc(kept, func(f finding.Finding) bool {
		return !c.Enabled(f.Rule) || f.Severity < c.Shown() || c.Excludes(f.Span.File)
	})
}

// Configured returns the level that a finding has before it is judged.
func Configured(f finding.Finding, c *config.Config) finding.Severity {
	// Raising a rule leaves alone the harmless forms of its fault, which are notes.
	if level, ok := c.Levels[f.Rule]; ok && (f.Severity > finding.Note || rules.Level(f.Rule) == finding.Note) {
		return level
	}
	return f.Severity
}

// canBeUnused reports whether a static check would have raised the rule, had it applied.
func canBeUnused(rule string, c *config.Config) bool {
	switch rule {
	case rules.UnusedSuppression, rules.CallFailed:
		return false
	case rules.DeviceLimit:
		return c.DeviceProfile != ""
	}
	return true
}
