package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/ir"
)

// A strings.Builder, a bytes.Buffer and an open file keep their text as a string within their own
// memory. Their other methods are code that is not seen, which leaves the text unknown.

// callStream lowers the calls that collect text or read a whole file.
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
	case "io.ReadAll", "io/ioutil.ReadAll":
		return f.readAll(concrete(args[0]))
	default:
		return nil, false
	}
	return f.unknown(site.resultType()), true
}

// builtText returns the address of the text in a builder or a buffer, which is that of its slice.
func (f *function) builtText(builder ssa.Value) ir.Operand {
	t := elemOf(builder.Type())
	index := slices.IndexFunc(f.typeOf(t).Fields, func(field ir.Field) bool { return field.Type.Container })
	return f.field(f.get(builder)[0], t, index)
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
