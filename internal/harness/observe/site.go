package observe

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/model"
)

// SiteOf returns the user's place of an event. Frames of libraries are left out.
func (r *Recording) SiteOf(event *trace.Event) *model.Site {
	key := make([]byte, 0, 256)
	for _, frame := range event.Stack {
		key = binary.LittleEndian.AppendUint64(key, frame.PC)
	}
	callee := ""
	if event.Call != nil {
		callee = event.Call.Function.Name
	}
	key = append(key, callee...)
	site := r.sites[string(key)]
	if site == nil {
		site = r.newSite(event.Stack, callee)
		r.sites[string(key)] = site
	}
	return site
}

func (r *Recording) newSite(stack []trace.Frame, callee string) *model.Site {
	var sites []*model.Site
	var last symbol.Place
	binding := ""
	for _, frame := range stack {
		for _, place := range r.symbols.Places(frame.PC) {
			switch function := strings.TrimPrefix(place.Function, "main."); {
			case place.Library:
				if len(sites) == 0 && isBinding(place.Function) {
					binding = place.Function
				}
			case place.Line == last.Line && strings.HasPrefix(last.Function, place.Function+".func"):
				sites[len(sites)-1].Function = function // cgo wraps a call in a closure
			default:
				sites = append(sites, &model.Site{Span: r.span(place, callee), Function: function, FromMain: true})
			}
			last, callee = place, plainName(place.Function)
		}
	}
	if len(sites) == 0 {
		return r.bareSite(stack)
	}
	sites[0].Binding = binding
	for i, caller := range sites[1:] {
		sites[i].Caller = caller
	}
	return sites[0]
}

// bareSite stands for a place with no debug information. The places in a module are told apart by their offsets.
func (r *Recording) bareSite(stack []trace.Frame) *model.Site {
	span := source.Span{File: "unknown", Line: 1, Col: 1}
	if len(stack) > 0 {
		if module, ok := r.symbols.Module(stack[0].PC); ok {
			span.File, span.Line = module.Path, int32(max(1, stack[0].PC-module.Bias))
		}
	}
	if r.event != nil && r.event.Call != nil {
		r.gap(finding.NoDebugInfo, source.Span{File: span.File, Line: 1, Col: 1}, "there is no debug information, so addresses stand for lines: build with -g")
	}
	return &model.Site{Span: span, FromMain: true}
}

// plainName returns a function's name as a call spells it: without its package, class or cgo's prefix.
func plainName(function string) string {
	return strings.TrimPrefix(function[strings.LastIndexAny(function, ":.")+1:], "_Cfunc_")
}

func isBinding(function string) bool {
	return strings.HasPrefix(function, "cl::") || strings.Contains(function, "/cl.") && !strings.Contains(function, "_Cfunc_")
}

// span marks the callee's name on a line or, if it is not there, the word at the column.
func (r *Recording) span(place symbol.Place, callee string) source.Span {
	place.File = r.respell(place.File)
	line := r.lines.Line(place.File, place.Line)
	start, length := strings.Index(line, callee), len(callee)
	if callee == "" || start < 0 || strings.Count(line, callee) > 1 && place.Col > 0 {
		start = min(max(int(place.Col)-1, len(line)-len(strings.TrimLeft(line, " \t"))), len(line))
		length = max(1, strings.IndexAny(line[start:], " \t()[];,"))
	}
	return source.Span{File: place.File, Line: place.Line, Col: int32(start + 1), EndLine: place.Line, EndCol: int32(start + 1 + length)}
}

// locate gives a program's text its origins.
func (r *Recording) locate(text string) source.Text {
	for site := r.site; site != nil; site = site.Caller {
		r.origins.Add(site.Span.File)
	}
	r.origins.Add(r.files.All()...)
	unknown := fmt.Sprintf("%s#text%d", r.site.Span.File, len(r.texts))
	r.texts[unknown] = r.site
	return r.origins.Locate(text, unknown)
}

// Relocate moves the places in text that no file holds to the call that handed it over.
func (r *Recording) Relocate(f finding.Finding) finding.Finding {
	move := func(span *source.Span, message *string) {
		if site := r.texts[span.File]; site != nil {
			*message += fmt.Sprintf(" (line %d of this program's text)", span.Line)
			*span = site.Span
		}
	}
	move(&f.Span, &f.Message)
	f.Notes = slices.Clone(f.Notes)
	for i := range f.Notes {
		move(&f.Notes[i].Span, &f.Notes[i].Message)
	}
	return f
}
