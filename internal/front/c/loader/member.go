package loader

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// members returns, by name, where a unit declares the wanted members that could hold a function.
func members(tokens []token.Token, wanted func(name string) bool) map[string][]source.Span {
	f, declared := finder{tokens: tokens}, map[string][]source.Span{}
	for i := range tokens {
		if t := f.enter(i); t.Kind == token.Ident && wanted(t.Text) && f.declaresMember(i) && !slices.Contains(declared[t.Text], t.Span()) {
			declared[t.Text] = append(declared[t.Text], t.Span())
		}
	}
	return declared
}

func (f *finder) declaresMember(i int) bool {
	open := f.open
	switch next := f.kind(i + 1); {
	case len(open) > 0 && next == token.RParen && f.kind(i+2) == token.LParen: // int (*name)(int);
		open = open[:len(open)-1]
	case next != token.Semicolon && next != token.Comma && next != token.Assign:
		return false
	case slices.Contains([]string{"bool", "char", "int", "long", "unsigned", "size_t", "float", "double"}, f.tokens[max(i-1, 0)].Text):
		return false
	}
	if len(open) == 0 || f.kind(open[len(open)-1]) != token.LBrace {
		return false
	}
	brace := open[len(open)-1]
	head := f.tokens[f.statementStart(brace):brace]
	return slices.ContainsFunc(head, func(t token.Token) bool { return t.Is("struct") || t.Is("class") || t.Is("union") }) &&
		!slices.ContainsFunc(head, func(t token.Token) bool { return t.Kind == token.LParen || t.Kind == token.Assign })
}

// Namesakes returns the names in the table that a unit gives to members of other structs than the loaders'.
func (t Table) Namesakes(tokens []token.Token) map[string]bool {
	namesakes := map[string]bool{}
	for name, places := range members(tokens, t.Holds) {
		for _, b := range t[name] {
			foreign := func(place source.Span) bool { return !slices.Contains(b.members, place) }
			namesakes[name] = namesakes[name] || !b.scope.IsValid() && slices.ContainsFunc(places, foreign)
		}
	}
	return namesakes
}
