package assist

import (
	"slices"
	"sort"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// excerpt blanks the parts of a text that cannot bear on one place in it, so that what is left compiles in a fraction of
// the time. A block that is closed declares nothing for the code outside it, and a function matters only where it is named.
// The index is of an earlier state of the text, and tells where these lie, as far as they have not changed since.
// The functions that were blanked before the place are returned too.
func excerpt(earlier *xref.Index, text string, at int) (string, []*xref.Symbol) {
	old := earlier.Files[0]
	e := excerpter{old: old, text: []byte(text), at: at, growth: len(text) - len(old.Text.Bytes)}
	head, tail := source.Differ(old.Text.Bytes, text)
	e.changedFrom, e.changedTo = int32(head), int32(len(old.Text.Bytes)-tail)

	var functions, omitted []*xref.Symbol
	for _, s := range earlier.Symbols {
		if s.Func != nil && s.Defined && e.isPlain(s.Declaration) {
			functions = append(functions, s)
		}
	}
	named := namesIn(earlier, e.around(functions, text))
	for _, f := range functions {
		if off, end, ok := e.movable(f.Declaration.First().Off, f.Declaration.Last().End); ok && end <= at && !named[f.Name] {
			e.blank(off, end)
			omitted = append(omitted, f)
		} else if ok && off > at {
			e.text = e.text[:min(off, len(e.text))]
		}
	}
	e.emptyBlocks(earlier.Blocks)
	// An edit of a directive may switch any branch on.
	changed := text[strings.LastIndexByte(text[:head], '\n')+1:len(text)-tail] + old.Text.Bytes[e.changedFrom:e.changedTo]
	e.dropInactive(earlier, !strings.Contains(changed, "#"))
	return string(e.text), omitted
}

// dropInactive blanks the branches that stay switched off, if that is sure, and empties the blocks of the others.
func (e *excerpter) dropInactive(earlier *xref.Index, isSure bool) {
	var own []pp.Branch
	var kept []pp.BranchID
	for _, branch := range earlier.Inactive {
		if first := branch.Tokens.First(); first.File == e.old.File {
			own = append(own, branch)
			if _, _, ok := e.moved(first.Off, branch.Tokens.Last().End+1); !ok {
				kept = append(kept, switchedOnWith(&branch, earlier)...)
			}
		}
	}
	for _, branch := range own {
		if off, end, _ := e.moved(branch.Tokens.First().Off, branch.Tokens.Last().End); isSure && !slices.Contains(kept, branch.ID) {
			e.blank(off, end)
		} else {
			e.emptyBlocks(blocksIn(branch.Tokens))
		}
	}
}

// emptyBlocks is given them with each before those within it.
func (e *excerpter) emptyBlocks(blocks []xref.Range) {
	done := int32(0)
	for _, block := range blocks {
		if block.Off < done {
			continue
		}
		if off, end, ok := e.movable(block.Off, block.End); ok {
			done = block.End
			e.blank(off+1, end-1)
		}
	}
}

// blocksIn finds the blocks of code that no parser has seen, by their braces.
func blocksIn(tokens token.Range) (blocks []xref.Range) {
	var open []int
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Kind == token.LBrace:
			open = append(open, i)
		case t.Kind == token.RBrace && len(open) > 0:
			start := open[len(open)-1]
			if before := tokens[:start].Last(); before.Kind == token.RParen || before.Is("else") {
				blocks = append(blocks, xref.Range{Off: tokens[start].Off, End: t.End})
			}
			open = open[:len(open)-1]
		}
	}
	slices.SortFunc(blocks, func(a, b xref.Range) int { return int(a.Off - b.Off) })
	return blocks
}

type excerpter struct {
	old  *xref.File
	text []byte
	at   int
	// The old text from changedFrom up to changedTo has been replaced by one that is growth bytes longer.
	changedFrom, changedTo int32
	growth                 int
}

// isPlain reports whether a definition starts in the text itself and ends with a brace there.
func (e *excerpter) isPlain(definition token.Range) bool {
	first, last := definition.First(), definition.Last()
	return first.File == e.old.File && first.Expansion == nil && last.File == first.File && last.Expansion == nil && last.Kind == token.RBrace
}

// moved returns where a stretch of the old text is now, unless it has changed or holds the place.
func (e *excerpter) moved(oldOff, oldEnd int32) (off, end int, ok bool) {
	if off, end = int(oldOff), int(oldEnd); oldOff >= e.changedTo {
		off, end = off+e.growth, end+e.growth
	} else if oldEnd > e.changedFrom {
		return 0, 0, false
	}
	return off, end, e.at < off || e.at >= end
}

// movable is moved for a stretch that is to go, and so must leave the preprocessor as it finds it.
func (e *excerpter) movable(oldOff, oldEnd int32) (off, end int, ok bool) {
	if off, end, ok = e.moved(oldOff, oldEnd); !ok || off >= len(e.text) || !strings.Contains(e.old.Text.Bytes[oldOff:oldEnd], "#") {
		return off, end, ok
	}
	tokens, depth := e.old.Tokens, 0
	for i := sort.Search(len(tokens), func(i int) bool { return tokens[i].Off >= oldOff }); tokens[i].Off < oldEnd; i++ {
		if tokens[i].Kind != token.Hash || tokens[i].Flags&token.LineStart == 0 {
			continue
		}
		switch name := tokens[i+1].Text; {
		case strings.HasPrefix(name, "if"):
			depth++
		case name == "endif" && depth > 0:
			depth--
		case strings.HasPrefix(name, "el") && depth > 0:
		case name != "pragma" || tokens[min(i+2, len(tokens)-1)].Is("pack"):
			return off, end, false
		}
	}
	return off, end, depth == 0
}

// around returns the text between the unchanged functions on either side of the place.
func (e *excerpter) around(functions []*xref.Symbol, text string) string {
	from, to := 0, len(text)
	for _, f := range functions {
		if off, end, ok := e.moved(f.Declaration.First().Off, f.Declaration.Last().End); ok && end <= e.at {
			from = max(from, end)
		} else if ok {
			to = min(to, off)
		}
	}
	return text[from:to]
}

// namesIn returns the words of some code, and those of the macros that it may use.
func namesIn(index *xref.Index, code string) map[string]bool {
	names := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if names[name] {
			return
		}
		names[name] = true
		for _, s := range index.Named[name] {
			if s.Macro != nil {
				for inner := range s.Macro.Body.Idents() {
					add(inner)
				}
			}
		}
	}
	for word := range source.Words(code) {
		add(word)
	}
	return names
}

// blank keeps the line ends, and so all places.
func (e *excerpter) blank(off, end int) {
	for i, b := range e.text[min(off, len(e.text)):min(end, len(e.text))] {
		if b != '\n' {
			e.text[off+i] = ' '
		}
	}
}
