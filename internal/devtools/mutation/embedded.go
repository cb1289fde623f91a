package mutation

import (
	"maps"
	"path"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// editKernels returns the program with its kernels edited, both in files of their own and in string literals.
func (p Program) editKernels(change func(text string) string) Program {
	changed := maps.Clone(p)
	for name, text := range p {
		if path.Ext(name) == ".cl" {
			changed[name] = change(text)
		} else {
			changed[name] = editEmbedded(text, change)
		}
	}
	return changed
}

func editEmbedded(text string, change func(text string) string) string {
	var edits []edit
	for tokens := lex(text).tokens; len(tokens) > 0; {
		n := 0
		for n < len(tokens) && tokens[n].Kind == token.String {
			n++
		}
		if kernel, ok := wholeKernel(tokens[:n]); ok && change(kernel) != kernel {
			var literals []string
			for line := range strings.Lines(change(kernel)) {
				literals = append(literals, strconv.Quote(line))
			}
			edits = append(edits, edit{int(tokens[0].Off), int(tokens[n-1].End), strings.Join(literals, "\n")})
		}
		tokens = tokens[max(n, 1):]
	}
	return apply(text, edits...)
}

// wholeKernel returns the text of adjacent literals, if they hold whole kernels, line by line.
// Where a line is split, the place of the split may be the program's fault.
func wholeKernel(literals []token.Token) (text string, ok bool) {
	for i := range literals {
		if i > 0 && !strings.HasSuffix(text, "\n") {
			return "", false
		}
		piece, _ := token.StringValue(literals[i : i+1])
		text += piece.Bytes
	}
	return text, strings.Contains(text, "kernel void") && strings.HasSuffix(strings.TrimSpace(text), "}")
}
