package hostkernel

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/kernel/splice"
	"github.com/cllint/cllint/internal/opencl/model"
)

var kernelSource = &model.Rule{
	Doc: rule.Doc{
		ID:      "kernel-source",
		Level:   finding.Error,
		Summary: "the text handed to OpenCL is not what its author sees",
		What: "Strings on adjacent lines glue two words together, or lack the newline that ends a // comment or a directive; " +
			"a file that needs its newlines is read with getline and joined without them; " +
			"the text is empty, or has neither a terminating zero nor a length; its length was never set, or is the size of a pointer; " +
			"or its memory is gone, as after c_str() of a string that has died. A word or a macro that is split on purpose is left alone.",
		Why:      "The driver compiles other text than the file shows. The build fails, or silently drops code, or works until the heap changes.",
		Spec:     "API 5.8.1",
		Language: rule.C,
		Bad: `cl_program load(cl_context context) {
    const char *text = "__kernel void clear(__global int *out) {"
                       "    // one element each"
                       "    out[get_global_id(0)] = 0;"
                       "}";
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}`,
		Good: `cl_program load(cl_context context) {
    const char *text = "__kernel void clear(__global int *out) {"
                       "    // one element each\n"
                       "    out[get_global_id(0)] = 0;"
                       "}";
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Created: checkSource,
	Built:   completeProbes,
}

const rewindHelp = "if the file was measured by seeking to its end, rewind it before reading"

// An unbuiltProbe stays empty until its program is built, since it needs the options.
type unbuiltProbe struct {
	program *model.Object
	probe   *repro.Probe
}

func checkSource(c *model.Context, o *model.Object) {
	if len(o.Pieces) == 0 {
		return
	}
	for i := 0; i < len(o.Pieces) && !o.Made.Faulty; i++ {
		checkPiece(c, o.Made, &o.Pieces[i])
	}
	text := o.Text()
	if text.Bytes == "" && !o.Made.Faulty {
		c.Report(finding.Finding{Severity: finding.Warning, Message: "the source text is empty", Help: rewindHelp, Assumptions: c.Omission()})
	}
	if checkJoinedLines(c, o, text) {
		return
	}
	for _, fault := range splice.Faults(text) {
		f := spliceFinding(c, text, fault)
		f.Created, f.Notes = o.Created(), []finding.Step{model.Note(o.Created(), "the text is handed over here")}
		f.Probe = new(repro.Probe)
		pending := model.Remember[[]unbuiltProbe](c)
		*pending = append(*pending, unbuiltProbe{program: o, probe: f.Probe})
		c.Report(f)
	}
}

func completeProbes(c *model.Context, build *model.Build) {
	for _, pending := range *model.Remember[[]unbuiltProbe](c) {
		if probe := repro.BuildProbe(build.Program); pending.program == build.Object && probe != nil {
			*pending.probe = *probe
		}
	}
}

func checkPiece(c *model.Context, op *model.Op, piece *model.Piece) {
	block, _, found := c.Block(piece.Address)
	name := "the source text"
	if found && block.Base.Name != "" {
		name += " in '" + block.Base.Name + "'"
	}
	f := finding.Finding{Assumptions: c.Omission()}
	switch origin := piece.Length.Origin; {
	case found && block.Died.IsValid():
		f.Message = name + " is gone when " + op.Display() + " reads it"
		f.Notes = []finding.Step{model.Note(block.Died, "it is freed or goes out of scope here")}
		f.Help = "keep the string alive, and unchanged, until the program is created"
	case model.IsUndefined(piece.Length.Expr):
		f.Message = "the length" + quoted(op.Arg("lengths").Text) + " of the source text was never set"
		f.Help = "store the length, or pass NULL for text that ends in a zero byte"
	case origin != nil && origin.Sizeof != nil && !origin.Scaled && (origin.Sizeof.Kind == ir.Pointer || origin.Sizeof.Container):
		f.Message = fmt.Sprintf("the length of %s is the size of %s, %d bytes, not that of the text", name, origin.Sizeof.Name, origin.Sizeof.Size)
		f.Notes = []finding.Step{model.Note(origin.Span, "measured here")}
		f.Help = "use the length of the string"
	case found && !piece.Text.Known() && model.IsUndefined(c.Load(piece.Address, 1).Expr):
		f.Message, f.Help = "nothing has filled "+name, rewindHelp
	case piece.Unterminated:
		f.Message = name + " has no terminating zero and no length, so the compiler reads on past its end"
		f.Notes = []finding.Step{model.Note(piece.Filled, "filled here")}
		f.Help = "store a zero byte after the text, or pass its length"
	default:
		return
	}
	c.Reject(op, f)
}

func quoted(address string) string {
	if name := strings.TrimPrefix(address, "&"); name != "" {
		return " '" + name + "'"
	}
	return ""
}

func spliceFinding(c *model.Context, text source.Text, fault splice.Fault) finding.Finding {
	part := text.Bytes[fault.Start:fault.End]
	f := finding.Finding{Span: text.Span(fault.Start, max(fault.Offset, fault.Start+1)), Help: `end the string with \n`}
	title, insert := "Add the missing newline", `\n`
	switch fault.Kind {
	case splice.Glued:
		f.Message = fmt.Sprintf("'%s' and '%s' join into the one word '%s'", text.Bytes[fault.Start:fault.Offset], text.Bytes[fault.Offset:fault.End], part)
		f.Help, title, insert = "end the string with a space", "Add the missing space", " "
	case splice.Comment:
		f.Message = "this // comment has no newline, so it swallows the code in the strings after it"
		if fault.MayBeMeant {
			f.Assumptions = evidence.Assume(evidence.Intent, f.Span, "the strings after it are code, and not more of the comment")
		}
	case splice.Directive:
		f.Message = fmt.Sprintf("'%s' has no newline, so it swallows the strings after it", strings.TrimSpace(part))
	case splice.Buried:
		f.Span, f.Help = text.Span(fault.Start, fault.End), `end the string before it with \n`
		f.Message = fmt.Sprintf("'%s' does not start a line, since the string before it has no newline", part)
	}
	if at, ok := closingQuote(c, text, fault.Offset); ok {
		f.Fixes = []finding.Fix{{Title: title, Certain: !fault.MayBeMeant && nextLiteralFollows(c, at, text.Span(fault.Offset, fault.Offset+1)), Edits: []finding.Edit{{Span: at, Text: insert}}}}
	}
	return f
}

// closingQuote returns the place just inside the end of the ordinary string literal that ends at an offset.
func closingQuote(c *model.Context, text source.Text, offset int) (source.Span, bool) {
	at := text.Span(offset-1, offset)
	if c.Files() == nil || !at.IsValid() {
		return at, false
	}
	content, err := c.Files().Read(at.File)
	lines := strings.Split(content, "\n")
	if err != nil || int(at.Line) > len(lines) || int(at.Col) > len(lines[at.Line-1]) {
		return at, false
	}
	rest := lines[at.Line-1][at.Col-1:]
	at.Col = at.EndCol
	return at, strings.HasPrefix(rest, text.Bytes[offset-1:offset]+`"`)
}

// nextLiteralFollows reports whether only comments and joining operators stand between a closing quote and
// the text that comes next. A literal in a variable or a macro of its own may have other uses.
func nextLiteralFollows(c *model.Context, quote, next source.Span) bool {
	if next.File != quote.File || source.Compare(next, quote) <= 0 {
		return false
	}
	lines := source.NewLines(c.Files())
	var between strings.Builder
	for line := quote.Line; line <= next.Line; line++ {
		text := lines.Line(quote.File, line)
		if line == next.Line {
			text = text[:min(int(next.Col)-1, len(text))]
		}
		between.WriteString(text + "\n")
	}
	const joining = `^"(?:[\s\\,+<]|//.*\n|/\*.*?\*/|;\s*(?://.*\s+)*[\w.]+\s*(?:\+=|<<))*["` + "`" + `]\n$`
	return regexp.MustCompile(joining).MatchString(between.String()[quote.Col-1:])
}
