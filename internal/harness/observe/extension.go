package observe

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// An extensionLine is a line that obtained functions whose calls are not watched.
type extensionLine struct {
	span  source.Span
	names []string
}

func (r *Recording) extended() bool { return len(r.extensions) > 0 }

// noteExtension takes a call that asked for the address of a function.
func (r *Recording) noteExtension(call *trace.Call) {
	text, _, _ := bytes.Cut(call.Before.From(call.Args[call.Function.Index(clapi.String)]), []byte{0})
	name := string(text)
	if call.Result == 0 || strings.HasPrefix(name, "clGet") || strings.HasPrefix(name, "clIcd") {
		return
	}
	if !r.extended() {
		r.path.Hide(model.HiddenCommands)
	}
	if strings.HasPrefix(name, "clSetKernelArg") {
		r.path.Hide(model.HiddenArguments)
	}
	if strings.HasPrefix(name, "clEnqueue") && strings.HasSuffix(name, "GLObjects") {
		r.path.Hide(model.HiddenHandovers)
	}
	i := slices.IndexFunc(r.extensions, func(e extensionLine) bool { return LineOf(e.span) == LineOf(r.site.Span) })
	if i < 0 {
		i, r.extensions = len(r.extensions), append(r.extensions, extensionLine{span: r.site.Span})
	}
	if line := &r.extensions[i]; !slices.Contains(line.names, name) {
		line.names = append(line.names, name)
	}
}

func (r *Recording) coverExtensions() {
	const shown = 4 // a loader asks for hundreds
	for _, line := range r.extensions {
		names := strings.Join(line.names[:min(len(line.names), shown)], ", ")
		if len(line.names) > shown {
			names += fmt.Sprintf(" and %d more", len(line.names)-shown)
		}
		reason := "the extension function " + names + " is obtained here: its calls, and launches that it makes, are not watched"
		if len(line.names) > 1 {
			reason = "the extension functions " + names + " are obtained here: their calls, and launches that they make, are not watched"
		}
		r.gap(finding.Unwatched, line.span, reason)
	}
}
