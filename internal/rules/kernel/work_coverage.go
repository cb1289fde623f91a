package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

var workCoverage = rule.Doc{
	ID:      "work-coverage",
	Level:   finding.Warning,
	Summary: "the launch is too small for the data that the kernel's own guard describes",
	What: "The kernel guards an id against a bound that the launch stays short of, and the next work-item would have had an element " +
		"of its own to write. The usual causes are swapped width and height, and a division that rounds down. Kernels that stride " +
		"through their data, and work that is split over launches with offsets, are left alone.",
	Why:      "Part of the result is never computed, and keeps whatever the buffer held.",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(48, 64) out[64*48] width=64 height=48
__kernel void clear(__global float *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = 0;
}`,
	Good: `// cllint:launch global(64, 48) out[64*48] width=64 height=48
__kernel void clear(__global float *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = 0;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func findUncovered(a *search.Analysis) []finding.Finding {
	if len(a.Uncovered) == 0 || len(a.Missing) > 0 {
		return nil
	}
	u := a.Uncovered[0]
	in := u.Instance
	f := finding.Finding{
		Span: a.Launch.Span, Assumptions: u.Assumed,
		Message: fmt.Sprintf("'%s' is launched with %s%s, and gets only to %d in dimension %d, but its guard goes up to %d",
			a.Func.Name, workItems(in.Global, in.Dims), when(in), u.Highest+1, u.Dim, u.Bound),
		Notes: []finding.Step{note(u.Test.At, "the guard '%s' is here", tree.Format(u.Test))},
		Help:  "round the global size up, so that every element gets a work-item",
	}
	for dim := range in.Dims {
		if dim != u.Dim && in.Global[dim] >= u.Bound {
			f.Help = fmt.Sprintf("the sizes of dimensions %d and %d look swapped", min(dim, u.Dim), max(dim, u.Dim))
		}
	}
	return []finding.Finding{f}
}

// shortLaunches are the findings so far. They wait for the end, since a later launch with an offset may do the rest.
type shortLaunches struct {
	findings []shortLaunch
	resumed  map[*launch.Kernel]bool
}

type shortLaunch struct {
	finding finding.Finding
	kernel  *launch.Kernel
	site    *model.Site
}

func coverageRule() *model.Rule {
	return &model.Rule{
		Doc: workCoverage,
		Launch: func(c *model.Context, l *model.Launch) {
			seen := model.Remember[shortLaunches](c)
			if seen.resumed == nil {
				seen.resumed = map[*launch.Kernel]bool{}
			}
			seen.resumed[l.Kernel] = seen.resumed[l.Kernel] || l.Offset != nil
			for _, f := range coverageCheck.runOnNew(l) {
				seen.findings = append(seen.findings, shortLaunch{finding: f, kernel: l.Kernel, site: l.Op.Site})
			}
		},
		Finish: func(c *model.Context) {
			seen := model.Remember[shortLaunches](c)
			for _, short := range seen.findings {
				if !seen.resumed[short.kernel] {
					c.ReportAt(short.site, short.finding)
				}
			}
		},
	}
}
