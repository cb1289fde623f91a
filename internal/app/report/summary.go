package report

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
)

// summary says what was found and how much was covered.
func summary(r finding.Report, failures []error) string {
	c := r.Coverage
	if c.Files == 0 && len(r.Findings) == 0 && len(c.Gaps) == 0 && len(failures) == 0 {
		return "no C, C++, OpenCL C or Go files were checked"
	}
	line, files := tally(r.Findings), Count(c.Files, "file", "files")
	partial := len(c.Gaps) > 0 || len(failures) > 0 || c.CallsAnalysed < c.Calls || c.Run == nil && c.LaunchesLinked < c.Launches ||
		c.Run != nil && c.Run.Checked < c.Run.Launches
	switch {
	case len(r.Findings) == 0 && c.Files == 0:
		line = "nothing was analysed"
	case len(r.Findings) == 0 && partial:
		line += " in the analysed parts of " + files
	case c.Files > 0:
		line += " in " + files
	}
	if c.Calls > 0 {
		line += fmt.Sprintf("; %d of %s analysed", c.CallsAnalysed, Count(c.Calls, "OpenCL call", "OpenCL calls"))
	} else if !partial { // a gap may hide some
		line += "; no OpenCL calls"
	}
	if c.Launches > 0 && (c.Run == nil || len(c.Kernels) > 0) { // a run by itself has the better count below
		line += fmt.Sprintf(", %d of %s matched to a kernel", c.LaunchesLinked, Count(c.Launches, "launch", "launches"))
	}
	if len(c.Kernels) > 0 {
		line += "; " + kernelTally(c.Kernels)
	}
	if c.Run != nil {
		line += "; " + runTally(c.Run)
	}
	if len(c.Gaps) > 0 {
		line += "; " + Count(len(c.Gaps), "gap", "gaps")
	}
	if len(failures) > 0 {
		line += "; " + Count(len(failures), "failure", "failures")
	}
	return line + verdicts(r.Findings)
}

func runTally(c *finding.RunCoverage) string {
	if c.Launches == 0 {
		return "no launches were made"
	}
	return fmt.Sprintf("%d of %s checked, %d also for races and unset memory", c.Checked, Count(c.Launches, "launch", "launches"), c.RaceChecked)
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
