package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// maxForms bounds the builds in which one parameter's type is looked up.
const maxForms = 32

// A Param is a parameter of a List.
type Param struct {
	Written token.Range
	// Forms are what builds may make of it.
	Forms []Form
	// Vague is true if its layout may be another than any form's.
	Vague bool
}

// A Form is a parameter without macros, and the declarations of the types that it needs.
type Form struct{ Declarations, Param token.Range }

func (u *Unit) param(written token.Range, d *draft) Param {
	p := Param{Written: written}
	var lacking *Form
	complete := u.explore(d.answers, maxForms, func(b *build) {
		// Its tokens have been counted as part of their macros, which expanding them again must not repeat.
		tokens := slices.Clone(written)
		for i := range tokens {
			tokens[i].Expansion = nil
		}
		tokens, _ = u.plain(all(pp.NewExpander(tokens, func(name string) token.Range { return b.usedMacro(name, d.at) })), d.params)
		n := needs{build: b}
		n.add(tokens[:max(len(tokens)-1, 0)], d.at)
		if p.Vague = p.Vague || n.vague || n.lacking; !n.lacking {
			p.Forms = append(p.Forms, Form{n.declarations(), tokens})
		} else if lacking == nil {
			lacking = &Form{Param: tokens}
		}
	})
	if len(p.Forms) == 0 && lacking != nil {
		p.Forms = []Form{*lacking}
	}
	p.Vague = p.Vague || !complete
	return p
}

// needs gathers the declarations that a type depends on.
type needs struct {
	*build
	found []declaration
	vague bool
	// lacking is true if the build takes none of a type's several declarations. A host would then give one like them.
	lacking bool
}

type declaration struct {
	entry
	tokens token.Range
}

func (n *needs) add(tokens token.Range, at place) {
	for i := range tokens {
		name := tokens[i].Text
		if tokens[i].Kind != token.Ident || isKeyword(name) || n.unit.config.IsType(name) {
			continue
		}
		if before := tokens[:i].Last(); isTag(before) {
			name = before.Text + " " + name
		}
		from := at
		if len(at.unit.collect(name, typesOf)) == 0 {
			lender := n.chooseUnit(slices.DeleteFunc(n.unit.lenders(name), func(u *Unit) bool { return u.Own().types[name] == nil }))
			if lender == nil {
				continue
			}
			from, n.vague = lender.end(), true
		}
		e, ok := n.declaration(name, from)
		n.lacking = n.lacking || !ok && !n.answers["defined "+name] && len(from.unit.collect(name, typesOf)) > 1
		if !ok || slices.ContainsFunc(n.found, func(d declaration) bool { return d.at == e.at }) {
			continue
		}
		expanded := all(n.expander(e.at.instance, n.written(e.at.instance, e.chunk), n.usedMacro))
		n.found = append(n.found, declaration{e, expanded})
		n.vague = n.vague || from.unit.packs() && slices.ContainsFunc(expanded, func(t token.Token) bool { return t.Kind == token.LBrace })
		n.add(expanded, from)
	}
}

func (u *Unit) packs() bool {
	return slices.ContainsFunc(u.instances, func(in *instance) bool { return in.packs })
}

// declaration returns that of a type. If the build seems to have several, something unseen chooses between them.
func (n *needs) declaration(name string, at place) (found entry, ok bool) {
	for _, e := range at.unit.collect(name, typesOf) {
		if e.item == found.item || comparePlaces(e.at, at) >= 0 || !n.takes(e.at.instance, e.in) {
			continue
		}
		if !ok || n.choose(fmt.Sprintf("declared by %p", e.item)) {
			found, ok = e, true
		}
	}
	return found, ok
}

func (n *needs) declarations() (tokens token.Range) {
	slices.SortStableFunc(n.found, func(a, b declaration) int {
		switch a.at.unit {
		case b.at.unit:
			return comparePlaces(a.at, b.at)
		case n.unit:
			return 1
		}
		return -1
	})
	for _, d := range n.found {
		tokens = append(tokens, d.tokens...)
	}
	return tokens
}

func isSpace(word string) bool {
	return slices.Contains([]string{"global", "local", "constant"}, strings.TrimPrefix(word, "__"))
}

func isQualifier(word string) bool {
	qualifiers := []string{"const", "volatile", "restrict", "private", "register", "read_only", "write_only", "read_write", "pipe"}
	return isSpace(word) || slices.Contains(qualifiers, strings.Trim(word, "_"))
}

func isKeyword(word string) bool {
	return isQualifier(word) || slices.Contains([]string{"void", "signed", "unsigned", "struct", "union", "enum", "typedef", "kernel", "__kernel"}, word)
}
