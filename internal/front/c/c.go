// Package c is the front end for C and C++ hosts: it preprocesses, parses and lowers one file.
package c

import (
	"cmp"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/described"
	"github.com/cllint/cllint/internal/host/ir"
)

// Lower translates a file's text to one unit. Between preprocessing and parsing it calls prepare,
// which must not keep the tokens, and says how to lower them.
func Lower(path, text string, config pp.Config, prepare func(*pp.Result) lower.Options) (result front.Result, err error) {
	fault := crash.Catch(func() {
		var pre *pp.Result
		if pre, err = pp.Run(path, source.FileText(path, text), config); err != nil {
			return
		}
		options := prepare(pre)
		options.Described = map[*ir.Call]described.Site{}
		result.Gaps = unreadText(pre)
		var tree *ast.File
		if tree, err = parse.File(pre.Tokens, pre.Lang); err == nil {
			result.Units = []*ir.Unit{lower.Unit(pre, tree, options)}
			pointer := cmp.Or(options.Target, target.Default()).Pointer
			result.Gaps = append(result.Gaps, described.Expand(result.Units[0], options.Described, pointer.Size)...)
		}
	})
	return result, cmp.Or(fault, err)
}

func unreadText(pre *pp.Result) []finding.Gap {
	var gaps []finding.Gap
	for _, problem := range pre.Problems {
		if problem.Kind == pp.Unreadable || problem.Kind == pp.Swallowed {
			gaps = append(gaps, finding.Gap{Span: problem.At.Span(), Cause: finding.Unreadable, Reason: problem.Message})
		}
	}
	return gaps
}
