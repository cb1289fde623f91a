package libc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// format makes the text that printf would in a locale, with holes for what is not known.
func (lib *Library) format(locale int32, pattern sym.Expr, args []value.Value) *memory.Text {
	f := lib.mem.TextAt(pattern)
	next := func() value.Value {
		if len(args) == 0 {
			return lib.symbols.Unknown()
		}
		v := args[0]
		args = args[1:]
		lib.engine.Share(v.Expr)
		return v
	}
	var parts []*memory.Text
	for at := 0; at < len(f.Bytes); {
		start := at + strings.IndexByte(f.Bytes[at:], '%')
		if start < at {
			start = len(f.Bytes)
		}
		if start > at {
			parts = append(parts, lib.mem.NewText(f.Slice(at, start)))
		}
		if start == len(f.Bytes) {
			break
		}
		at = start + 1
		for at < len(f.Bytes) && strings.IndexByte("+-# 0123456789.*hlzjtLq'", f.Bytes[at]) >= 0 {
			at++
		}
		if at == len(f.Bytes) {
			break
		}
		flags, verb := f.Bytes[start+1:at], f.Bytes[at]
		if strings.Count(flags, "*") == 1 && strings.Contains(flags, ".*") && verb != 's' && len(args) > 0 {
			if precision, known := lib.mem.Constant(args[0].Expr); known && precision >= 0 {
				flags, args = strings.Replace(flags, "*", strconv.FormatInt(precision, 10), 1), args[1:]
			}
		}
		part := lib.directive(flags, verb, next)
		if writesFraction(flags, verb) {
			part = lib.localise(part, locale)
		}
		parts = append(parts, part)
		at++
	}
	for len(args) > 0 {
		next()
	}
	return lib.mem.Concat(parts...)
}

// writesFraction reports whether a directive can write a number with a decimal fraction.
func writesFraction(flags string, verb byte) bool {
	_, precision, given := strings.Cut(strings.Trim(flags, "lL"), ".")
	return strings.IndexByte("aAfFeEgG", verb) >= 0 && (!given || strings.Trim(precision, "0") != "")
}

func (lib *Library) directive(flags string, verb byte, next func() value.Value) *memory.Text {
	if verb == '%' {
		return lib.mem.PlainText("%")
	}
	var star sym.Expr
	for range strings.Count(flags, "*") {
		star = next().Expr
	}
	v := next()
	flags = strings.Trim(flags, "hlzjtLq'")
	n, known := lib.mem.Constant(v.Expr)
	x, exact := arith.ExactOf(v)
	switch {
	case verb == 's':
		t := lib.readString(v.Expr)
		if flags == ".*" {
			return lib.mem.Prefix(t, star)
		}
		if flags == "" {
			return t
		}
	case strings.Contains(flags, "*"):
	case known && arith.RealOf(v) == nil && strings.IndexByte("diuxXoc", verb) >= 0:
		return lib.mem.PlainText(fmt.Sprintf("%"+flags+strings.NewReplacer("i", "d", "u", "d").Replace(string(verb)), n))
	case exact && strings.IndexByte("feEgG", verb) >= 0:
		return lib.mem.PlainText(fmt.Sprintf("%"+flags+string(verb), x))
	}
	t := lib.mem.UnknownText()
	if strings.IndexByte("diuxXofFeEgGaA", verb) >= 0 {
		t.NumericHoles = 1
	}
	return t
}

// readString is textAt as an access by the program.
func (lib *Library) readString(address sym.Expr) *memory.Text {
	lib.engine.Reads(address, sym.Const(1), nil)
	return lib.mem.TextAt(address)
}

// formatList is format for the v functions, whose arguments lie behind a va_list.
func (lib *Library) formatList(pattern, list sym.Expr) *memory.Text {
	var args []value.Value
	b, offset := lib.mem.Locate(list)
	if b != nil && b.Storage == value.Stack {
		b, offset = lib.mem.Locate(lib.mem.Load(list, lib.mem.PointerSize, nil).Expr)
	}
	if at, ok := offset.Const(); ok && b != nil && b.Storage == value.Static {
		for _, slot := range lib.mem.ContentsOf(b).Cells {
			if slot.Offset >= at {
				args = append(args, slot.Value)
			}
		}
	}
	return lib.format(lib.mem.Path.Locales.C, pattern, args)
}

// printing returns the model of a function that formats into its first argument.
// The format is the argument given, and a limit on the length comes before it.
func printing(pattern int, list bool) Model {
	return func(lib *Library, args Args) value.Value {
		at := pattern
		if args.TypeOf(at).Kind == ir.Int {
			at++ // the secure variants may or may not take a size
		}
		var t *memory.Text
		if list {
			t = lib.formatList(args.Expr(at), args.Expr(at+1))
		} else {
			t = lib.format(lib.mem.Path.Locales.C, args.Expr(at), args.From(at+1))
		}
		lib.engine.Writes(args.Expr(0), sym.Const(1), nil)
		if limit := args.Expr(1); at == 1 {
			lib.mem.WriteText(args.Expr(0), t, true)
		} else if !limit.Is(0) {
			lib.mem.WriteText(args.Expr(0), lib.mem.Prefix(t, sym.Sub(limit, sym.Const(1))), true)
		}
		return value.Of(t.Length)
	}
}

func asprintf(lib *Library, args Args) value.Value {
	t := lib.format(lib.mem.Path.Locales.C, args.Expr(1), args.From(2))
	lib.mem.Store(args.Expr(0), lib.mem.PointerSize, lib.mem.NewString(t), "")
	return value.Of(t.Length)
}

// scanning returns the model of a scanf, whose results are the user's choice.
func scanning(firstResult int, fromFile bool) Model {
	return func(lib *Library, args Args) value.Value {
		for i := firstResult; i < len(args.Values); i++ {
			if element := args.TypeOf(i).Elem; element != nil && element.Kind == ir.Int && element.Size > 1 {
				lib.engine.Writes(args.Expr(i), sym.Const(element.Size), element)
				lib.mem.Store(args.Expr(i), element.Size, lib.input(element, fromFile), "")
			} else if element != nil && element.Kind == ir.Float {
				lib.setBytes(args.Value(i), sym.Const(element.Size), false)
			} else {
				lib.engine.Writes(args.Expr(i), sym.Const(1), nil)
				lib.mem.Fill(args.Expr(i), lib.symbols.Unknown().Expr, &memory.Filler{})
			}
		}
		return lib.symbols.Unknown()
	}
}

func formatString(lib *Library, args Args) value.Value {
	return lib.mem.NewString(lib.format(lib.mem.Path.Locales.C, args.Expr(0), args.From(1)))
}
