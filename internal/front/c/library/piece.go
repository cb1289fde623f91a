package library

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

//go:embed std cl
var files embed.FS

type qualified struct{ namespace, name string }

// A piece is the text from one heading to the next.
type piece struct {
	namespace string
	text      string

	mu    sync.Mutex
	trees map[options]*ast.File
}

// index returns the pieces that declare each name.
var index = sync.OnceValue(func() map[qualified][]*piece {
	pieces := map[qualified][]*piece{}
	paths, _ := fs.Glob(files, "*/*.hpp")
	for _, file := range paths {
		namespace := path.Dir(file)
		for _, text := range strings.Split(read(file), "\n//: ")[1:] {
			names, body, _ := strings.Cut(text, "\n")
			p := &piece{namespace: namespace, text: body}
			for name := range strings.FieldsSeq(names) {
				key := qualified{namespace, name}
				pieces[key] = append(pieces[key], p)
			}
		}
	}
	return pieces
})

func read(file string) string {
	content, err := files.ReadFile(file)
	if err != nil {
		panic(err)
	}
	return string(content)
}

func (p *piece) parsed(o options) *ast.File {
	if p.namespace == "std" {
		o = options{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.trees[o] == nil {
		tree, err := p.parse(o, true)
		if err != nil {
			panic(fmt.Errorf("library model: %w", err))
		}
		if p.trees == nil {
			p.trees = map[options]*ast.File{}
		}
		p.trees[o] = tree
	}
	return p.trees[o]
}

func (p *piece) parse(o options, lazy bool) (*ast.File, error) {
	text := p.text
	if before, after, found := strings.Cut(text, answersMark); found {
		text = before + answers() + after
	}
	unit, err := pp.Run("", source.Text{Bytes: text}, pp.Config{
		Lang: token.CPP, Defines: o.defines(), Cache: &macroCache, Reader: macroReader(p.namespace),
		IncludeDirs: []string{p.namespace}, Preincludes: []string{"macros.h"}, Lazy: lazy,
	})
	if err != nil {
		return nil, err
	}
	return parse.File(unit.Tokens, token.CPP)
}

// macroCache keeps each namespace's macros.h, which all its pieces start with.
var macroCache pp.Cache

// A macroReader has one file: the macros.h of the namespace that it names.
type macroReader string

func (r macroReader) Read(string) (string, error) { return read(string(r) + "/macros.h"), nil }

func (macroReader) Locate(string, string) (string, bool) { return "", false }
