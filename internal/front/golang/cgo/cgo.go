// Package cgo takes the C side of a Go package through the C front end: its preambles and its C and C++ files.
package cgo

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front"
	"github.com/cllint/cllint/internal/front/c"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/front/c/token"
)

// code is the lowered C of a package.
type code struct{ front.Result }

// Lower lowers the preambles of a package's cgo files, and its C files other than the ignored ones.
// It lists the OpenCL calls of the preambles. Those in C files are counted with all other C files.
func Lower(files []*File, ignored []string, reader source.Reader) front.Result {
	var code code
	if len(files) == 0 {
		return code.Result
	}
	config := configure(files, reader)
	for _, file := range files {
		code.addSites(file, code.add(file.Path, file.Preamble, config))
	}
	for _, path := range Sources(filepath.Dir(files[0].Path)) {
		if slices.Contains(ignored, path) {
			continue
		}
		if text, err := reader.Read(path); err != nil {
			code.skip(path, err)
		} else {
			code.add(path, text, config)
		}
	}
	return code.Result
}

// Sources returns the C and C++ files that cgo compiles with the package in a folder.
func Sources(dir string) []string {
	entries, _ := os.ReadDir(dir) // the go command has just read it
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); (filepath.Ext(name) == ".c" || isCPP(name)) && name[0] != '_' && name[0] != '.' {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

func isCPP(path string) bool {
	return slices.Contains([]string{".cc", ".cpp", ".cxx"}, filepath.Ext(path))
}

// addSites lists the OpenCL calls of a preamble. Those in the branches that this build leaves out are gaps.
func (out *code) addSites(file *File, inactive []pp.Branch) {
	for _, fn := range prescan.Skim(file.Path, file.Preamble, nil).Funcs {
		for _, site := range fn.Sites {
			i := slices.IndexFunc(inactive, func(b pp.Branch) bool {
				body := b.Tokens.Span()
				return body.File == file.Path && body.Line <= site.Span.Line && site.Span.Line <= body.EndLine
			})
			switch {
			case site.Form != prescan.Direct || fn.Macro:
			case i < 0:
				if out.Calls = append(out.Calls, site.Span); site.IsLaunch() {
					out.Launches = append(out.Launches, site.Span)
				}
			case !inactive[i].Never:
				out.Gaps = append(out.Gaps, finding.Gap{Span: site.Span, Cause: finding.SwitchedOff, Reason: site.Name + " was not analysed: it is in an #if branch that this build leaves out"})
			}
		}
	}
}

// add lowers one text, and returns the branches that it skipped.
func (out *code) add(path, text string, config pp.Config) (inactive []pp.Branch) {
	config.Lang, config.Target = token.C, target.Default()
	if isCPP(path) {
		config.Lang = token.CPP
	}
	lowered, err := c.Lower(path, text, config, func(pre *pp.Result) lower.Options {
		inactive = pre.Inactive
		return lower.Options{}
	})
	if err != nil {
		out.skip(path, err)
		return nil
	}
	if unit := lowered.Units[0]; len(unit.Funcs)+len(unit.Globals) > 0 {
		out.Units = append(out.Units, unit)
	}
	return inactive
}

func (out *code) skip(path string, err error) {
	out.Gaps = append(out.Gaps, finding.Gap{Span: source.Span{File: path, Line: 1, Col: 1}, Cause: finding.NotUnderstood, Reason: "the C in this file was not analysed: " + err.Error()})
}
