package pipeline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

const (
	notShown  = "this file lies outside the project, so its text is not shown"
	howToShow = "to see the details, name its folder with -I or under include-paths"
)

// withhold takes the text of files beyond the scope out of a report. A report may go to
// a public log, and checked code can include any file on the machine. No fix may change such a file, or an excluded one.
func withhold(r *finding.Report, scope *source.Scope, settings *config.Config) {
	scrub := scrubber(scope.Texts())
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Reword(scrub)
		f.Assumptions = f.Assumptions.Map(func(a evidence.Assumption) evidence.Assumption {
			if scope.Outside(cmp.Or(a.Span.File, f.Span.File)) {
				a.Message = a.Kind.Describe().Summary
			}
			return a
		})
		f.Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix finding.Fix) bool {
			return slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return scope.Outside(e.Span.File) || settings.Excludes(e.Span.File) })
		})
		if f.Outside = scope.Outside(f.Span.File); f.Outside {
			doc, _ := rules.Find(f.Rule)
			f.Message, f.Help, f.Function, f.Fixes = doc.Summary, notShown+"; "+howToShow, "", nil
		}
	}
	for i := range r.Coverage.Gaps {
		gap := &r.Coverage.Gaps[i]
		if gap.Reason = scrub(gap.Reason); scope.Outside(gap.Span.File) {
			gap.Reason = "not analysed in full; " + notShown + "; " + howToShow
		}
	}
}

var quotation = regexp.MustCompile(`\B'.+?'\B`)

// scrubber returns a function that blanks each quotation with a word that only outside text holds, as a macro's value may be.
func scrubber(inside, outside []string) func(string) string {
	if len(outside) == 0 {
		return func(text string) string { return text }
	}
	holds := func(texts []string, word string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, word) })
	}
	foreign := map[string]bool{}
	isForeign := func(word string) bool {
		if _, known := foreign[word]; !known {
			foreign[word] = holds(outside, word) && !holds(inside, word)
		}
		return foreign[word]
	}
	return func(text string) string {
		return quotation.ReplaceAllStringFunc(text, func(quoted string) string {
			if slices.ContainsFunc(strings.FieldsFunc(quoted, isPunctuation), isForeign) {
				return "'...'"
			}
			return quoted
		})
	}
}

func isPunctuation(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
