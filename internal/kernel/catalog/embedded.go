package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// kernelHead matches what follows "kernel" in a definition, however it is quoted.
var kernelHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:[\s"+,<]|\\[nrt]?)+(?:void|__attribute)`)
})

// mayHoldKernels is a quick test, which most hosts fail.
func mayHoldKernels(content string) bool {
	const reach = 200
	for rest := content; ; {
		before, after, found := strings.Cut(rest, "kernel")
		if !found {
			return false
		}
		if strings.HasSuffix(before, "__") && !strings.HasPrefix(after, "_") || kernelHead().MatchString(after[:min(len(after), reach)]) {
			return true
		}
		rest = after
	}
}

// embeddedIn returns the texts in a host that may be OpenCL C, and whether the file itself is.
func embeddedIn(path, content string) (texts []source.Text, whole bool) {
	if !mayHoldKernels(content) {
		return nil, false
	}
	if strings.HasSuffix(path, ".go") {
		return goStrings(path, content), false
	}
	tokens := token.Range(token.Lex(token.NewFile(path, source.FileText(path, content))))
	j := joiner{}
	j.stringifiers, whole = findStringifiers(tokens)
	for len(tokens) > 1 {
		tokens = tokens[j.read(tokens):]
	}
	j.flush()
	return j.texts, whole
}

// findStringifiers returns the macros that are given a kernel as an argument, and whether there is a kernel outside any.
func findStringifiers(tokens token.Range) (macros map[string]bool, bare bool) {
	macros = map[string]bool{}
	var calls []*token.Token
	for i := range len(tokens) - 1 {
		switch t, next := &tokens[i], &tokens[i+1]; {
		case t.Kind == token.LParen:
			calls = append(calls, tokens[:i].Last())
		case t.Kind == token.RParen && len(calls) > 0:
			calls = calls[:len(calls)-1]
		case !t.Is("kernel") && !t.Is("__kernel"):
		case !next.Is("void") && !next.Is("__attribute__") && (t.Is("kernel") || next.Kind != token.Ident && next.Kind != token.Stray):
		case len(calls) == 0:
			bare = true
		case calls[len(calls)-1].Kind == token.Ident:
			macros[calls[len(calls)-1].Text] = true
		}
	}
	return macros, bare
}

// A joiner puts the literals of a host together as the host would. What it computes between them is a hole.
type joiner struct {
	stringifiers map[string]bool
	texts        []source.Text

	parts []source.Text
	// gap holds the tokens since the last literal of parts.
	gap token.Range
	// statement holds the tokens of the current one before its first literal, and target what that of parts appends to.
	statement token.Range
	target    string
	brackets  []token.Kind
	depth     int // of the host's conditionals within parts
	inDefine  bool
}

// read deals with what the tokens start with, and returns how many that is.
func (j *joiner) read(tokens token.Range) int {
	t := &tokens[0]
	if t.Flags&token.LineStart != 0 && j.inDefine {
		j.flush()
		j.inDefine, j.statement = false, nil
	}
	switch {
	case t.Kind == token.Hash && t.Flags&token.LineStart != 0:
		return j.directive(tokens)
	case t.Kind == token.String:
		text, _ := token.StringValue(tokens[:1])
		j.add(withHoles(text))
		return 1
	case j.stringifiers[t.Text] && tokens[1].Kind == token.LParen:
		n, depth := 2, 1
		for ; depth > 0 && n < len(tokens)-1; n++ {
			switch tokens[n].Kind {
			case token.LParen:
				depth++
			case token.RParen:
				depth--
			}
		}
		j.add(stringified(t.File, tokens[1].End, max(tokens[1].End, tokens[n-1].Off)))
		return n
	}
	j.gap, j.statement = append(j.gap, *t), append(j.statement, *t)
	switch t.Kind {
	case token.LParen, token.LBrace:
		j.brackets = append(j.brackets, t.Kind)
	case token.RParen, token.RBrace:
		j.brackets = j.brackets[:max(len(j.brackets)-1, 0)]
	}
	if t.Kind == token.Semicolon || t.Kind == token.LBrace || t.Kind == token.RBrace {
		j.statement = nil
	}
	return 1
}

// directive turns a conditional of the host into one of the kernel, on a macro that is not known.
func (j *joiner) directive(tokens token.Range) int {
	n := 1
	for tokens[n].Flags&token.LineStart == 0 {
		n++
	}
	condition := fmt.Sprintf(" __host_%d\n", tokens[0].Off)
	if n == 3 && tokens[2].Text == "0" {
		condition = " 0\n"
	}
	line := ""
	switch name := tokens[1].Text; name {
	case "define":
		if j.inDefine = len(j.parts) == 0 || slices.ContainsFunc(j.gap, endsStatement); j.inDefine {
			j.flush()
			return min(n, 3)
		}
	case "if", "ifdef", "ifndef":
		line = "\n#if" + condition
	case "elif":
		line = "\n#elif" + condition
	case "else", "endif":
		line = "\n#" + name + "\n"
	case "include":
		j.gap = append(j.gap, tokens[1])
	}
	if line == "" || len(j.parts) == 0 || slices.ContainsFunc(j.gap, endsStatement) && j.target == "" {
		return n
	}
	if strings.HasPrefix(line, "\n#if") {
		j.depth++
	} else if j.depth == 0 {
		// The text began within this conditional.
		j.parts, j.depth = slices.Insert(j.parts, 0, source.Text{Bytes: "#if" + fmt.Sprintf(" __host_before_%d\n", tokens[0].Off)}), 1
	}
	if tokens[1].Is("endif") {
		j.depth--
	}
	j.parts = append(j.parts, source.Text{Bytes: line})
	return n
}

func endsStatement(t token.Token) bool {
	return t.Kind == token.Semicolon || t.Kind == token.LBrace || t.Kind == token.RBrace
}

func (j *joiner) add(text source.Text) {
	gap := j.gap
	if end := slices.IndexFunc(gap, endsStatement); end >= 0 || len(j.parts) == 0 {
		target, operator := targetOf(j.statement)
		follows := end >= 0 && len(gap)-end-1 == len(j.statement) && gap[end].Kind == token.Semicolon
		if target == "" || target != j.target || !follows || j.statement[operator].Kind == token.Assign {
			j.flush()
			j.target, gap = target, nil
		} else {
			gap = slices.Concat(gap[:end], j.statement[operator+1:])
		}
	}
	inList := len(j.brackets) > 0 && j.brackets[len(j.brackets)-1] == token.LBrace
	switch glue := glueOf(gap, inList); {
	case glue != "":
		j.parts = append(j.parts, source.Text{Bytes: glue})
	case isDirective().MatchString(text.Bytes[:min(len(text.Bytes), len("#include "))]):
		// A host that writes directives so puts the line ends in later.
		j.parts = append(j.parts, source.Text{Bytes: "\n"})
	}
	j.parts, j.gap = append(j.parts, text), nil
}

var isDirective = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A#(?:if|el|endif|define|undef)`) })

// targetOf returns the variable that a statement certainly sets or appends to, and the index of the operator.
func targetOf(statement token.Range) (name string, operator int) {
	for i := range statement {
		switch t := &statement[i]; {
		case t.Is("if") || t.Is("else") || t.Is("for") || t.Is("while") || t.Is("case") || t.Is("default"):
			return "", 0
		case t.Kind == token.Assign || t.Kind == token.PlusAssign || t.Kind == token.Shl:
			return statement[:i].Last().Text, i
		case t.Is("append") && i > 1:
			return statement[i-2].Text, i
		}
	}
	return "", 0
}

// glueOf returns what the tokens between two literals put between their texts.
func glueOf(gap token.Range, inList bool) (glue string) {
	for i := range gap {
		switch t := &gap[i]; {
		case t.Is("endl") || t.Kind == token.Comma && inList:
			glue = "\n"
		case t.Is("std") || t.Is("string") || t.Is("append"):
		case slices.Contains([]token.Kind{token.Plus, token.Shl, token.LParen, token.RParen, token.Scope, token.Dot}, t.Kind):
		default:
			return source.Hole
		}
	}
	return glue
}

// flush ends a text. Only what has a semicolon, a brace or a directive can be a part of a program.
func (j *joiner) flush() {
	if text := source.Concat(j.parts...); strings.ContainsAny(text.Bytes, ";{#") || mayHoldKernels(text.Bytes) {
		j.texts = append(j.texts, text)
	}
	j.parts, j.gap, j.target, j.depth = nil, nil, "", 0
}

// stringified returns the text of a macro's argument, in which the two characters \n end a line.
func stringified(file *token.File, off, end int32) source.Text {
	parts := []source.Text{{Bytes: "\n"}}
	for line := range strings.SplitSeq(file.Text.Bytes[off:end], `\n`) {
		at := file.Span(off, off)
		parts = append(parts, source.Text{Bytes: line + "\n", Runs: []source.Run{{File: at.File, Line: at.Line, Col: at.Col}}})
		off += int32(len(line) + len(`\n`))
	}
	return source.Concat(parts...)
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[sduv]\b|%s|\$\{\w+\}|@\w+@|\{\{[ .\w]+\}\}`) })

// withHoles makes holes of what a host fills in, as with sprintf. The rest keeps its place.
func withHoles(text source.Text) source.Text {
	if strings.ContainsAny(text.Bytes, "%$@") || strings.Contains(text.Bytes, "{{") {
		text.Bytes = placeholder().ReplaceAllStringFunc(text.Bytes, func(s string) string { return source.Hole + strings.Repeat(" ", len(s)-1) })
	}
	return text
}
