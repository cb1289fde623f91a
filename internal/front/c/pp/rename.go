package pp

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// renamed returns the body of a macro. If that stands in for an OpenCL function, as after
// "#define clFinish table->finish", the callee in it counts as written where the macro is used.
func (p *preprocessor) renamed(macro *Macro, use *token.Token) token.Range {
	if p.Lang == token.OpenCL || clapi.Lookup(macro.Name) == nil {
		return macro.Body
	}
	callee := calleeIn(macro)
	if callee < 0 {
		return macro.Body
	}
	body := slices.Clone(macro.Body)
	t := &body[callee]
	t.File, t.Off, t.End, t.Flags = use.File, use.Off, use.End, t.Flags|token.Renamed
	return body
}

// calleeIn returns the name that holds the macro's own, else the last name of an object-like
// macro, else the first that a function-like one calls. It may return -1.
func calleeIn(macro *Macro) int {
	body, found := macro.Body, -1
	for i := range body {
		switch {
		case body[i].Kind != token.Ident || slices.Contains(macro.Params, body[i].Text):
		case strings.Contains(body[i].Text, macro.Name):
			return i
		case !macro.FuncLike || found < 0 && body[i+1:].First().Kind == token.LParen && !body[0].Is("do"):
			found = i
		}
	}
	return found
}
