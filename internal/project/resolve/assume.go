package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/variants"
)

// A link is a unit's use of a name that another defines.
type link struct {
	from, to *ir.Unit
	name     string
}

// Assumed implements ir.Linker. The nearest definition is a guess, unless something shows that the two files are linked.
func (l *Linker) Assumed(from, to *ir.Unit, name string, use source.Span) evidence.Set {
	if filepath.Dir(from.Path) == filepath.Dir(to.Path) {
		return evidence.Set{}
	}
	key := link{from, to, index.BareName(name)}
	shown, ok := l.linked.Load(key)
	if !ok {
		shown, _ = l.linked.LoadOrStore(key, l.shareDeclaration(key) || l.flags.Links(from.Path, to.Path))
	}
	if shown.(bool) {
		return evidence.Set{}
	}
	return evidence.Assume(evidence.Definition, use, "'%s' is the one that %s defines", key.name, source.Relative(to.Path, l.ws.Root))
}

// shareDeclaration reports whether the user includes the definer's own header, or both include one that has the name.
func (l *Linker) shareDeclaration(key link) bool {
	from, knowsFrom := l.units.Load(key.from)
	to, knowsTo := l.units.Load(key.to)
	if !knowsFrom || !knowsTo {
		return false
	}
	user, definer := from.(*variants.Unit), to.(*variants.Unit)
	return includesHeaderOf(user, key.to.Path) || slices.ContainsFunc(user.Files[1:], func(header string) bool {
		if !slices.Contains(definer.Files, header) {
			return false
		}
		text, _ := l.ws.Files.Read(header) // it has been lowered
		return source.HasWord(text, key.name)
	})
}

// includesHeaderOf reports whether a unit includes util.h, given util.c beside it.
func includesHeaderOf(u *variants.Unit, path string) bool {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	return slices.ContainsFunc(u.Files[1:], func(header string) bool { return stem(header) == stem(path) })
}
