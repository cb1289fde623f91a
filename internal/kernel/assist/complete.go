package assist

import (
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/manual"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// A Proposal is a name that may be typed at a cursor.
type Proposal struct {
	Name    string
	Kind    xref.Kind
	Keyword bool // and then it has no kind
	Detail  string
	Summary string // plain text
}

// maxProposals bounds a list. Typing on narrows it.
const maxProposals = 500

// Complete returns the names that fit what has been typed of the word, the most likely first.
// If partial is true, more typing may bring others.
func (c Cursor) Complete() (proposals []Proposal, partial bool) {
	l := proposer{prefix: c.Prefix(), seen: map[string]bool{}}
	switch before, directive := c.Before.Last(), c.Directive(); {
	case !c.InCode() || before.Kind == token.Number && before.End >= c.Off:
	case directive != nil && !isMacroBody(directive, before):
		c.completeDirective(&l, directive)
	case c.IsMember():
		c.completeMember(&l)
	case before.Is("struct") || before.Is("union") || before.Is("enum"):
		l.addVisible(c, func(s *xref.Symbol) bool {
			return s.Kind == xref.Enum && before.Is("enum") || s.Kind == xref.Record && before.Is(keywordOf(s.Type))
		})
	case before.Is("goto"):
		l.addVisible(c, func(s *xref.Symbol) bool { return s.Kind == xref.Label })
	default:
		c.completeName(&l)
	}
	rank := func(p Proposal) int {
		return slices.Index([]bool{strings.HasPrefix(p.Name, l.prefix), strings.HasPrefix(strings.ToLower(p.Name), strings.ToLower(l.prefix)), true}, true)
	}
	if l.prefix != "" {
		slices.SortStableFunc(l.proposals, func(a, b Proposal) int { return rank(a) - rank(b) })
	}
	return l.proposals, l.partial
}

func isMacroBody(directive token.Range, before *token.Token) bool {
	return len(directive) > 2 && directive[1].Is("define") && before.Off >= directive[2].Off
}

// A proposer gathers the proposals that fit a prefix, one for each name.
type proposer struct {
	prefix    string
	seen      map[string]bool
	proposals []Proposal
	partial   bool
}

// wants reports whether a name is yet to be proposed, and counts it as such.
func (l *proposer) wants(name string) bool {
	if !Fits(name, l.prefix) || l.seen[name] {
		return false
	}
	if len(l.proposals) == maxProposals {
		l.partial = true
		return false
	}
	l.seen[name] = true
	return true
}

// Fits reports whether the letters of a pattern come in a name in that order, whatever
// their case, starting with the first letter of the name or of one of its words.
func Fits(name, pattern string) bool {
	next := 0
	for i := 0; i < len(name) && next < len(pattern); i++ {
		startsWord := i == 0 || name[i-1] == '_' || name[i-1] >= 'a' && name[i] <= 'Z'
		if name[i]|' ' == pattern[next]|' ' && (next > 0 || startsWord) {
			next++
		}
	}
	return next == len(pattern)
}

func (l *proposer) addSymbol(s *xref.Symbol) {
	if l.wants(s.Name) {
		l.proposals = append(l.proposals, Proposal{Name: s.Name, Kind: s.Kind, Detail: Declaration(s)})
	}
}

func (l *proposer) addVisible(c Cursor, wanted func(*xref.Symbol) bool) {
	for s := range c.Visible() {
		if wanted(s) {
			l.addSymbol(s)
		}
	}
}

func (l *proposer) addKeywords(words ...string) {
	for _, word := range words {
		if l.wants(word) {
			l.proposals = append(l.proposals, Proposal{Name: word, Keyword: true})
		}
	}
}

func (c Cursor) completeDirective(l *proposer, directive token.Range) {
	switch name := directive[1:].First().Text; {
	case c.Before.Last().Off == directive[0].Off:
		l.addKeywords("define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "error")
	case name == "pragma" && c.Before.Last().Is("EXTENSION"):
		l.addKeywords("cl_khr_fp64", "cl_khr_fp16", "cl_khr_subgroups", "cl_khr_3d_image_writes", "cl_khr_int64_base_atomics",
			"cl_khr_int64_extended_atomics", "cl_khr_mipmap_image", "cl_khr_mipmap_image_writes", "cl_khr_gl_msaa_sharing", "all")
	case strings.HasPrefix(name, "if") || name == "elif" || name == "undef":
		l.addVisible(c, func(s *xref.Symbol) bool { return s.Kind == xref.Macro })
	}
}

func (c Cursor) completeName(l *proposer) {
	for _, name := range c.MacroParams() {
		if l.wants(name) {
			l.proposals = append(l.proposals, Proposal{Name: name, Kind: xref.Parameter})
		}
	}
	isOrdinary := func(s *xref.Symbol) bool { return s.Kind != xref.Record && s.Kind != xref.Enum && s.Kind != xref.Label }
	l.addVisible(c, func(s *xref.Symbol) bool { return isOrdinary(s) && s.IsLocal() })
	for _, f := range slices.Backward(c.omitted) {
		l.addSymbol(f)
	}
	l.addVisible(c, func(s *xref.Symbol) bool {
		return isOrdinary(s) && (strings.HasPrefix(l.prefix, "_") || s.Option || s.Span().IsValid())
	})
	l.addKeywords(compile.Keywords...)
	for _, b := range builtins() {
		switch {
		case c.Before20 && b.needs20 || !Fits(b.Name, l.prefix):
		case !strings.HasPrefix(l.prefix, b.stem):
			l.partial = true
		case l.wants(b.Name):
			l.proposals = append(l.proposals, b.Proposal)
		}
	}
}

// A builtin is a proposal from the language.
type builtin struct {
	Proposal
	needs20 bool
	// stem is what must be typed before it is proposed. That keeps the large families from burying all else.
	stem string
}

var builtins = sync.OnceValue(func() (all []builtin) {
	add := func(p Proposal, stem string) { all = append(all, builtin{p, compile.Needs20(p.Name), stem}) }
	for _, name := range compile.TypeNames() {
		add(Proposal{Name: name, Kind: xref.Typedef}, "")
	}
	var variants []*manual.Function
	for _, f := range manual.Functions() {
		if stemOf(f.Name) != "" {
			variants = append(variants, f)
			continue
		}
		add(Proposal{Name: f.Name, Kind: xref.Function, Detail: f.Forms[0].Text, Summary: f.Summary}, "")
	}
	for _, name := range compile.ConstantNames() {
		add(Proposal{Name: name, Kind: xref.Enumerator, Detail: compile.Constant(name).Type().String()}, "")
	}
	for _, f := range variants {
		add(Proposal{Name: f.Name, Kind: xref.Function, Detail: f.Forms[0].Text, Summary: f.Summary}, stemOf(f.Name))
	}
	return all
})

// stemOf returns the start that the name of a function shares with its many variants, or "".
func stemOf(name string) string {
	for _, suffix := range []string{"_sat", "_rt"} {
		if i := strings.Index(name, suffix); i > 0 && (strings.HasPrefix(name, "convert_") || strings.HasPrefix(name, "vstore")) {
			return strings.TrimRight(name[:i], "0123456789")
		}
	}
	for _, family := range []string{"convert_", "as_", "sub_group_"} {
		if strings.HasPrefix(name, family) {
			return family[:1]
		}
	}
	return ""
}

func (c Cursor) completeMember(l *proposer) {
	owner := c.Owner()
	if owner == nil {
		return
	}
	for member := range c.Members(owner) {
		l.addSymbol(member)
	}
	if owner.Kind != tree.Vector {
		return
	}
	l.partial = true
	for _, name := range swizzles(l.prefix) {
		if lanes := compile.Lanes(name, owner); lanes != nil && (!c.Before20 || strings.Trim(name, "rgba") != "") && l.wants(name) {
			l.proposals = append(l.proposals, Proposal{Name: name, Kind: xref.Member, Detail: tree.VectorOf(owner.Elem, int64(len(lanes))).Name})
		}
	}
}

// swizzles returns the usual names of components, and those that are one letter longer than a prefix.
func swizzles(prefix string) []string {
	const digits = "0123456789abcdef"
	names := []string{"x", "y", "z", "w", "xy", "xyz", "xyzw", "lo", "hi", "even", "odd"}
	for _, digit := range digits {
		names = append(names, "s"+string(digit))
	}
	if prefix != "" {
		names = append(names, prefix)
		for _, letter := range "xyzwrg" + digits {
			names = append(names, prefix+string(letter))
		}
	}
	return names
}
