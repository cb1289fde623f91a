package observe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A handle is the object that an address last stood for.
type handle struct {
	sym.Expr
	// references is the program's count, by which a driver's reuse of the address is told from a stale handle.
	references int
	made       *model.Site // nil if the program does not own it
	serial     uint64
}

// handle returns the object at an address. One that no watched call made is unknown.
func (r *recording) handle(address uint64) sym.Expr {
	if h := r.handles[address]; h == nil || h.references <= 0 && r.extended {
		r.handles[address] = &handle{Expr: r.opaque()}
	}
	return r.handles[address].Expr
}

// holdsHandles reports whether an address lies in one of the current call's lists of handles.
func (r *recording) holdsHandles(address uint64) bool {
	call := r.event.Call
	for i, param := range call.Function.Params {
		if (param.Role == clapi.HandleList || param.Role == clapi.WaitList) && (address-call.Args[i])/wordSize < call.Args[param.Length] {
			return true
		}
	}
	return false
}

func isHandleType(t clapi.Type) bool {
	typedef := clapi.LookupType(t.Name)
	return typedef != nil && typedef.Kind == clapi.HandleType
}

// takeOutputs joins what a call really gave with what the model made for it.
func (r *recording) takeOutputs(call *trace.Call, result sym.Expr) {
	switch f := call.Function; {
	case f.Ownership == clapi.Retains && call.Args[0] != 0:
		r.handles[call.Args[0]].references++
	case f.Ownership == clapi.Releases && call.Args[0] != 0 && r.handles[call.Args[0]].made != nil:
		r.handles[call.Args[0]].references--
		r.releasedContext = r.releasedContext || f.Name == "clReleaseContext"
	case strings.HasPrefix(f.Name, "clGetExtensionFunctionAddress"):
		r.extended = true
	case f.Name == "clEnqueueUnmapMemObject":
		r.dropRegion(call.Args[2])
	case f.Name == "clSVMFree":
		r.dropRegion(call.Args[1])
	case call.Result == 0 || f.Status:
	case f.Result.Pointers > 0:
		r.addRegion(call, result)
	default:
		r.own(call.Result, result)
	}
	for i, param := range call.Function.Params {
		r.takeOutput(call, param, call.Args[i])
	}
}

func (r *recording) own(address uint64, object sym.Expr) {
	r.handles[address] = &handle{Expr: object, references: 1, made: r.site, serial: r.event.Call.Serial}
}

func (r *recording) takeOutput(call *trace.Call, param clapi.Param, at uint64) {
	const countSize = 4
	f, room := call.Function, uint64(len(call.After.From(at))/wordSize)
	switch param.Role {
	case clapi.HostPointer:
		if param.Access == clapi.Write && isPending(call) && r.lentAt(at) != nil {
			r.lentAt(at).awaited = r.site
		}
	case clapi.CountOut:
		if available, ok := call.After.Number(at, countSize); ok && r.stored[at].Has(sym.Input) {
			r.facts = r.facts.Assume(sym.Eq(r.stored[at], sym.Const(int64(available))))
		}
	case clapi.InfoValue:
		name := f.Index(clapi.InfoName)
		if query := clapi.LookupQuery(f.Params[name].Type.Name, int64(call.Args[name])); query != nil && isHandleType(query.Result) {
			r.takeHandles(call, at, room, false)
		}
	case clapi.HandlesOut:
		if available, ok := call.After.Number(call.Args[f.Index(clapi.CountOut)], countSize); ok {
			room = min(room, available)
		}
		r.takeHandles(call, at, room, f.Ownership == clapi.Creates)
	case clapi.EventOut:
		r.takeHandles(call, at, room, true)
	}
}

// takeHandles reads the list of handles that a call has stored.
func (r *recording) takeHandles(call *trace.Call, at, count uint64, owned bool) {
	for i := range count {
		address, _ := call.After.Number(at+i*wordSize, wordSize)
		object, made := r.stored[at+i*wordSize]
		if !made || object.Is(0) {
			object = r.opaque()
		}
		switch known := r.handles[address]; {
		case address == 0:
		case owned:
			r.own(address, object)
		case known == nil || known.references <= 0:
			// A query may give back an object that the program has released, but that something else keeps alive.
			r.handles[address] = &handle{Expr: object}
		}
	}
}

// manyLeft is more objects from one place than a program is likely to keep on purpose until it ends.
const manyLeft = 16

// loseHandles tells of the objects that were never released. Several from one place and caller
// are a leak that grows, unless the program leaves all its tidying to the end of the process.
func (r *recording) loseHandles() {
	var left []*handle
	counts := map[*model.Site]int{}
	for _, h := range r.handles {
		// Go's bindings release objects when they are collected.
		if h.references > 0 && h.made != nil && h.Symbol() != nil && !isGoBinding(h.made) {
			left = append(left, h)
			counts[h.made]++
		}
	}
	slices.SortFunc(left, func(a, b *handle) int {
		return cmp.Or(cmp.Compare(a.serial, b.serial), cmp.Compare(a.Symbol().ID, b.Symbol().ID))
	})
	for _, h := range left {
		site := *h.made
		site.InLoop = counts[h.made] > 1 && r.releasedContext || counts[h.made] >= manyLeft
		r.site = &site
		r.path.Lost(r, model.Loss{Symbol: h.Symbol(), Cause: model.OutOfScope, Ending: !site.InLoop})
	}
}

func isGoBinding(site *model.Site) bool {
	return site.Binding != "" && strings.HasSuffix(site.Span.File, ".go")
}
