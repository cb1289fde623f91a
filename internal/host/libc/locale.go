package libc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A locale is known by a number, which models can keep in memory. It is 0 for one that
// has a decimal point or is not known, and else a position, from 1, in locales.chosen.

// locales is what the library knows of them beyond the current path.
type locales struct {
	chosen []func() *value.Locale
	// named holds the answers of setlocale, by their lengths, which copies keep.
	named   map[*sym.Symbol]int32
	latest  memory.Locales
	numbers []*value.LocalNumber // those that are not mended
	// environment is the name of the locale for numbers, if the program has put one there.
	environment string
	// leftAlone is true once the program has told its toolkit to set no locale.
	leftAlone bool
}

func (l *locales) add(locale func() *value.Locale) int32 {
	l.chosen = append(l.chosen, locale)
	return int32(len(l.chosen))
}

func (l *locales) find(number int32) *value.Locale {
	if number == 0 {
		return nil
	}
	return l.chosen[number-1]()
}

// InheritLocales starts the current path under the locales that a caller which is not followed has set.
func (lib *Library) InheritLocales(inC, inStreams func() *value.Locale) {
	lib.mem.Path.Locales = memory.Locales{C: lib.locales.add(inC), Streams: lib.locales.add(inStreams)}
}

// LatestLocales returns what the last change on any path has left in force. Either may be nil.
func (lib *Library) LatestLocales() (inC, inStreams *value.Locale) {
	return lib.locales.find(lib.locales.latest.C), lib.locales.find(lib.locales.latest.Streams)
}

func (lib *Library) useLocales(in memory.Locales) { lib.mem.Path.Locales, lib.locales.latest = in, in }

func (lib *Library) useInC(locale int32) {
	lib.useLocales(memory.Locales{C: locale, Streams: lib.mem.Path.Locales.Streams})
}

func (lib *Library) chooseLocale(by string) int32 {
	locale := &value.Locale{Set: lib.engine.Here(), By: by}
	return lib.locales.add(func() *value.Locale { return locale })
}

func (lib *Library) localeNamed(address sym.Expr, by string) int32 {
	name := lib.mem.TextAt(address)
	// A name that is not known may be that of an earlier locale, unless there was none.
	if name.Open() && (lib.locales.named != nil || lib.locales.latest != memory.Locales{}) {
		return lib.locales.named[name.Length.Symbol()]
	}
	if hasDecimalPoint(cmp.Or(name.Bytes, lib.locales.environment)) {
		return 0
	}
	return lib.chooseLocale(by)
}

// hasDecimalPoint knows the commonest such locales, by their names in POSIX and Windows.
func hasDecimalPoint(name string) bool {
	name, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(name), "-", "_"), ".")
	language, _, _ := strings.Cut(name, "_")
	return slices.Contains([]string{"c", "posix", "en_us", "en_gb", "english"}, name) ||
		slices.Contains([]string{"zh", "chs", "cht", "chinese", "ja", "jpn", "japanese", "ko", "korean"}, language)
}

// noteSetting takes a variable that the program puts in its environment, where the locale "" is looked up.
func (l *locales) noteSetting(setting string) {
	if name, locale, _ := strings.Cut(setting, "="); name == "LC_ALL" || name == "LC_NUMERIC" {
		l.environment = locale
	}
}

// localeOf returns the locale that a model has kept, or 0 if that was lost.
func (lib *Library) localeOf(kept sym.Expr) int32 {
	if n, ok := kept.Const(); ok && 0 < n && n <= int64(len(lib.locales.chosen)) {
		return int32(n)
	}
	return 0
}

func setLocale(lib *Library, args Args) value.Value {
	// The categories are macros of a header that is not read, so they are known by their names.
	category := args.Expr(0).Symbol()
	known := category != nil && strings.HasPrefix(category.Name, "LC_")
	switch {
	case args.Expr(1).Is(0):
	case !known:
		lib.useInC(0)
	case category.Name == "LC_ALL" || category.Name == "LC_NUMERIC":
		lib.useInC(lib.localeNamed(args.Expr(1), "setlocale"))
	}
	name := lib.mem.UnknownText()
	if lib.locales.named == nil {
		lib.locales.named = map[*sym.Symbol]int32{}
	}
	lib.locales.named[name.Length.Symbol()] = lib.mem.Path.Locales.C
	return lib.mem.NewString(name)
}

// NoteUnseen applies what a function without a body is known to do to locales.
func (lib *Library) NoteUnseen(name string) {
	switch {
	case name == "gtk_disable_setlocale":
		lib.locales.leftAlone = true
	case name == "uselocale" || name == "_wsetlocale":
		lib.useInC(0)
	case ir.StartsToolkit(name) && !lib.locales.leftAlone && !hasDecimalPoint(lib.locales.environment):
		lib.useInC(lib.chooseLocale(name))
	case name == "localeconv" || name == "nl_langinfo" || name == "g_strdelimit":
		lib.SeeksComma()
	}
}

// SeeksComma tells that the program looks for a comma, perhaps in the numbers that it has written.
func (lib *Library) SeeksComma() {
	for _, number := range lib.locales.numbers {
		number.Mended = true
	}
	lib.locales.numbers = nil
}

// localise marks the text of a number with the locale that it was written in, if it can have a fraction.
func (lib *Library) localise(t *memory.Text, locale int32) *memory.Text {
	if locale == 0 || !t.Open() && !strings.Contains(t.Bytes, ".") {
		return t
	}
	number := &value.LocalNumber{Span: lib.engine.Here(), Locale: lib.locales.chosen[locale-1]}
	if number.Function, number.Caller = lib.engine.Caller(); !t.Open() {
		number.Digits = strings.TrimSpace(t.Bytes)
	}
	t.Numbers, lib.locales.numbers = []value.NumberAt{{LocalNumber: number}}, append(lib.locales.numbers, number)
	return t
}

func makeLocale(lib *Library, args Args) value.Value {
	return value.Int(int64(lib.localeNamed(args.Expr(0), "std::locale")))
}

func currentLocale(lib *Library, args Args) value.Value {
	if args.Expr(0).Is(0) {
		return value.Int(int64(lib.mem.Path.Locales.C))
	}
	return value.Int(int64(lib.mem.Path.Locales.Streams))
}

func setGlobalLocale(lib *Library, args Args) value.Value {
	in := memory.Locales{C: lib.mem.Path.Locales.C, Streams: lib.localeOf(args.Expr(0))}
	if !args.Expr(1).Is(0) {
		in.C = in.Streams
	}
	lib.useLocales(in)
	return value.Value{}
}
