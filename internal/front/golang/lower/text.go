package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// A string is an address and a length. Those that the lowering makes also end in
// a zero byte, so that the engine's model of the C library can work on them.

func (b *builder) format(format string, args ...ir.Operand) ir.Operand {
	return b.call1(ir.Format, append(words{b.literal(source.Text{Bytes: format})}, args...)...)
}

// copyText returns the address of a terminated copy of a string or of a slice of bytes.
func (b *builder) copyText(text words) ir.Operand { return b.format("%.*s", text[1], text[0]) }

// measured returns the string at the address of terminated text.
func (b *builder) measured(address ir.Operand) words {
	return words{address, b.call1("strlen", address)}
}

func (b *builder) stringOperation(op token.Token, x, y words) words {
	switch op {
	case token.ADD:
		return words{b.format("%.*s%.*s", x[1], x[0], y[1], y[0]), b.arith(ir.Add, x[1], y[1])}
	case token.EQL, token.NEQ:
		return b.equality(op, b.sameText(x, y))
	}
	return words{b.unknownWord()}
}

func (b *builder) sameText(x, y words) ir.Operand {
	sameLength := b.arith(ir.Eq, x[1], y[1])
	if x[1] == ir.K(0) || y[1] == ir.K(0) {
		return sameLength
	}
	return b.arith(ir.And, sameLength, b.not(b.call1("strncmp", x[0], y[0], y[1])))
}

// readFile returns the content of a file as a slice.
func (b *builder) readFile(path ir.Operand) words {
	text := b.measured(b.call1(ir.ReadFile, path))
	return append(text, text[1])
}

// sprintf lowers fmt.Sprintf. What it cannot write becomes a hole in the text.
func (f *function) sprintf(format ssa.Value, args []ssa.Value) words {
	template, ok := f.constantText(format)
	if !ok || strings.Contains(template.Bytes, "%[") {
		return f.unknown(format.Type())
	}
	var verbs strings.Builder
	var operands words
	for start := 0; start < len(template.Bytes); {
		plain, verb := splitVerb(template.Bytes[start:])
		end := start + len(plain)
		if verb == "%%" {
			end++
		}
		verbs.WriteString("%s")
		operands = append(operands, f.literal(template.Slice(start, end)))
		if start += len(plain) + len(verb); verb != "" && verb != "%%" && len(args) > 0 {
			cVerb, values := f.formatted(verb, concrete(args[0]))
			verbs.WriteString(cVerb)
			operands, args = append(operands, values...), args[1:]
		}
	}
	return f.measured(f.format(verbs.String(), operands...))
}

// splitVerb returns the text before the first verb of a format, and that verb.
func splitVerb(format string) (plain, verb string) {
	plain, rest, found := strings.Cut(format, "%")
	if !found {
		return plain, ""
	}
	flags := len(rest) - len(strings.TrimLeft(rest, "+-# .0123456789"))
	return plain, "%" + rest[:min(flags+1, len(rest))]
}

// formatted returns the verb and the arguments with which C writes what a Go verb does.
func (f *function) formatted(verb string, arg ssa.Value) (string, words) {
	t, v := arg.Type(), f.get(arg)
	_, hasMethods := types.Unalias(t).(*types.Named)
	switch {
	case is(t, types.IsInteger) && (verb == "%d" || verb == "%v" && !hasMethods):
		return "%ld", v
	case (verb == "%s" || verb == "%v") && is(t, types.IsString), verb == "%s" && isSlice(t):
		return "%.*s", words{v[1], v[0]}
	}
	return "%s", words{f.unknownWord()}
}

// join lowers the joining of strings that a call lists.
func (f *function) join(parts []ssa.Value, separator string) words {
	var operands words
	for _, part := range parts {
		text := f.get(part)
		operands = append(operands, text[1], text[0])
	}
	return f.measured(f.format(strings.Join(slices.Repeat([]string{"%.*s"}, len(parts)), separator), operands...))
}

// joinSlice lowers strings.Join. A slice whose length is not a constant gives unknown text.
func (b *builder) joinSlice(parts words, elem types.Type, separator words) words {
	text := b.variable(b.unknown(elem)...)
	b.when(b.call1(ir.IsConstant, parts[1]), func() {
		b.move(text, words{b.literal(source.Text{}), ir.K(0)})
		b.each(parts[1], func(i ir.Operand) {
			b.when(i, func() { b.move(text, b.stringOperation(token.ADD, text, separator)) }, nil)
			b.move(text, b.stringOperation(token.ADD, text, b.load(b.element(parts[0], i, elem), elem, "")))
		})
	}, nil)
	return text
}

// callForText lowers the calls through which kernel text, its path or its options come.
func (f *function) callForText(site *callSite, name string) (words, bool) {
	args := site.common.Args
	switch name {
	case "os.ReadFile", "io/ioutil.ReadFile", "embed.FS.ReadFile", "io/fs.ReadFile":
		return append(f.readFile(f.copyText(f.get(args[len(args)-1]))), f.unknownWord(), ir.K(0)), true
	case "strconv.Itoa":
		return f.measured(f.format("%ld", f.get(args[0])...)), true
	case "fmt.Sprintf":
		if values, ok := variadics(args[1]); ok {
			f.show(args[1])
			return f.sprintf(args[0], values), true
		}
	case "strings.ReplaceAll":
		return f.replaceAll(args[0], args[1], args[2])
	case "strings.Join":
		if separator, ok := args[1].(*ssa.Const); ok {
			return f.joinSlice(f.get(args[0]), elemOf(args[0].Type()), f.get(separator)), true
		}
	case "path.Join", "path/filepath.Join":
		if parts, ok := variadics(args[0]); ok {
			return f.join(parts, "/"), true
		}
	}
	return nil, false
}

// constantText returns a string constant with its places, if v is one.
func (f *function) constantText(v ssa.Value) (source.Text, bool) {
	k, ok := v.(*ssa.Const)
	if !ok || k.Value == nil || k.Value.Kind() != constant.String {
		return source.Text{}, false
	}
	return f.textOf(constant.StringVal(k.Value), f.constants[k.Value]), true
}

// replaceAll lowers the filling in of a template that is a constant.
func (f *function) replaceAll(in, old, replacement ssa.Value) (words, bool) {
	template, known := f.constantText(in)
	marker, marked := f.constantText(old)
	if !known || !marked || marker.Bytes == "" {
		return nil, false
	}
	filler, start := f.get(replacement), 0
	var operands words
	for piece := range strings.SplitSeq(template.Bytes, marker.Bytes) {
		if start > 0 {
			operands = append(operands, filler[lengthWord], filler[0])
		}
		operands = append(operands, f.literal(template.Slice(start, start+len(piece))))
		start += len(piece) + len(marker.Bytes)
	}
	format := "%s" + strings.Repeat("%.*s%s", strings.Count(template.Bytes, marker.Bytes))
	return f.measured(f.format(format, operands...)), true
}

// callAsset reads the kernel file that is asked of a box of packr or go.rice, or of go-bindata.
func (f *function) callAsset(site *callSite, fn *types.Func) (words, bool) {
	args, results := site.common.Args, site.resultType()
	if !hasAnyPrefix(binding.Key(fn), "Box.", "Asset", "MustAsset") || len(args) == 0 || results.Len() == 0 {
		return nil, false
	}
	path, t := args[len(args)-1], results.At(0).Type()
	if !f.namesKernelFile(path) || !is(t, types.IsString) && !types.Identical(t, byteSlice) {
		return nil, false
	}
	all := f.unknown(results)
	copy(all[:len(f.words(t))], f.readFile(f.copyText(f.get(path))))
	return all, true
}

func (f *function) namesKernelFile(v ssa.Value) bool {
	name, ok := f.constantText(v)
	return ok && strings.HasSuffix(name.Bytes, ".cl")
}
