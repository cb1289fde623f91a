package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// A strings.Builder, a bytes.Buffer and an open file keep their text as a string within their own
// memory. Their other methods are code that is not seen, which leaves the text unknown.

// callStream lowers the calls that collect text, read a whole file, or read from a slice.
func (f *function) callStream(site *callSite, name string) (words, bool) {
	args := site.common.Args
	switch name {
	case "strings.Builder.String", "bytes.Buffer.String":
		return f.load(f.builtText(args[0]), stringType, ""), true
	case "strings.Builder.WriteString", "strings.Builder.Write", "bytes.Buffer.WriteString":
		f.appendText(args[0], f.get(args[1]))
	case "strings.Builder.WriteByte", "bytes.Buffer.WriteByte":
		f.appendText(args[0], f.measured(f.format("%c", f.get(args[1])...)))
	case "fmt.Fprintf", "fmt.Fprint", "fmt.Fprintln":
		f.printTo(site, name)
	case "os.Open":
		file := f.alloc(ir.K(f.typeOf(stringType).Size), f.pointer, "")
		f.store(file, f.readFile(f.copyText(f.get(args[0]))), stringType, "")
		return words{file, f.unknownWord(), ir.K(0)}, true
	case "bytes.NewReader":
		return f.newReader(site), true
	case "io.ReadAll", "io/ioutil.ReadAll":
		f.startReading(args[0])
		return f.readAll(concrete(args[0]))
	case "encoding/binary.Read", "io.ReadFull", "bytes.Reader.Read", "bytes.Reader.ReadByte", "bytes.Reader.WriteTo":
		f.startReading(args[0])
		return nil, false
	case "io.Copy":
		f.startReading(args[1])
		return nil, false
	default:
		return nil, false
	}
	return f.unknown(site.resultType()), true
}

// builtText returns the address of the text in a builder or a buffer, which is that of its slice.
func (f *function) builtText(builder ssa.Value) ir.Operand {
	return f.sliceIn(f.get(builder)[0], elemOf(builder.Type()))
}

// sliceIn returns the address of the first slice in a struct.
func (f *function) sliceIn(address ir.Operand, t types.Type) ir.Operand {
	return f.field(address, t, slices.IndexFunc(f.typeOf(t).Fields, func(field ir.Field) bool { return field.Type.Container }))
}

func (f *function) newReader(site *callSite) words {
	t, data := elemOf(site.resultType().At(0).Type()), site.common.Args[0]
	reader := f.alloc(ir.K(f.typeOf(t).Size), f.typeOf(t), "")
	f.store(f.sliceIn(reader, t), f.get(data), data.Type(), "")
	return words{reader}
}

// startReading reads the first byte behind a bytes.Reader. The rest of the call is code that
// is not seen, which leaves the reader unknown for later calls.
func (f *function) startReading(reader ssa.Value) {
	if reader = concrete(reader); reader.Type().String() == "*bytes.Reader" {
		data := f.load(f.sliceIn(f.get(reader)[0], elemOf(reader.Type())), types.NewSlice(types.Typ[types.Byte]), "")
		f.call(ir.Reads, 0, data[0], f.smaller(data[lengthWord], ir.K(1)))
	}
}

func (f *function) appendText(builder ssa.Value, more words) {
	address := f.builtText(builder)
	f.store(address, f.stringOperation(token.ADD, f.load(address, stringType, ""), more), stringType, "")
}

// printTo lowers fmt.Fprintf and its like. A writer may be, or lead to, a builder.
func (f *function) printTo(site *callSite, name string) {
	args := site.common.Args
	f.show(args[1:]...)
	writer := concrete(args[0])
	values, listed := variadics(args[len(args)-1])
	switch t := writer.Type().String(); {
	case t == "*os.File":
	case name == "fmt.Fprintf" && listed && (t == "*strings.Builder" || t == "*bytes.Buffer"):
		f.appendText(writer, f.sprintf(args[1], values))
	default:
		f.call(ir.Escape, 0, f.get(writer)...)
	}
}

func (f *function) readAll(reader ssa.Value) (words, bool) {
	if reader.Type().String() != "*os.File" {
		return nil, false
	}
	text := f.load(f.get(reader)[0], stringType, "")
	return append(text, text[lengthWord], f.unknownWord(), ir.K(0)), true
}
