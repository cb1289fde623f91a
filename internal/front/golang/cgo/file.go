package cgo

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
)

// A File is a Go file that imports "C", as the user wrote it.
type File struct {
	Path   string
	Syntax *ast.File
	Fset   *token.FileSet
	// Preamble is the file with all but its C turned into spaces, so that the C keeps its lines and columns.
	Preamble string
}

var directive = regexp.MustCompile(`(?m)^[ \t]*#cgo[ \t].*`)

// Parse returns nil for a file that does not parse or does not import "C".
func Parse(path, text string) *File {
	if !strings.Contains(text, `"C"`) {
		return nil
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	docs := preambles(syntax)
	if len(docs) == 0 {
		return nil
	}
	c := Blank([]byte(text))
	for _, doc := range docs {
		for _, comment := range doc.List {
			// The parser drops carriage returns from a comment, so its end is looked up in the text.
			start, closer := fset.PositionFor(comment.Slash, false).Offset+len("//"), "\n"
			if strings.HasPrefix(comment.Text, "/*") {
				closer = "*/"
			}
			inside, _, _ := strings.Cut(text[start:], closer)
			copy(c[start:], inside)
		}
	}
	return &File{Path: path, Syntax: syntax, Fset: fset, Preamble: string(directive.ReplaceAllFunc(c, Blank))}
}

// preambles returns a comment, which may be empty, for each import of "C".
func preambles(file *ast.File) []*ast.CommentGroup {
	var docs []*ast.CommentGroup
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			continue
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(*ast.ImportSpec); {
			case spec.Path.Value != `"C"`:
			case spec.Doc != nil:
				docs = append(docs, spec.Doc)
			case decl.Doc != nil && len(decl.Specs) == 1:
				docs = append(docs, decl.Doc)
			default:
				docs = append(docs, &ast.CommentGroup{})
			}
		}
	}
	return docs
}

// Blank returns a copy of text in which each byte but the ends of lines is a space.
func Blank(text []byte) []byte {
	blank := bytes.Clone(text)
	for i, b := range blank {
		if b != '\n' {
			blank[i] = ' '
		}
	}
	return blank
}
