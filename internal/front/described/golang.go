package described

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// InGo finds the described calls in a unit of a Go package. Its front end knows no settings, but the
// arguments' places show how a call is written: the words of one value share a place, and what is hidden has none.
func InGo(unit *ir.Unit, all framework.Functions) map[*ir.Call]Site {
	sites := map[*ir.Call]Site{}
	for _, fn := range unit.Funcs {
		for call := range fn.Calls() {
			if f := all.Find(call.Func); f != nil && !fn.Library && call.NameSpan.IsValid() {
				sites[call] = goSite(f, call)
			}
		}
	}
	return sites
}

func goSite(f *framework.Function, call *ir.Call) Site {
	site := Site{Function: f}
	for at, arg := range call.Args {
		a := Arg{At: at, Type: arg.Type}
		if a.Type == nil {
			a.Type = new(ir.Type)
		}
		switch a.InMemory = a.Type.Kind >= ir.Vector; {
		case !arg.Span.IsValid():
			if a.InMemory && site.Result == nil {
				site.Result = &a
			}
		case at > 0 && arg.Span == call.Args[at-1].Span:
			site.Args[len(site.Args)-1].MoreWords++
		default:
			site.Args = append(site.Args, a)
		}
	}
	if strings.HasPrefix(call.Func, "(") && len(site.Args) > 0 {
		site.This, site.Args = &site.Args[0], site.Args[1:]
	}
	return site
}
