package outline

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// maxInstances bounds the headers of a unit.
const maxInstances = 512

// Config says what is known of a build.
type Config struct {
	// Defines are NAME, NAME=VALUE or NAME(x)=VALUE as after -D, or -NAME for -U, in order.
	Defines []string
	// Opaque are macros that are defined, to something that is not known.
	Opaque []string
	// Open is true if any other macro may be defined too.
	Open bool
	// OfDevice reports whether the device decides if a macro is defined, and to what.
	OfDevice func(name string) bool
	// IsType reports whether a name is that of a built-in type.
	IsType func(name string) bool
	// Header returns the outline of an included file, or nil.
	Header func(name, from string) *Outline
	// Library may be nil.
	Library *Library
	// InLibrary is true if the unit is one of the library's.
	InLibrary bool
}

// A Unit is a text with its headers, whatever #ifs they are included under. It is safe for concurrent use.
type Unit struct {
	config    Config
	instances []*instance // the text itself first
	stretches int
	given     map[string]token.Range // by the options; nil for -U

	mu     sync.Mutex
	macros map[string][]entry
	heads  func() []Head
}

// An instance is one inclusion of a text.
type instance struct {
	*Outline
	unit   *Unit
	parent *instance
	by     *item // the #include in the parent
	// stretches number the parts between its #includes, in the order in which the unit reads them.
	stretches []int
}

// A place is an offset in an instance.
type place struct {
	*instance
	off int32
}

func (p place) stretch() int {
	i, _ := slices.BinarySearchFunc(p.includes, p.off, func(it *item, off int32) int { return cmp.Compare(it.off, off) })
	return p.stretches[min(i, len(p.stretches)-1)]
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.stretch(), b.stretch()), cmp.Compare(a.off, b.off))
}

// An entry is an item in an instance.
type entry struct {
	*item
	at place
}

// NewUnit follows the includes of a text.
func NewUnit(text *Outline, config Config) *Unit {
	u := &Unit{config: config, macros: map[string][]entry{}, given: map[string]token.Range{}}
	for _, define := range config.Defines {
		if name, ok := strings.CutPrefix(define, "-"); ok {
			u.given[name] = nil
			continue
		}
		head, body, ok := strings.Cut(define, "=")
		if !ok {
			body = "1"
		}
		line := token.Lex(token.NewFile("", source.Text{Bytes: head + " " + body}))
		if line[0].Kind == token.Ident && !slices.Contains(config.Opaque, line[0].Text) {
			u.given[line[0].Text] = line[:len(line)-1]
		}
	}
	u.add(&instance{Outline: text})
	u.heads = sync.OnceValue(u.findHeads)
	return u
}

func (u *Unit) add(in *instance) {
	in.unit, u.instances = u, append(u.instances, in)
	for _, include := range in.includes {
		in.stretches, u.stretches = append(in.stretches, u.stretches), u.stretches+1
		for _, name := range u.headerNames(include.operands) {
			if len(u.instances) == maxInstances {
				break
			}
			if header := u.config.Header(name, in.Path); header != nil {
				if next := (&instance{Outline: header, parent: in, by: include}); !u.repeats(next) {
					u.add(next)
				}
				break
			}
		}
	}
	in.stretches, u.stretches = append(in.stretches, u.stretches), u.stretches+1
}

// headerNames returns the names that an #include may mean. If macros spell it, that is the path at its end.
func (u *Unit) headerNames(operands token.Range) []string {
	if len(operands) == 1 && operands[0].Kind == token.Ident {
		name := operands[0].Text
		if defined := u.collect(name, macrosOf); len(defined) == 1 && defined[0].operands != nil {
			operands = defined[0].operands[1:]
		} else if given := u.given[name]; given != nil {
			operands = given[1:]
		}
	}
	if operands.First().Kind == token.String {
		return []string{strings.ReplaceAll(strings.Trim(operands[0].Text, `"`), `\`, "/")}
	}
	words := strings.FieldsFunc(operands.Spell(), func(r rune) bool { return strings.ContainsRune(`<>(), "`, r) })
	if len(words) == 0 || !strings.Contains(words[len(words)-1], ".") {
		return nil
	}
	path := words[len(words)-1]
	if _, rest, ok := strings.Cut(path, "/"); ok && operands[0].Kind == token.Ident {
		return []string{rest, path} // the first folder is likely a macro
	}
	return []string{path}
}

// repeats reports whether an inclusion adds nothing: it is recursive, or a guarded header was certainly read before.
func (u *Unit) repeats(next *instance) bool {
	for in := next.parent; in != nil; in = in.parent {
		if in.Path == next.Path {
			return true
		}
	}
	return next.once && slices.ContainsFunc(u.instances, func(in *instance) bool {
		if in.Outline != next.Outline {
			return false
		}
		around := next.conditions()
		return !slices.ContainsFunc(in.conditions(), func(condition string) bool { return !slices.Contains(around, condition) })
	})
}

// conditions spells those under which the instance is included.
func (in *instance) conditions() (all []string) {
	for ; in.parent != nil; in = in.parent {
		for b := in.by.in; b != nil; b = b.parent {
			condition := ""
			for own := b; own != nil && !own.guard; own = own.previous {
				condition += own.line.Spell() + "\n"
			}
			if condition != "" {
				all = append(all, condition)
			}
		}
	}
	return all
}

// Own returns the unit's text without its headers.
func (u *Unit) Own() *Outline { return u.instances[0].Outline }

// Path returns that of the file which holds the unit's own text.
func (u *Unit) Path() string { return u.Own().Path }

func (u *Unit) end() place { return place{u.instances[0], 1<<31 - 1} }

func macrosOf(o *Outline) map[string][]*item { return o.macros }
func typesOf(o *Outline) map[string][]*item  { return o.types }

func (u *Unit) collect(name string, table func(*Outline) map[string][]*item) (entries []entry) {
	for _, in := range u.instances {
		for _, it := range table(in.Outline)[name] {
			entries = append(entries, entry{it, place{in, it.off}})
		}
	}
	return entries
}

// macrosNamed returns each #define and #undef of a name, in order.
func (u *Unit) macrosNamed(name string) []entry {
	u.mu.Lock()
	defer u.mu.Unlock()
	entries, known := u.macros[name]
	if !known {
		entries = u.collect(name, macrosOf)
		slices.SortFunc(entries, func(a, b entry) int { return comparePlaces(a.at, b.at) })
		u.macros[name] = entries
	}
	return entries
}
