package libc

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func stringFunction(name string) Model {
	switch name {
	case "strlen", "strnlen":
		return func(lib *Library, args Args) value.Value { return value.Of(lib.readString(args.Expr(0)).Length) }
	case "strdup", "_strdup", "g_strdup":
		return func(lib *Library, args Args) value.Value { return lib.mem.NewString(lib.readString(args.Expr(0))) }
	case "strndup":
		return func(lib *Library, args Args) value.Value {
			return lib.mem.NewString(lib.mem.Prefix(lib.readString(args.Expr(0)), args.Expr(1)))
		}
	case "strcpy", "strncpy", "strlcpy", "strcpy_s":
		return copying(false, name == "strncpy")
	case "strcat", "strncat", "strlcat", "strcat_s":
		return copying(true, name == "strncat")
	case "strcmp", "strncmp":
		return compareStrings
	case "strstr", "strchr", "strrchr":
		return searching(name)
	case "strcspn":
		return spanning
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
		return formatString
	case "setlocale":
		return setLocale
	case "scanf":
		return scanning(1, false)
	case "sscanf", "fscanf":
		return scanning(2, name == "fscanf")
	}
	return nil
}

func copying(appends, limited bool) Model {
	return func(lib *Library, args Args) value.Value {
		from := 1
		if args.TypeOf(from).Kind == ir.Int {
			from++ // the secure variants put the size first
		}
		t := lib.readString(args.Expr(from))
		if limited {
			t = lib.mem.Prefix(t, args.Expr(2))
		}
		if appends {
			t = lib.mem.Concat(lib.readString(args.Expr(0)), t)
		}
		lib.engine.Writes(args.Expr(0), sym.Const(1), nil)
		lib.mem.WriteText(args.Expr(0), t, true)
		return args.Value(0)
	}
}

func compareStrings(lib *Library, args Args) value.Value {
	a, b := lib.readString(args.Expr(0)), lib.readString(args.Expr(1))
	if len(args.Values) > 2 {
		if _, ok := lib.mem.Constant(args.Expr(2)); !ok {
			return lib.symbols.Unknown()
		}
		a, b = lib.mem.Prefix(a, args.Expr(2)), lib.mem.Prefix(b, args.Expr(2))
	}
	if (a.Open() || b.Open()) && len(args.Values) == 2 {
		return value.Of(sym.Sub(lib.textIdentity(a), lib.textIdentity(b)))
	}
	if a.Open() || b.Open() {
		// The same comparison must come out the same when it is made again.
		v := lib.symbols.Answer(a.Length.Hash()^b.Length.Hash()<<1^HashText(a.Bytes+b.Bytes), 0, nil)
		return v
	}
	return value.Int(int64(strings.Compare(a.Bytes, b.Bytes)))
}

// textIdentity numbers texts, so that one which equals "map" cannot also equal "copy".
func (lib *Library) textIdentity(t *memory.Text) sym.Expr {
	if !t.Open() {
		return sym.Const(int64(HashText(t.Bytes) % (1 << 30)))
	}
	number := lib.symbols.Answer(t.Length.Hash()^HashText(t.Bytes), 1, nil)
	return number.Expr
}

func searching(name string) Model {
	return func(lib *Library, args Args) value.Value {
		t, wanted := lib.readString(args.Expr(0)), source.Hole
		if name == "strstr" {
			wanted = lib.mem.TextAt(args.Expr(1)).Bytes
		} else if c, ok := args.Expr(1).Const(); ok && c != 0 {
			wanted = string([]byte{byte(c)})
		}
		if wanted == "," {
			lib.SeeksComma()
		}
		if t.Open() || strings.Contains(wanted, source.Hole) {
			return lib.symbols.Unknown()
		}
		at := strings.Index(t.Bytes, wanted)
		if name == "strrchr" {
			at = strings.LastIndex(t.Bytes, wanted)
		}
		if at < 0 {
			return value.Int(0)
		}
		return value.Of(sym.Add(args.Expr(0), sym.Const(int64(at))))
	}
}

func spanning(lib *Library, args Args) value.Value {
	if strings.Contains(lib.mem.TextAt(args.Expr(1)).Bytes, ",") {
		lib.SeeksComma()
	}
	return onlyReads(lib, args)
}

// HashText numbers a text by its start.
func HashText(s string) (hash uint64) {
	for i := range min(len(s), 256) {
		hash = hash*131 + uint64(s[i])
	}
	return hash
}
