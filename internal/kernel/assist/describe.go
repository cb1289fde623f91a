package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// Declaration returns a symbol as C would declare it, on one line, with macros and typedefs resolved where they are known.
func Declaration(s *xref.Symbol) string {
	switch s.Kind {
	case xref.Function, xref.Kernel:
		return signatureOf(s).Text
	case xref.Macro:
		if s.Computed {
			return "#define " + s.Name
		}
		return "#define " + shorten(s.Declaration.Spell())
	case xref.Label:
		return s.Name + ":"
	case xref.Record:
		return s.Type.Name
	case xref.Enum:
		return "enum " + s.Name
	case xref.Enumerator:
		if n, ok := tree.IntValue(s.Value); ok {
			return fmt.Sprintf("%s = %d", s.Name, n)
		}
		return s.Name
	}
	switch {
	case !isKnown(s.Type):
		return asWritten(s.Declaration)
	case s.Var != nil:
		return tree.Spelling(s.Var)
	case s.Kind == xref.Typedef && s.Type.Name == s.Name:
		return "typedef " + keywordOf(s.Type) + " " + s.Name
	case s.Kind == xref.Typedef:
		return "typedef " + declare(s.Type, s.Name)
	}
	return declare(s.Type, s.Name)
}

func declare(t *tree.Type, name string) string { return tree.Spelling(&tree.Var{Name: name, Type: t}) }

func keywordOf(record *tree.Type) string {
	if record.Kind == tree.Union {
		return "union"
	}
	return "struct"
}

func isKnown(t *tree.Type) bool {
	for t.Elem != nil {
		if t.Kind == tree.Array && t.Len < 0 {
			return false
		}
		t = t.Elem
	}
	return t.Kind != tree.Unknown
}

// asWritten returns a declaration without its initialiser or body.
func asWritten(declaration token.Range) string {
	end := slices.IndexFunc(declaration, func(t token.Token) bool {
		return t.Kind == token.Assign || t.Kind == token.Semicolon || t.Kind == token.LBrace
	})
	if end > 0 {
		declaration = declaration[:end]
	}
	return shorten(declaration.Source())
}

func shorten(text string) string {
	const most = 400
	if len(text) > most {
		return text[:most] + " …"
	}
	return text
}

// A Signature is the declaration of something that can be called. Each parameter is a part of the text.
type Signature struct {
	Text   string
	Params []string
	// Summary is plain text.
	Summary string
}

func signatureOf(s *xref.Symbol) (signature Signature) {
	if s.Macro != nil {
		signature.Params = slices.Clone(s.Macro.Params)
		if s.Macro.Variadic {
			last := &signature.Params[len(signature.Params)-1]
			*last = strings.TrimPrefix(*last, "__VA_ARGS__") + "..."
		}
		signature.Text = s.Name + "(" + strings.Join(signature.Params, ", ") + ")"
		return signature
	}
	f := s.Func
	for _, v := range f.Params {
		text := tree.Spelling(v)
		if i := slices.IndexFunc(s.Children, func(param *xref.Symbol) bool { return param.Var == v }); i >= 0 {
			text = Declaration(s.Children[i])
		}
		signature.Params = append(signature.Params, text)
	}
	if !isKnown(f.Result) {
		signature.Text = asWritten(s.Declaration)
		signature.Params = slices.DeleteFunc(signature.Params, func(param string) bool { return !strings.Contains(signature.Text, param) })
		return signature
	}
	signature.Text = declare(f.Result, f.Name) + "(" + strings.Join(signature.Params, ", ") + ")"
	if f.Kernel {
		signature.Text = "__kernel " + signature.Text
	}
	return signature
}

// commentOn returns the comment that ends the line of a symbol's declaration, or else the one on the lines above it.
func commentOn(s *xref.Symbol, files source.Reader) string {
	start := s.Declaration.First().Span()
	if !start.IsValid() {
		return ""
	}
	lines := source.NewLines(files)
	line, name := lines.Line(start.File, start.Line), s.Token.Span()
	if name.Line == start.Line && s.Func == nil {
		rest := line[min(int(name.Col)-1, len(line)):]
		if i := strings.Index(strings.ReplaceAll(rest, "/*", "//"), "//"); i >= 0 && !strings.ContainsAny(rest[:i], `"{`) {
			return uncomment([]string{rest[i : i+token.CommentLen(rest[i:])]})
		}
	}
	if before := strings.TrimSpace(line[:min(int(start.Col)-1, len(line))]); before != "" && s.Macro == nil {
		return "" // a comment above is about what starts the line
	}
	const most = 30
	var comment []string
	inBlock := false
	for n := start.Line - 1; n > 0 && len(comment) < most; n-- {
		text := strings.TrimSpace(lines.Line(start.File, n))
		inBlock = inBlock || strings.HasSuffix(text, "*/")
		if opens := strings.Index(text, "/*"); !inBlock && !strings.HasPrefix(text, "//") || inBlock && opens > 0 {
			break
		} else if opens == 0 {
			inBlock = false
		}
		comment = append(comment, text)
	}
	slices.Reverse(comment)
	return uncomment(comment)
}

func uncomment(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(line, "*/"), "/*!<"))
	}
	// A rule of dashes says nothing.
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Trim(line, "-=*_#~ ") == "" })
	return strings.Join(lines, "\n")
}
