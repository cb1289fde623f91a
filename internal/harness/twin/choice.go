package twin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/harness/instrument"
)

// CheckNames are the names by which users choose checks.
var CheckNames = []string{"bounds", "access", "alignment", "divergence", "races", "unset", "values", "none"}

var checksByName = map[string]instrument.Checks{
	"bounds": instrument.BoundsCheck, "access": instrument.AccessCheck, "alignment": instrument.AlignmentCheck,
	"divergence": instrument.DivergenceCheck, "races": instrument.RaceCheck, "unset": instrument.UnsetCheck, "values": instrument.ValueChecks,
}

// A Choice says which launches are checked, and for what. The zero value checks all kernels for everything.
type Choice struct {
	// Checks are some of CheckNames.
	Checks []string
	// Kernels and SkipKernels are patterns of names, as for path.Match.
	Kernels, SkipKernels []string
	// EveryLaunch looks for races, unset memory and bad values in all launches, and in all their accesses.
	EveryLaunch bool
	// Strict, if not nil, reports whether a kernel is suspected of a rule's fault. That is then also looked for in forms that working code may have.
	Strict func(kernel, rule string) bool
}

// Validate says what is wrong with the choice.
func (c Choice) Validate() error {
	for _, name := range c.Checks {
		if !slices.Contains(CheckNames, name) {
			return fmt.Errorf("there is no check %q: choose among %s", name, strings.Join(CheckNames, ", "))
		}
	}
	for _, pattern := range slices.Concat(c.Kernels, c.SkipKernels) {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is no pattern for kernels: %w", pattern, err)
		}
	}
	return nil
}

func (c Choice) checks() (all instrument.Checks) {
	if len(c.Checks) == 0 {
		return instrument.AllChecks
	}
	for _, name := range c.Checks {
		all |= checksByName[name]
	}
	return all
}

func (c Choice) takes(kernel string) bool {
	return c.checks() != 0 && (len(c.Kernels) == 0 || matches(c.Kernels, kernel)) && !matches(c.SkipKernels, kernel)
}

func matches(patterns []string, kernel string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, kernel) // it has been validated
		return matched
	})
}

func (c Choice) suspects(kernel, rule string) bool { return c.Strict != nil && c.Strict(kernel, rule) }
