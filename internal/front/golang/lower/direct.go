package lower

import (
	"go/types"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// callDirect lowers a call of go-gl/cl, whose functions take the arguments of the C API.
func (f *function) callDirect(site *callSite, fn *types.Func) (words, bool) {
	args := site.common.Args
	switch fn.Name() {
	case "Str":
		return words{f.copyText(f.get(args[0]))}, true
	case "Strs":
		if texts, ok := variadics(args[0]); ok {
			list := f.alloc(ir.K(int64(len(texts))*f.word), f.text, "")
			for i, text := range texts {
				f.storeWord(f.offset(list, int64(i)*f.word), f.copyText(f.get(text)), f.text)
			}
			return words{list, f.unknownWord()}, true
		}
	}
	api := binding.APIOf(fn)
	if api == nil {
		return nil, false
	}
	call := &ir.Call{Func: api.Name}
	for i, v := range args {
		parts := f.arguments(site, i, v)
		if inMemory(v.Type()) {
			parts[0].Value = f.unknownWord() // the binding's structs are not laid out as C's
		}
		if types.IsInterface(v.Type()) {
			parts = parts[1:]
		}
		call.Args = append(call.Args, parts[0])
	}
	f.noteTransfer(site, api)
	f.noteStatusPointer(site, api)
	if site.resultType().Len() == 1 && inMemory(site.resultType().At(0).Type()) {
		return nil, false
	}
	return f.invoke(site, call), true
}
