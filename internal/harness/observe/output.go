package observe

import (
	"strings"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func isHandleType(t clapi.Type) bool {
	typedef := clapi.LookupType(t.Name)
	return typedef != nil && typedef.Kind == clapi.HandleType
}

// takeOutputs joins what a call really gave with what the model made for it.
func (r *Recording) takeOutputs(call *trace.Call, result sym.Expr) {
	switch f := call.Function; {
	case f.Name == "clReleaseContext":
		r.releasedContext = r.releasedContext || r.now.counted.handle != nil && r.now.counted.handle.made != nil
	case strings.HasPrefix(f.Name, "clGetExtensionFunctionAddress"):
		r.noteExtension(call)
	case f.Name == "clEnqueueUnmapMemObject":
		r.dropRegion(call.Args[2])
	case call.Result == 0 || f.Status || f.Name == "clSVMFree":
	case f.Result.Pointers > 0:
		r.addRegion(call, result)
	default:
		r.own(call.Result, result)
	}
	for i, at := range call.Args {
		if param := &call.Function.Params[i]; at != 0 && param.Access&clapi.Write != 0 {
			r.takeOutput(call, param, at)
		}
	}
}

func (r *Recording) own(address uint64, object sym.Expr) {
	r.put(&handle{Expr: object, address: address, references: 1, made: r.site, madeAt: r.clock})
}

func (r *Recording) takeOutput(call *trace.Call, param *clapi.Param, at uint64) {
	const countSize = 4
	f, room := call.Function, uint64(len(call.After.From(at))/wordSize)
	switch param.Role {
	case clapi.HostPointer:
		if param.Access == clapi.Write && isPending(call) && r.lentAt(at) != nil {
			r.lentAt(at).awaited = r.site
		}
	case clapi.CountOut:
		count, _ := r.stored.at(at)
		if available, ok := call.After.Number(at, countSize); ok && count.Has(sym.Input) {
			if _, known := r.facts.Const(count); !known {
				r.facts = r.facts.Assume(sym.Eq(count, sym.Const(int64(available))))
			}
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
func (r *Recording) takeHandles(call *trace.Call, at, count uint64, owned bool) {
	for i := range count {
		address, _ := call.After.Number(at+i*wordSize, wordSize)
		object, made := r.stored.at(at + i*wordSize)
		if !made || object.Is(0) {
			object = r.opaque()
		}
		switch known := r.handles[address]; {
		case address == 0:
		case owned:
			r.own(address, object)
		case known == nil || known.references <= 0 && !known.Equal(object):
			// A query may give back an object that the program has released, but that something else keeps alive.
			r.borrow(address, object)
		}
	}
}

func (r *Recording) borrow(address uint64, object sym.Expr) {
	h := &handle{Expr: object, address: address}
	r.put(h)
	if o := r.path.Object(object); o == nil || o.Listed == nil { // platforms and devices last
		r.retire(h)
	}
}
