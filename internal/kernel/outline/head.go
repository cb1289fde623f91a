package outline

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// maxNameBuilds bounds the search for the names of the kernels that macros make.
const maxNameBuilds = 64

// A Head is the start of a kernel's definition.
type Head struct {
	Name string
	Span source.Span
	// Dead is true under "#if 0".
	Dead bool

	from candidate
}

// A candidate is code that starts with "kernel", or with a macro that may expand to it.
type candidate struct {
	chunk
	*instance
	whole bool // it is the call of a macro that has the kernel's body too
}

// kernelWords holds the macros that may expand to "kernel", and whether each has a body too.
type kernelWords map[string]bool

func findKernelWords(units ...*Unit) kernelWords {
	var definitions []token.Range
	seen := map[*Outline]bool{}
	for _, u := range units {
		for _, given := range u.given {
			definitions = append(definitions, given)
		}
		for _, in := range u.instances {
			if !seen[in.Outline] {
				seen[in.Outline] = true
				for _, items := range in.macros {
					for _, it := range items {
						definitions = append(definitions, it.operands)
					}
				}
			}
		}
	}
	words := kernelWords{}
	for changed := true; changed; {
		changed = false
		for _, definition := range definitions {
			changed = words.learn(definition) || changed
		}
	}
	return words
}

// learn reports whether a definition adds to what is known.
func (w kernelWords) learn(definition token.Range) bool {
	found, whole := false, false
	for i := 1; i < len(definition); i++ {
		if w.starts(definition[i:]) {
			found, whole = true, whole || w[definition[i].Text]
		}
		whole = whole || found && definition[i].Kind == token.LBrace
	}
	wasWhole, known := w[definition.First().Text]
	if !found || known && (wasWhole || !whole) {
		return false
	}
	w[definition[0].Text] = whole
	return true
}

func (w kernelWords) starts(tokens token.Range) bool {
	t := &tokens[0]
	if t.Kind != token.Ident {
		return false
	}
	if isKernel(t) {
		return len(tokens) == 1 || tokens[1].Kind == token.Ident
	}
	_, known := w[t.Text]
	return known || isKernelByName(tokens)
}

// isKernelByName reports whether a macro that nothing is seen to define stands where "kernel" would, and says so.
func isKernelByName(tokens token.Range) bool {
	return len(tokens) > 1 && tokens[1].Is("void") && strings.Contains(tokens[0].Text, "KERNEL")
}

// candidates returns those of a text, without an instance.
func (w kernelWords) candidates(o *Outline) (found []candidate) {
	for _, c := range o.chunks {
		found = append(found, w.candidatesIn(c)...)
	}
	return found
}

func (w kernelWords) candidatesIn(c chunk) (found []candidate) {
	for i := range c.tokens {
		if !w.starts(c.tokens[i:]) {
			continue
		}
		start, end, whole := i, len(c.tokens), w[c.tokens[i].Text]
		if whole {
			if end = i + 1; c.tokens[end:].First().Kind == token.LParen {
				end += groupLen(c.tokens[end:])
			}
		} else if c.tokens[:i].Last().Is("void") {
			start--
		}
		found = append(found, candidate{chunk: c.slice(start, end), whole: whole})
	}
	return found
}

// Heads returns those of all kernels, under any #if. A head that #ifs spell in several ways comes more than once.
func (u *Unit) Heads() []Head { return u.heads() }

func (u *Unit) findHeads() (heads []Head) {
	var candidates func(*Outline) []candidate
	if l := u.config.Library; l != nil && u.config.InLibrary {
		candidates = l.candidates
	} else {
		candidates = findKernelWords(u).candidates
	}
	for _, in := range u.instances {
		for _, c := range candidates(in.Outline) {
			c.instance = in
			for _, name := range u.names(c) {
				heads = append(heads, Head{Name: name.Text, Span: name.Span(), Dead: c.isDead(), from: c})
			}
		}
	}
	return heads
}

func (c candidate) isDead() bool {
	for b := c.in[0]; b != nil; b = b.parent {
		if b.isNever() {
			return true
		}
	}
	return false
}

// names returns those that a candidate may give to kernels.
func (u *Unit) names(c candidate) (names []token.Token) {
	// Most heads spell their name, and need no build.
	if t := c.tokens; !c.whole && len(t) > 3 && t[1].Is("void") && t[2].Kind == token.Ident && t[3].Kind == token.LParen &&
		c.in[0] == c.in[3] && !isUpper(t[2].Text) && !isAttribute(&t[2]) && len(u.macrosNamed(t[2].Text)) == 0 {
		if h, ok := parseHead(t[1:]); ok {
			return []token.Token{h.name}
		}
		return nil
	}
	visit := func(b *build) {
		for _, h := range b.heads(c, false) {
			if !slices.ContainsFunc(names, func(t token.Token) bool { return t.Text == h.name.Text && t.Span() == h.name.Span() }) {
				names = append(names, h.name)
			}
		}
	}
	if u.explore(nil, maxNameBuilds, visit); names == nil {
		u.explore(nil, maxNameBuilds, c.forced(visit))
	}
	return names
}

// forced makes a visitor see a candidate that the text itself switches off.
func (c candidate) forced(visit func(*build)) func(*build) {
	return func(b *build) {
		b.force(c.instance, c.in[0])
		visit(b)
	}
}

// A head is a kernel's name and parameter list, as one build expands them.
type head struct {
	name   token.Token
	params token.Range
	cut    bool // the text ends within the list
}

// heads expands a candidate. If coarse, it leaves the macros in the lists that cannot change their length.
func (b *build) heads(c candidate, coarse bool) (heads []head) {
	if !b.takes(c.instance, c.in[0]) {
		return nil
	}
	var tokens token.Range
	depth := 0
	e := b.expander(c.instance, b.written(c.instance, c.chunk), func(name string, at place) token.Range {
		if coarse && depth > 0 && at.unit.isPartOfParam(name, 0) {
			return nil
		}
		return b.usedMacro(name, at)
	})
	// The macros in attributes and bodies would only add questions.
	for t := e.Next(); t.Kind != token.EOF; t = e.Next() {
		if isAttribute(&t) {
			skipGroup(e, token.LParen, 0)
			continue
		}
		if tokens, depth = append(tokens, t), depth+depthChange(&t, token.LParen); t.Kind == token.LBrace {
			skipGroup(e, token.LBrace, 1)
		}
	}
	for i := range tokens {
		if !isKernel(&tokens[i]) && !isKernelByName(tokens[i:]) {
			continue
		}
		if i > 0 && tokens[i-1].Is("void") {
			i--
		}
		if h, ok := parseHead(tokens[i:]); ok {
			heads = append(heads, h)
		}
	}
	return heads
}

func skipGroup(e *pp.Expander, opening token.Kind, depth int) {
	for t := e.Raw(); t.Kind != token.EOF; t = e.Raw() {
		if depth += depthChange(&t, opening); depth <= 0 {
			return
		}
	}
}

// isPartOfParam reports whether a macro is no more than a few words, however it is defined.
func (u *Unit) isPartOfParam(name string, depth int) bool {
	const deepest = 4
	return !slices.ContainsFunc(u.macrosNamed(name), func(e entry) bool {
		return e.operands != nil && slices.ContainsFunc(e.operands[1:], func(t token.Token) bool {
			return t.Kind != token.Ident || depth == deepest || !u.isPartOfParam(t.Text, depth+1)
		})
	})
}

// parseHead reads "void NAME(LIST)", among macros that are not known. It fails for a mere declaration, and for Metal.
func parseHead(tokens token.Range) (h head, ok bool) {
	void := false
	for len(tokens) > 1 && (tokens[0].Kind == token.Ident || tokens[0].Kind == token.Hole && !void) {
		name, rest := tokens[0], tokens[1:]
		if tokens, void = rest, void || name.Is("void"); rest[0].Kind != token.LParen {
			continue
		}
		n := groupLen(rest)
		if n == 0 {
			return head{name: name, cut: true}, void && !name.Is("void")
		}
		tokens = rest[n:]
		isAttribute := isUpper(name.Text) && len(tokens) > 1 && tokens[0].Kind == token.Ident && tokens[1].Kind == token.LParen
		if void && !isAttribute {
			next, params := tokens.First().Kind, rest[1:n-1]
			return head{name: name, params: params}, !name.Is("void") && next != token.Semicolon && next != token.LParen && !isMetal(params)
		}
	}
	return head{}, false
}

func isMetal(params token.Range) bool {
	for i := 1; i < len(params); i++ {
		if params[i].Kind == token.LBracket && params[i-1].Kind == token.LBracket || params[i-1].Is("device") && params[i].Kind == token.Ident {
			return true
		}
	}
	return false
}

// isUpper reports whether a name is spelt as macros are.
func isUpper(name string) bool { return name == strings.ToUpper(name) }
