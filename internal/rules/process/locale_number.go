package process

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

const localeHelp = "write it in the C locale: imbue the stream with std::locale::classic(), use std::to_chars, or set LC_NUMERIC to \"C\""

var localeNumber = &model.Rule{
	Doc: rule.Doc{
		ID:      "locale-number",
		Level:   finding.Warning,
		Summary: "a floating-point number goes into kernel text or options in the program's locale",
		What: "sprintf or its kin, std::to_string or a string stream writes a fraction that ends up in a program's text or build options, " +
			"after setlocale, std::locale::global, imbue, Qt or GTK has chosen a locale for numbers. " +
			"It leaves alone the C locale, en_US, en_GB, Chinese, Japanese and Korean, comments, and text in which the program looks for the comma. " +
			"A run reports a comma between digits in the text that is built, where no list can stand.",
		Why: "Many languages write 1.5 as 1,5. The kernel then fails to build for those users, or it builds " +
			"and the comma operator makes the number 1 or 5.",
		Language: rule.C,
		Bad: `#include <locale.h>
#include <stdio.h>
cl_int build(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    snprintf(options, sizeof options, "-D GAIN=%f", gain);
    return clBuildProgram(program, 0, NULL, options, NULL, NULL);
}`,
		Good: `#include <locale.h>
#include <stdio.h>
cl_int build(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    snprintf(options, sizeof options, "-D GAIN=%f", gain);
    return clBuildProgram(program, 0, NULL, options, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Built:              checkLocalNumbers,
	Finish:             reportLocalNumbers,
}

// builtNumbers are the findings that stand if their numbers were written in a locale of the program's choice.
type builtNumbers []builtNumber

type builtNumber struct {
	*value.LocalNumber
	build   model.Route
	finding finding.Finding
}

func checkLocalNumbers(c *model.Context, build *model.Build) {
	if c.InRun() {
		checkDecimalCommas(c, build)
		return
	}
	if options := build.Op.Value("options"); !options.Is(0) {
		noteNumbers(c, build, c.String(options, sym.Const(0)), "the build options")
	}
	for _, piece := range build.Object.Pieces {
		noteNumbers(c, build, piece.String, "the kernel's text")
	}
}

func noteNumbers(c *model.Context, build *model.Build, text value.String, part string) {
	all := model.Remember[builtNumbers](c)
	for _, number := range text.Numbers {
		if number.Mended || inComment(text.Text.Bytes[:number.Offset]) && part != "the build options" {
			continue
		}
		message := fmt.Sprintf("a floating-point number is written into %s in the program's locale, which may give it a decimal comma", part)
		if number.Digits != "" {
			message = fmt.Sprintf("%s is written into %s in the program's locale, which may make it %s", number.Digits, part, strings.Replace(number.Digits, ".", ",", 1))
		}
		site := build.Op.Site
		*all = append(*all, builtNumber{number.LocalNumber, site.Route(), finding.Finding{
			Span: number.Span, Function: number.Function, Message: message, Help: localeHelp, Entry: site.Entry(), Path: site.Path(),
			Notes: []finding.Step{model.Note(number.Caller, "'%s' is called here", number.Function), c.OpNote(build.Op, "the program is built here")},
		}})
	}
}

// inComment reports whether a text ends within a comment.
func inComment(text string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Contains(line, "//") || strings.LastIndex(text, "/*") > strings.LastIndex(text, "*/")
}

// reportLocalNumbers gives each call that builds one finding, at its first number.
func reportLocalNumbers(c *model.Context) {
	var found []finding.Finding
	byBuild := map[model.Route]int{}
	for _, number := range *model.Remember[builtNumbers](c) {
		switch i, repeat := byBuild[number.build]; {
		case number.Locale() == nil:
		case repeat:
			found[i].Notes = append(found[i].Notes, model.Note(number.Span, "another number is written here"))
		default:
			f, locale := number.finding, number.Locale()
			f.Notes, f.Assumptions = append(f.Notes, model.Note(locale.Set, "%s chooses the locale here", locale.By)), locale.Assumed
			byBuild[number.build], found = len(found), append(found, f)
		}
	}
	for _, f := range found {
		c.Report(f)
	}
}
