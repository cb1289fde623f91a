package lower

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// A wrapper writes the model of one function of a binding, from its entry in the table.
type wrapper struct {
	*builder
	object     *types.Func
	paramTypes []types.Type
	params     []words
	outputs    map[binding.Source]ir.Arg // the addresses that receive the status, the event and the answer
}

func (p *pkg) model(name string, fn *types.Func, params []types.Type, body func(*wrapper)) string {
	return p.library(name, binding.Key(fn), func(b *builder) {
		w := &wrapper{builder: b, object: fn, paramTypes: params, outputs: map[binding.Source]ir.Arg{}}
		for _, t := range params {
			w.params = append(w.params, b.param("", b.words(t)...))
		}
		body(w)
	})
}

func (w *wrapper) write(call binding.Call) {
	switch call.Form {
	case binding.Listing:
		w.listing(call)
	case binding.AllArgs:
		w.setAll()
	// A *MappedMemObject is the mapped address itself.
	case binding.Address:
		w.ret(w.params[0]...)
	case binding.Size:
		w.ret(w.call1(ir.BlockSize, w.params[0]...))
	case binding.Contents:
		size := w.call1(ir.BlockSize, w.params[0]...)
		w.ret(w.params[0][0], size, size)
	default:
		w.single(call)
	}
}

func (w *wrapper) callAPI(name string, args []ir.Arg) ir.Operand {
	result := w.reg()
	w.emit(ir.Instr{Op: ir.Invoke, Call: &ir.Call{Func: name, Args: args, Results: []ir.Result{{Reg: result.Reg, Type: w.integer}}}})
	return result
}

func (w *wrapper) arguments(args []binding.Arg) []ir.Arg {
	var all []ir.Arg
	for _, arg := range args {
		all = append(all, w.argument(arg))
	}
	return all
}

func (w *wrapper) single(call binding.Call) {
	returned := w.callAPI(call.API, w.arguments(call.Args))
	output := func(source binding.Source, otherwise ir.Operand) ir.Operand {
		if address, ok := w.outputs[source]; ok {
			return w.loadWord(address.Value, address.Type.Elem)
		}
		return otherwise
	}
	status := output(binding.Status, returned)
	var results words
	reported := false
	for result := range w.object.Signature().Results().Variables() {
		v := output(binding.Answer, returned)
		switch t := result.Type(); {
		case isError(t):
			results, reported = append(results, status, ir.K(0)), true
			continue
		case handleOf(t) == "cl_event":
			v = output(binding.Event, returned)
		}
		if handleOf(result.Type()) != "" {
			w.call(ir.Collected, 0, v)
		}
		results = append(results, v)
	}
	if !reported {
		w.call(ir.Handled, 0, status) // the binding panics, or it is a release
	}
	w.ret(results...)
}

func (w *wrapper) listing(call binding.Call) {
	elem := elemOf(w.object.Signature().Results().At(0).Type())
	args, null := w.arguments(call.Args), ir.Arg{Type: w.pointer}
	counter := w.output(binding.Answer, w.unsigned(4))
	w.callAPI(call.API, append(slices.Clip(args), null, null, counter))
	n := w.loadWord(counter.Value, counter.Type.Elem)
	list := w.alloc(w.bytes(n, elem), w.typeOf(elem), "")
	status := w.callAPI(call.API, append(args, ir.Arg{Value: n, Type: w.integer}, ir.Arg{Value: list, Type: w.pointerTo(w.typeOf(elem))}, null))
	w.ret(list, n, n, status, ir.K(0))
}

// unsigned returns the unsigned integer of a width in bytes, or of a word.
func (w *wrapper) unsigned(width int64) *ir.Type {
	width = cmp.Or(width, w.word)
	return &ir.Type{Kind: ir.Int, Name: fmt.Sprint("uint", 8*width), Size: width, Align: width, Unsigned: true}
}

func (w *wrapper) output(source binding.Source, t *ir.Type) ir.Arg {
	w.outputs[source] = ir.Arg{Value: w.temporary(t), Type: w.pointerTo(t)}
	return w.outputs[source]
}

func (w *wrapper) argument(arg binding.Arg) ir.Arg {
	switch arg.Source {
	case binding.Constant:
		return ir.Arg{Value: ir.K(arg.Int), Type: w.integer}
	case binding.Unknown:
		return ir.Arg{Value: w.unknownWord(), Type: w.pointer}
	case binding.Status:
		return w.output(arg.Source, w.typeOf(types.Typ[types.Int32]))
	case binding.Event:
		return w.output(arg.Source, &ir.Type{Kind: ir.Handle, Name: "cl_event", Handle: "cl_event", Size: w.word, Align: w.word})
	case binding.Answer:
		return w.output(arg.Source, w.unsigned(arg.Width))
	case binding.AnswerSize:
		return ir.Arg{Value: ir.K(w.unsigned(arg.Width).Size), Type: w.integer}
	case binding.Record:
		return ir.Arg{Value: w.record(arg.Items), Type: w.pointer}
	}
	return w.fromParameter(arg, w.params[arg.Param], w.paramTypes[arg.Param])
}

func (w *wrapper) fromParameter(arg binding.Arg, v words, t types.Type) ir.Arg {
	result := ir.Arg{Value: v[0], Type: w.words(t)[0]}
	switch arg.Source {
	case binding.Length:
		result = ir.Arg{Value: v[1], Type: w.integer}
	case binding.Bytes:
		result = ir.Arg{Value: w.arith(ir.Mul, v[1], w.sizeof(w.typeOf(elemOf(t)))), Type: w.integer}
	case binding.Scaled:
		result.Value = w.arith(ir.Mul, v[0], ir.K(arg.Int))
	case binding.NullIfNone:
		result.Value = w.choose(w.holds(ir.Eq, v[1], ir.K(0)), ir.K(0), v[0])
	case binding.CString:
		result.Value = w.copyText(v)
	case binding.CStrings:
		result = ir.Arg{Value: w.alloc(w.arith(ir.Mul, v[1], ir.K(w.word)), w.text, ""), Type: w.pointerTo(w.text)}
		w.each(v[1], func(i ir.Operand) {
			piece := w.load(w.element(v[0], i, elemOf(t)), elemOf(t), "")
			w.storeWord(w.element(result.Value, i, types.Typ[types.Int]), w.copyText(piece), w.text)
		})
	case binding.Copy:
		result = ir.Arg{Value: w.temporary(w.typeOf(t)), Type: w.pointerTo(w.typeOf(t))}
		w.store(result.Value, v, t, "")
	case binding.SizeOfCopy:
		result = ir.Arg{Value: w.sizeof(w.typeOf(t)), Type: w.integer}
	}
	if arg.Field != "" {
		result.Value = w.unknownWord()
		for _, field := range w.typeOf(t).Fields {
			if field.Name == arg.Field {
				result = ir.Arg{Value: w.loadWord(w.offset(v[0], field.Offset), field.Type), Type: field.Type}
			}
		}
	}
	return result
}

// record lays items out as C does the members of a struct.
func (w *wrapper) record(items []binding.Arg) ir.Operand {
	layout := &ir.Type{Kind: ir.Struct, Align: w.word}
	for _, item := range items {
		t := w.unsigned(item.Width)
		offset := (layout.Size + t.Size - 1) / t.Size * t.Size
		layout.Fields, layout.Size = append(layout.Fields, ir.Field{Offset: offset, Type: t}), offset+t.Size
	}
	address := w.temporary(layout)
	for i, field := range layout.Fields {
		w.storeWord(w.offset(address, field.Offset), w.argument(items[i]).Value, field.Type)
	}
	return address
}
