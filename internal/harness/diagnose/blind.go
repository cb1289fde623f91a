package diagnose

import "github.com/cllint/cllint/internal/harness/instrument"

// Blind says why a deep twin could have missed a rule's fault, or with no rule any fault. It is empty if it could not.
func Blind(twin *instrument.Program, rule string) string {
	switch {
	case twin.RacesUnknown() && (rule == "" || rule == "data-race" || rule == "barrier-fence"):
		return "it may order its accesses with atomics or sub-groups, so races were not looked for"
	case rule == "data-race" && twin.HasAtomics():
		return "a plain read that races with an atomic is not observed"
	case rule == "async-copy":
		return "only the target of a work-item's last copy is observed"
	}
	return ""
}
