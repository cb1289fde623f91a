package compile

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/kernel/outline"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// addAlternatives lets a kernel list its signatures, if there may be others than the one that was compiled.
func (c *checker) addAlternatives(k *launch.Kernel, head token.Range) {
	if !k.Uncertain && (!c.open || c.program.Source.Known() && !slices.ContainsFunc(k.Params, lacksType) && !hasDirective(head)) {
		return
	}
	if c.outline == nil {
		result, program, options, open, files := &c.Result, c.program, c.options, c.open, c.files
		c.outline = sync.OnceValue(func() *outline.Unit {
			options.open = open
			return options.outline(program, &Outlines{Files: files, Library: result.Library})
		})
	}
	unit := c.outline
	k.Alternatives = sync.OnceValue(func() []*launch.Kernel {
		all := Signatures(k.Name, unit())
		if len(all) == 1 && !k.Uncertain && slices.EqualFunc(k.Params, all[0].Params, sameParam) {
			return []*launch.Kernel{k}
		}
		return all
	})
}

// hasDirective reports whether one is written between some tokens. It may include a header that was not found.
func hasDirective(tokens token.Range) bool {
	file, start, _ := tokens.First().Place()
	last, _, end := tokens.Last().Place()
	return file == nil || file != last || end < start || strings.Contains(file.Text.Bytes[start:end], "#")
}

func lacksType(p launch.Param) bool {
	return p.Class == launch.UnknownClass || p.Type.Size == 0 && p.Type.Kind != ir.Void && p.Class <= launch.LocalPointer
}

// Signatures returns the distinct parameter lists that a kernel can have in any of some units, or none if they cannot be listed.
func Signatures(name string, units ...*outline.Unit) (all []*launch.Kernel) {
	for _, unit := range units {
		lists := unit.Lists(name)
		if len(lists) == 0 {
			return nil
		}
		for _, list := range lists {
			k := &launch.Kernel{Name: name, Span: list.Name.Span()}
			for _, param := range list.Params {
				k.Params = append(k.Params, typeParam(param))
			}
			if !slices.ContainsFunc(all, func(other *launch.Kernel) bool { return slices.EqualFunc(k.Params, other.Params, sameParam) }) {
				all = append(all, k)
			}
		}
	}
	if len(all) > outline.MaxLists {
		return nil
	}
	return all
}

func sameParam(a, b launch.Param) bool {
	return a.Name == b.Name && a.Class == b.Class && a.Image.Type == b.Image.Type && a.Image.ReadOnly == b.Image.ReadOnly && sameType(a.Type, b.Type)
}

func sameType(a, b *ir.Type) bool { return reflect.DeepEqual(a, b) }

// typeParam returns what all forms of a parameter agree on.
func typeParam(p outline.Param) launch.Param {
	param := launch.Param{Type: tree.UnknownType.IR()}
	vague := p.Vague
	for i, form := range p.Forms {
		next := typeForm(form)
		if i == 0 {
			param = next
		}
		if vague = vague || !sameType(param.Type, next.Type); param.Class != next.Class {
			param.Class = launch.UnknownClass
		}
		if param.Image.Type != next.Image.Type {
			param.Class = launch.UnknownClass
		}
		param.Image.ReadOnly = param.Image.ReadOnly && next.Image.ReadOnly
	}
	if vague || param.Class == launch.UnknownClass {
		param.Type = tree.UnknownType.IR()
	}
	if param.Class != launch.Image {
		param.Image = launch.ImageUse{}
	}
	param.Spelling, param.Span = p.Written.Source(), p.Written.Span()
	return param
}

var formFrame = sync.OnceValue(func() token.Range { return append(lex("void f ( ) ;"), endOfText) })

// typeForm compiles a function that has this one parameter.
func typeForm(form outline.Form) launch.Param {
	param := launch.Param{Type: tree.UnknownType.IR()}
	frame := formFrame()
	file, err := parse.File(slices.Concat(form.Declarations, frame[:3], form.Param, frame[3:]), token.OpenCL)
	if err != nil {
		return param
	}
	c := newChecker(newLinker(nil, false), clc.Program{}, true)
	c.uncertainty.names = map[string]bool{}
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok {
			c.topLevel(decl)
		} else if len(f.Type.Params) == 1 {
			v := c.parameter(f.Type.Params[0], 0)
			if param = paramOf(v); param.Class == launch.Image {
				param.Image = launch.ImageUse{Type: v.Type.Name, ReadOnly: v.Type.Access == tree.ReadOnly}
			}
		}
	}
	// A macro that the parser passed over may pack or align a struct.
	if len(file.Guessed) > 0 {
		param.Type = tree.UnknownType.IR()
	}
	return param
}
