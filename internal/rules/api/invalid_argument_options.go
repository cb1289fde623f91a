package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// checkOptions applies invalid-argument to the options of a build, compilation or link.
// Drivers add options of their own, so a word with a dash is left alone unless it poses as a standard one.
func checkOptions(c *model.Context, op *model.Op, stage clapi.Stage) {
	arg := op.Arg("options")
	if arg.Is(0) {
		return
	}
	text := c.String(arg.Expr, sym.Expr{})
	words := optionWords(text.Text.Bytes)
	mayBeValue := false
	for _, word := range words {
		var f finding.Finding
		option, known := clapi.LookupOption(word), !strings.Contains(word, source.Hole)
		switch {
		case !mayBeValue && !strings.ContainsAny(word[:1], `-"'@`+source.Hole): // a driver may take options in quotes, or a file of them
			f = strayWord(strings.ReplaceAll(word, source.Hole, "..."))
		case !known:
		case strings.HasPrefix(word, "cl-") && clapi.LookupOption("-"+word) != nil: // whatever comes before, this is no value
			f = strayWord(word)
		case word == "-enable-link-options" && stage == clapi.Linking && text.Text.Known() && !slices.Contains(words, "-create-library"):
			f.Message, f.Help = "'-enable-link-options' is given without '-create-library'", "it only applies to a library"
		case option != nil:
			f = misusedOption(op, stage, option, word)
		case strings.HasPrefix(word, "-"):
			f = unknownOption(word)
		}
		if f.Message != "" {
			f.Assumptions = text.Assumed
			c.Reject(op, f, [2]any{op.Span(), word})
			return
		}
		mayBeValue = !known || option == nil && strings.HasPrefix(word, "-") || option != nil && option.TakesValue && word == option.Name
	}
}

// optionWords splits at the white space that no driver takes to be quoted or escaped.
func optionWords(text string) []string {
	var quote, last rune
	return strings.FieldsFunc(text, func(r rune) bool {
		escaped := last == '\\'
		last = r
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
		return quote == 0 && !escaped && strings.ContainsRune(" \t\n\r\v\f", r)
	})
}

func misusedOption(op *model.Op, stage clapi.Stage, option *clapi.Option, word string) (f finding.Finding) {
	value := strings.Trim(word[len(option.Name):], `"'`)
	glued := slices.IndexFunc(clapi.Options(), func(o clapi.Option) bool { return strings.HasPrefix(o.Name, "-cl-") && strings.Contains(value, o.Name) })
	switch {
	case option.Stages&stage == 0 && stage == clapi.Linking:
		f.Severity = finding.Warning // some linkers pass over what they do not need
		f.Message, f.Help = fmt.Sprintf("'%s' is an option of the compiler, which %s need not accept", word, op.Display()), "give it when the parts are compiled"
	case option.Stages&stage == 0:
		f.Message, f.Help = fmt.Sprintf("'%s' is an option of clLinkProgram, which %s does not accept", word, op.Display()), "compile the program, and give it when you link"
	case option.Name == clapi.StandardOption && value != "" && !clapi.IsLanguage(value):
		f.Message, f.Help = fmt.Sprintf("the build option '%s' names no version of OpenCL C", word), "the versions are CL1.1, CL1.2, CL2.0, CL3.0 and CL3.1"
	case glued >= 0 && option.Name == "-D" && !strings.ContainsAny(word, `"'`):
		f.Severity = finding.Warning
		f.Message, f.Help = fmt.Sprintf("'%s' has become part of the macro in '%s'", clapi.Options()[glued].Name, word), "put a space between the options"
	}
	return f
}

func unknownOption(word string) (f finding.Finding) {
	meant, standard := meantOption(word), strings.HasPrefix(word, "-cl-")
	switch {
	case standard && clapi.IsVendorOption(word):
	case standard && meant != "":
		f.Message, f.Help = fmt.Sprintf("the build option '%s' does not exist", word), meant
	case standard || meant != "":
		f.Severity = finding.Warning // a driver may have it
		f.Message, f.Help = fmt.Sprintf("the build option '%s' is not in the specification, and names no vendor", word), meant
	}
	return f
}

func strayWord(word string) (f finding.Finding) {
	f.Message, f.Help = fmt.Sprintf("'%s' is among the build options, but has no dash and is no option's value", word), meantOption(word)
	if f.Help == "" {
		f.Help = "define a macro with -D NAME=VALUE, and keep spaces out of values and paths"
	}
	return f
}

// meantOption returns advice if a word is a slip for a standard option, or "". A slip has a few wrong letters,
// or only some of the option's words, or lacks the space before the next option.
func meantOption(word string) string {
	const slips = 2
	name, value, hasValue := strings.Cut(word, "=")
	if hasValue && !strings.HasPrefix(word, "-cl") && !clapi.IsLanguage(value) {
		return "" // such as Clang's -std=c99
	}
	parts := optionParts(name)
	for _, o := range clapi.Options() {
		if !strings.HasPrefix(o.Name, "-cl-") {
			continue
		}
		own := optionParts(strings.TrimSuffix(o.Name, "="))
		whole := strings.Join(own, "")
		near := levenshtein.ComputeDistance(strings.Join(parts, ""), whole) <= min(slips, len(whole)/4)
		some := strings.HasPrefix(word, "-cl-") && len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(own, part) })
		switch {
		case strings.HasPrefix(word, o.Name+"-") || strings.HasPrefix(word, o.Name+","):
			return "separate the options with a space"
		case near || some:
			return "did you mean '" + o.Name + "'?"
		}
	}
	return ""
}

// optionParts returns the words of an option's name after its "cl".
func optionParts(name string) []string {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimLeft(name, "-–—")), "cl")
	return strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
}
