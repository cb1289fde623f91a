package outline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/front/c/token"
)

const (
	// MaxLists bounds the parameter lists of one kernel.
	MaxLists = 64
	// maxListBuilds is more, since many builds give the same list.
	maxListBuilds = 16 * MaxLists
)

// A List is a parameter list that a kernel can have.
type List struct {
	Name   token.Token
	Params []Param
}

// A draft is a list whose types are not looked up yet.
type draft struct {
	head
	at place
	// answers are those that all builds with this list agree on.
	answers map[string]bool
}

// Lists returns the parameter lists of all definitions of a kernel, or none if they cannot all be listed.
func (u *Unit) Lists(name string) (lists []List) {
	heads := slices.DeleteFunc(slices.Clone(u.Heads()), func(h Head) bool { return h.Name != name })
	drafts, ok := u.drafts(heads, false, false)
	if ok && len(drafts) == 0 {
		drafts, ok = u.drafts(heads, false, true)
	}
	if !ok {
		drafts, _ = u.drafts(heads, true, false)
	}
	for _, d := range drafts {
		list := List{Name: d.name}
		for _, written := range paramsOf(d.params) {
			list.Params = append(list.Params, u.param(written, d))
		}
		lists = append(lists, list)
	}
	return lists
}

// drafts returns the distinct lists of some heads. It fails if there are too many.
func (u *Unit) drafts(heads []Head, coarse, forced bool) (drafts []*draft, ok bool) {
	seen, listable := map[string]*draft{}, true
	for i, wanted := range heads {
		c := wanted.from
		visit := func(b *build) {
			for _, h := range b.heads(c, coarse) {
				if h.name.Text != wanted.Name || h.cut && b.endsOtherwise(wanted, heads) {
					continue
				}
				if doubt := u.firstDoubt(h); doubt != nil {
					// A build that switches off all definitions of a macro that it needs does not compile.
					listable = listable && b.unset[doubt.Text]
					continue
				}
				key := fmt.Sprint(i, h.params.Spell())
				if d := seen[key]; d != nil {
					maps.DeleteFunc(d.answers, func(question string, answer bool) bool {
						other, asked := b.answers[question]
						return !asked || other != answer
					})
					continue
				}
				_, off, _ := c.tokens.Last().Place()
				seen[key] = &draft{head: h, at: place{c.instance, off}, answers: b.answers}
				drafts = append(drafts, seen[key])
			}
		}
		if forced {
			visit = c.forced(visit)
		}
		if !u.explore(nil, maxListBuilds, visit) || len(drafts) > MaxLists {
			return nil, false
		}
	}
	if !listable {
		return nil, false
	}
	return drafts, true
}

// endsOtherwise reports whether a head ends in several branches, and the build takes another of them.
func (b *build) endsOtherwise(h Head, heads []Head) bool {
	ends := func(h Head) bool { return b.takes(h.from.instance, h.from.in[len(h.from.in)-1]) }
	return !ends(h) && slices.ContainsFunc(heads, func(other Head) bool { return other.Span == h.Span && ends(other) })
}

func paramsOf(list token.Range) []token.Range {
	if len(list) == 0 || len(list) == 1 && list[0].Is("void") {
		return nil
	}
	return split(list, token.Comma)
}

// firstDoubt returns a token that may stand for any number of parameters, or nil.
func (u *Unit) firstDoubt(h head) *token.Token {
	if h.cut {
		return &h.name
	}
	for _, param := range paramsOf(h.params) {
		if _, doubt := u.plain(param, h.params); doubt != nil {
			return doubt
		}
	}
	return nil
}
