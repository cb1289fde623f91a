package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func stringFunction(name string) nativeFunc {
	switch name {
	case "strlen", "strnlen":
		return func(m *machine, args arguments) value.Value { return value.Of(m.readString(args.expr(0)).length) }
	case "strdup", "_strdup", "g_strdup":
		return func(m *machine, args arguments) value.Value { return m.newString(m.readString(args.expr(0))) }
	case "strndup":
		return func(m *machine, args arguments) value.Value {
			return m.newString(m.prefix(m.readString(args.expr(0)), args.expr(1)))
		}
	case "strcpy", "strncpy", "strlcpy", "strcpy_s":
		return copying(false, name == "strncpy")
	case "strcat", "strncat", "strlcat", "strcat_s":
		return copying(true, name == "strncat")
	case "strcmp", "strncmp":
		return compareStrings
	case "strstr", "strchr", "strrchr":
		return searching(name)
	case "sprintf", "sprintf_s":
		return printing(1, false)
	case "snprintf", "_snprintf", "_snprintf_s":
		return printing(2, false)
	case "vsprintf":
		return printing(1, true)
	case "vsnprintf":
		return printing(2, true)
	case "asprintf":
		return asprintf
	case "g_strdup_printf":
		return intrinsic(ir.Format)
	case "scanf":
		return scanning(1)
	case "sscanf", "fscanf":
		return scanning(2)
	}
	return nil
}

func copying(appends, limited bool) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		from := 1
		if args.typeOf(from).Kind == ir.Int {
			from++ // the secure variants put the size first
		}
		t := m.readString(args.expr(from))
		if limited {
			t = m.prefix(t, args.expr(2))
		}
		if appends {
			t = m.concat(m.readString(args.expr(0)), t)
		}
		m.touch(args.expr(0), sym.Const(1), write, "", nil)
		m.writeText(args.expr(0), t, true)
		return args.value(0)
	}
}

func compareStrings(m *machine, args arguments) value.Value {
	a, b := m.readString(args.expr(0)), m.readString(args.expr(1))
	if len(args.values) > 2 {
		if _, ok := m.constant(args.expr(2)); !ok {
			return m.unknown()
		}
		a, b = m.prefix(a, args.expr(2)), m.prefix(b, args.expr(2))
	}
	if (a.open() || b.open()) && len(args.values) == 2 {
		return value.Of(sym.Sub(m.textIdentity(a), m.textIdentity(b)))
	}
	if a.open() || b.open() {
		// The same comparison must come out the same when it is made again.
		v, _ := m.remembered(&m.answers, a.length.Hash()^b.length.Hash()<<1^hashText(a.Bytes+b.Bytes), 0, nil)
		return v
	}
	return value.Int(int64(strings.Compare(a.Bytes, b.Bytes)))
}

// textIdentity numbers texts, so that one which equals "map" cannot also equal "copy".
func (m *machine) textIdentity(t *text) sym.Expr {
	if !t.open() {
		return sym.Const(int64(hashText(t.Bytes) % (1 << 30)))
	}
	identity, _ := m.remembered(&m.answers, t.length.Hash()^hashText(t.Bytes), 1, nil)
	return identity.Expr
}

func hashText(s string) (hash uint64) {
	for i := range min(len(s), 256) {
		hash = hash*131 + uint64(s[i])
	}
	return hash
}

func searching(name string) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		t, wanted := m.readString(args.expr(0)), source.Hole
		if name == "strstr" {
			wanted = m.textAt(args.expr(1)).Bytes
		} else if c, ok := args.expr(1).Const(); ok && c != 0 {
			wanted = string([]byte{byte(c)})
		}
		if t.open() || strings.Contains(wanted, source.Hole) {
			return m.unknown()
		}
		at := strings.Index(t.Bytes, wanted)
		if name == "strrchr" {
			at = strings.LastIndex(t.Bytes, wanted)
		}
		if at < 0 {
			return value.Int(0)
		}
		return value.Of(sym.Add(args.expr(0), sym.Const(int64(at))))
	}
}
