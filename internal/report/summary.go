package report

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/finding"
)

// summary says what was found and how much was covered.
func summary(r finding.Report) string {
	c := r.Coverage
	line := tally(r.Findings)
	if c.Files > 0 {
		line += " in " + Count(c.Files, "file", "files")
	}
	if c.Calls > 0 {
		line += fmt.Sprintf("; %d of %s analysed", c.CallsAnalysed, Count(c.Calls, "OpenCL call", "OpenCL calls"))
	} else {
		line += "; no OpenCL calls"
	}
	if c.Launches > 0 {
		line += fmt.Sprintf(", %d of %s matched to a kernel", c.LaunchesLinked, Count(c.Launches, "launch", "launches"))
	}
	if len(c.Gaps) > 0 {
		line += "; " + Count(len(c.Gaps), "gap", "gaps")
	}
	return line + verdicts(r.Findings)
}

func tally(findings []finding.Finding) string {
	counts := map[finding.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for level := finding.Error; level >= finding.Note; level-- {
		if counts[level] > 0 {
			parts = append(parts, Count(counts[level], level.String(), level.String()+"s"))
		}
	}
	if len(parts) == 0 {
		return "no findings"
	}
	return strings.Join(parts, ", ")
}

func verdicts(findings []finding.Finding) string {
	counts := map[finding.Verdict]int{}
	for _, f := range findings {
		if f.Confirmation != nil {
			counts[f.Confirmation.Verdict]++
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return fmt.Sprintf("; %d confirmed, %d not reproduced, %d not run",
		counts[finding.Confirmed], counts[finding.NotReproduced], counts[finding.NotRun])
}

// Count returns n with the noun that suits it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// story returns a finding's message with its help and verdict, for formats that have one text field.
func story(f finding.Finding) string {
	text := f.Message
	if f.Help != "" {
		text += "\nhelp: " + f.Help
	}
	if f.Confirmation != nil {
		text += "\n" + verdictLabel(f.Confirmation) + ": " + f.Confirmation.Evidence
	}
	return text
}

func verdictLabel(c *finding.Confirmation) string {
	if c.Device == "" {
		return string(c.Verdict)
	}
	return fmt.Sprintf("%s on %s", c.Verdict, c.Device)
}
