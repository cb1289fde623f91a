package engine

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// format makes the text that printf would, with holes for what is not known.
func (m *machine) format(pattern sym.Expr, args []value.Value) *text {
	f := m.textAt(pattern)
	next := func() value.Value {
		if len(args) == 0 {
			return m.unknown()
		}
		v := args[0]
		args = args[1:]
		m.share(v.Expr)
		return v
	}
	var parts []*text
	for at := 0; at < len(f.Bytes); {
		start := at + strings.IndexByte(f.Bytes[at:], '%')
		if start < at {
			start = len(f.Bytes)
		}
		if start > at {
			parts = append(parts, m.newText(f.Slice(at, start)))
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
		parts = append(parts, m.directive(f.Bytes[start+1:at], f.Bytes[at], next))
		at++
	}
	for len(args) > 0 {
		next()
	}
	return m.concat(parts...)
}

func (m *machine) directive(flags string, verb byte, next func() value.Value) *text {
	if verb == '%' {
		return m.plainText("%")
	}
	var star sym.Expr
	for range strings.Count(flags, "*") {
		star = next().Expr
	}
	v := next()
	flags = strings.Trim(flags, "hlzjtLq'")
	n, known := m.constant(v.Expr)
	x, exact := exactOf(v)
	switch {
	case verb == 's':
		t := m.readString(v.Expr)
		if flags == ".*" {
			return m.prefix(t, star)
		}
		if flags == "" {
			return t
		}
	case strings.Contains(flags, "*"):
	case known && realOf(v) == nil && strings.IndexByte("diuxXoc", verb) >= 0:
		return m.plainText(fmt.Sprintf("%"+flags+strings.NewReplacer("i", "d", "u", "d").Replace(string(verb)), n))
	case exact && strings.IndexByte("feEgG", verb) >= 0:
		return m.plainText(fmt.Sprintf("%"+flags+string(verb), x))
	}
	return m.unknownText()
}

// readString is textAt as an access by the program.
func (m *machine) readString(address sym.Expr) *text {
	m.touch(address, sym.Const(1), read, "", nil)
	return m.textAt(address)
}

// formatList is format for the v functions, whose arguments lie behind a va_list.
func (m *machine) formatList(pattern, list sym.Expr) *text {
	var args []value.Value
	b, offset := m.locate(list)
	if b != nil && b.Storage == value.Stack {
		b, offset = m.locate(m.load(list, m.PointerSize, nil).Expr)
	}
	if at, ok := offset.Const(); ok && b != nil && b.Storage == value.Static {
		for _, slot := range m.contentsOf(b).cells {
			if slot.offset >= at {
				args = append(args, slot.value)
			}
		}
	}
	return m.format(pattern, args)
}

// printing returns the model of a function that formats into its first argument.
// The format is the argument given, and a limit on the length comes before it.
func printing(pattern int, list bool) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		at := pattern
		if args.typeOf(at).Kind == ir.Int {
			at++ // the secure variants may or may not take a size
		}
		var t *text
		if list {
			t = m.formatList(args.expr(at), args.expr(at+1))
		} else {
			t = m.format(args.expr(at), args.from(at+1))
		}
		m.touch(args.expr(0), sym.Const(1), write, "", nil)
		if limit := args.expr(1); at == 1 {
			m.writeText(args.expr(0), t, true)
		} else if !limit.Is(0) {
			m.writeText(args.expr(0), m.prefix(t, sym.Sub(limit, sym.Const(1))), true)
		}
		return value.Of(t.length)
	}
}

func asprintf(m *machine, args arguments) value.Value {
	t := m.format(args.expr(1), args.from(2))
	m.store(args.expr(0), m.PointerSize, m.newString(t), "")
	return value.Of(t.length)
}

// scanning returns the model of a scanf, whose results are the user's choice.
func scanning(firstResult int) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		for i := firstResult; i < len(args.values); i++ {
			if element := args.typeOf(i).Elem; element != nil && element.Kind == ir.Int && element.Size > 1 {
				m.touch(args.expr(i), sym.Const(element.Size), write, "", element)
				m.store(args.expr(i), element.Size, m.fresh(sym.Input, element), "")
			} else if element != nil && element.Kind == ir.Float {
				m.setBytes(args.value(i), sym.Const(element.Size), false)
			} else {
				m.touch(args.expr(i), sym.Const(1), write, "", nil)
				m.fill(args.expr(i), m.unknown().Expr, &filler{})
			}
		}
		return m.unknown()
	}
}
