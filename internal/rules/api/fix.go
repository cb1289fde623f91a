package api

import (
	"regexp"
	"strconv"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/spell"
	"github.com/cllint/cllint/internal/rules/wording"
)

// A factor is the size of an element, as code.
type factor struct {
	text    string // empty if there is no way to write it
	certain bool   // it compiles, and is right in every build
}

func (f factor) String() string {
	if f.text == "" {
		return "the size of an element"
	}
	return f.text
}

// factorAt spells the size of elem for an edit of the call at. The type is that of the host memory
// that data points to, or else it was measured at the place of the sizeof. Either may be missing.
func factorAt(c *model.Context, at *model.Op, elem *ir.Type, data *model.Operand, sizeof source.Span) factor {
	if at.Site.InGo() {
		return factor{strconv.FormatInt(elem.Size, 10), true}
	}
	var byName factor
	name := wording.TypeName(elem)
	if regexp.MustCompile(builtinType).MatchString(name) {
		byName.text = "sizeof(" + name + ")"
	}
	// A macro, a template or an #if may give the type another name, unless the code spells this one out.
	spelledAt := func(place source.Span, pattern string) bool {
		return byName.text != "" && spell.SameBuilds(c.Files(), place, at.Span()) &&
			regexp.MustCompile(pattern).MatchString(source.NewLines(c.Files()).Line(place.File, place.Line))
	}
	if data != nil {
		memory, inSight := placeOf(c, data.Expr)
		variable := regexp.MustCompile(`\w+`).FindString(data.Text)
		if variable != "" && inSight && spelledAt(memory.Span, `\b`+name+`\b[^=;(]*\b`+variable+`\b`) {
			return factor{byName.text, true}
		}
		if text := spell.SizeofTarget(data, elem); text != "" {
			// A variable is in scope between its declaration and its use.
			inScope := data.Span.File == at.Span().File && inSight && spell.SameBuilds(c.Files(), memory.Span, at.Span()) &&
				data.Text == memory.Base.Name && memory.Span.Line < at.Span().Line && at.Span().Line < data.Span.Line
			return factor{text, inScope || data == at.Arg(data.Param)}
		}
	}
	byName.certain = spelledAt(sizeof, `\bsizeof *\( *`+name+` *\)`)
	return byName
}

const builtinType = `^(?:(?:unsigned|signed|short|long|int|char|float|double) ?)+$|^(?:cl_\w+|u?int\d+_t|size_t)$`

// scaleFix returns the fix that turns an argument from elements into bytes. It is certain only where
// the result is known to fit, and no other caller can depend on the argument as it is.
func scaleFix(op *model.Op, arg *model.Operand, by factor, fits bool) []finding.Fix {
	if !arg.Editable || by.text == "" {
		return nil
	}
	end := source.Span{File: arg.Span.File, Line: arg.Span.EndLine, Col: arg.Span.EndCol, EndLine: arg.Span.EndLine, EndCol: arg.Span.EndCol}
	edits := []finding.Edit{{Span: end, Text: " * " + by.text}}
	if arg.Compound {
		start := arg.Span
		start.EndLine, start.EndCol = start.Line, start.Col
		edits = []finding.Edit{{Span: start, Text: "("}, {Span: end, Text: ") * " + by.text}}
	}
	return []finding.Fix{{Title: "Multiply by " + by.text, Certain: by.certain && fits && op.Site.Caller == nil, Edits: edits}}
}

// swapFix returns the fix that exchanges two arguments.
func swapFix(c *model.Context, title string, a, b *model.Operand) []finding.Fix {
	first, second := spell.Written(c.Files(), a.Span), spell.Written(c.Files(), b.Span)
	if !a.Editable || !b.Editable || first == "" || second == "" {
		return nil
	}
	return []finding.Fix{{Title: title, Certain: true, Edits: []finding.Edit{{Span: a.Span, Text: second}, {Span: b.Span, Text: first}}}}
}
