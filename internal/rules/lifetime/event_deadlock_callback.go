package lifetime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A callback is run as an entry point of its own, before or after the code that sets it.
type callbacks struct {
	set      []callback
	blocking map[function]*model.Op // the first blocking call of each entry point
}

type callback struct {
	function
	setBy *model.Op
}

type function struct{ file, name string }

func noteCallback(c *model.Context, op *model.Op) {
	if op.Name != "clSetEventCallback" {
		return
	}
	code, _, ok := c.Block(op.Value("pfn_notify"))
	if !ok || code.Storage != value.Code {
		return
	}
	name, _, _ := strings.Cut(code.Base.Name, "(") // that of a C++ function has its parameters
	all, f := model.Remember[callbacks](c), function{file: op.Span().File, name: name}
	if !slices.ContainsFunc(all.set, func(other callback) bool { return other.function == f }) {
		all.set = append(all.set, callback{function: f, setBy: op})
	}
}

func noteBlocking(c *model.Context, op *model.Op) {
	entry := op.Site
	if entry.FromMain {
		return
	}
	for entry.Caller != nil {
		entry = entry.Caller
	}
	all, f := model.Remember[callbacks](c), function{file: entry.Span.File, name: entry.Function}
	if all.blocking[f] == nil {
		set(&all.blocking, f, op)
	}
}

func reportBlockingCallbacks(c *model.Context) {
	all := model.Remember[callbacks](c)
	for _, callback := range all.set {
		if op := all.blocking[callback.function]; op != nil {
			c.ReportAt(op.Site, finding.Finding{
				Severity: finding.Warning,
				Message:  fmt.Sprintf("%s blocks inside the event callback '%s', which can stop the driver's own thread for good", op.Display(), callback.name),
				Notes:    []finding.Step{model.Note(callback.setBy.Span(), "set as a callback here")},
				Help:     "enqueue without blocking, or leave the work to another thread",
			})
		}
	}
}
