package catalog

import (
	"go/scanner"
	"go/token"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	ctoken "github.com/cllint/cllint/internal/front/c/token"
)

// goStrings returns the sums of string literals in a Go file that may hold kernels. Any other operand is a hole.
func goStrings(path, content string) (texts []source.Text) {
	file := token.NewFileSet().AddFile(path, -1, len(content))
	var s scanner.Scanner
	s.Init(file, []byte(content), nil, 0)
	var parts []source.Text
	computed := false
	for {
		pos, kind, literal := s.Scan()
		switch kind {
		case token.STRING:
			if computed && len(parts) > 0 {
				parts = append(parts, source.Text{Bytes: source.Hole})
			}
			parts, computed = append(parts, withHoles(goString(literal, file.PositionFor(pos, false)))), false
		case token.ADD:
		case token.SEMICOLON, token.COMMA, token.COLON, token.LBRACE, token.EOF:
			if text := source.Concat(parts...); mayHoldKernels(text.Bytes) {
				texts = append(texts, text)
			}
			if parts = nil; kind == token.EOF {
				return texts
			}
		default:
			computed = true
		}
	}
}

func goLiterals(path, content string) (texts []source.Text) {
	file := token.NewFileSet().AddFile(path, -1, len(content))
	var s scanner.Scanner
	s.Init(file, []byte(content), nil, 0)
	for pos, kind, literal := s.Scan(); kind != token.EOF; pos, kind, literal = s.Scan() {
		if kind == token.STRING {
			texts = append(texts, goString(literal, file.PositionFor(pos, false)))
		}
	}
	return texts
}

func goString(literal string, at token.Position) source.Text {
	run := source.Run{File: at.Filename, Line: int32(at.Line), Col: int32(at.Column)}
	if raw, ok := strings.CutPrefix(literal, "`"); ok {
		run.Col++
		return source.Text{Bytes: strings.TrimSuffix(raw, "`"), Runs: []source.Run{run}}
	}
	// The escapes that kernels need are those of C.
	tokens := ctoken.Lex(ctoken.NewFile("", source.Text{Bytes: literal, Runs: []source.Run{run}}))
	text, _ := ctoken.StringValue(tokens[:1])
	return text
}
