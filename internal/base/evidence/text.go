package evidence

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// OfText returns what it takes for a text to hold the files that it was traced to.
func OfText(t source.Text) Set {
	var names []string
	var at source.Span
	for _, run := range t.Runs {
		if run.Guessed && !slices.Contains(names, filepath.Base(run.File)) {
			names, at = append(names, filepath.Base(run.File)), cmp.Or(at, t.Span(run.Offset, run.Offset+1))
		}
	}
	if len(names) == 0 {
		return Set{}
	}
	return Assume(Generated, at, "the build embeds %s without a change of meaning", strings.Join(names, ", "))
}
