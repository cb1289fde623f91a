package policy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/rules"
)

// A Baseline holds the findings that a project has accepted for now.
type Baseline struct {
	path    string // the names in it are relative to its folder
	entries []entry
}

// An entry accepts one finding.
type entry struct {
	identity
	// From is the file of the code that led to the finding, if that is another file.
	From string `json:"from,omitempty"`
	// Via is a hash of the host's statements, where the fault depends on what they give a kernel or a helper.
	Via string `json:"via,omitempty"`
}

// anywhere is the From of an entry that does not tell hosts apart. It accepts its finding for all of them.
const anywhere = "*"

// NewBaseline returns an empty baseline for the file at an absolute path.
func NewBaseline(path string) *Baseline { return &Baseline{path: path} }

// A namer gives findings their entries.
type namer struct {
	dir        string
	lines      *source.Lines
	statements *statements
}

func (b *Baseline) namer(files source.Reader) namer {
	return namer{dir: filepath.Dir(b.path), lines: source.NewLines(files), statements: newStatements(files)}
}

func (n namer) entry(f finding.Finding) entry {
	e := entry{identity: identify(f, n.dir, n.statements.at(f.Span))}
	if f.Entry.IsValid() && f.Entry.File != f.Span.File {
		e.From = storedName(f.Entry.File, n.dir)
	}
	if f.Via.IsValid() {
		e.Via = digest(n.statements.at(f.Entry) + n.statements.at(f.Via) + n.statements.at(f.Created))
	}
	return e
}

// key leaves out the caller that happened to be analysed first, unless the fault depends on it.
func (e entry) key() entry {
	if e.Via == "" && e.From != anywhere {
		e.From = ""
	}
	return e
}

// broadKeys returns the keys of the entries from anywhere that accept a finding. They hold the hash of a line.
func (n namer) broadKeys(f finding.Finding) (keys []entry) {
	line := n.lines.Line(f.Span.File, f.Span.Line)
	code, _, _ := strings.Cut(line, "//")
	for _, text := range []string{line, code, n.statements.at(f.Span)} {
		keys = append(keys, entry{identity: identify(f, n.dir, withoutSpace(text)), From: anywhere})
	}
	return keys
}

// Filter returns the findings that the baseline does not hold.
func (b *Baseline) Filter(findings []finding.Finding, files source.Reader) []finding.Finding {
	type place struct {
		rule string
		span source.Span
	}
	n, left, accepted := b.namer(files), count(b.entries), map[place]bool{}
	holds := func(f finding.Finding) bool {
		at := place{f.Rule, f.Span}
		if take(left, n.entry(f).key()) || accepted[at] {
			return true
		}
		// Whether a function counts as a wrapper changes with its callers, so an entry at the call within it holds too.
		if inner := f; f.Within.Span.IsValid() {
			inner.Span, inner.Function = f.Within.Span, f.Within.Function
			if take(left, n.entry(inner).key()) || slices.ContainsFunc(n.broadKeys(inner), func(key entry) bool { return take(left, key) }) {
				return true
			}
		}
		accepted[at] = slices.ContainsFunc(n.broadKeys(f), func(key entry) bool { return take(left, key) })
		return accepted[at]
	}
	return withoutHeld(findings, holds)
}

// withoutHeld drops the findings that are held under their rule, or under the one that they had when the baseline may have been made.
func withoutHeld(findings []finding.Finding, holds func(finding.Finding) bool) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		former := f
		former.Rule = f.FormerRule
		return holds(f) || former.Rule != "" && holds(former)
	})
}

// FilterObserved is Filter for the findings of a run, which knows a line but not the statement on it, nor the host's path.
func (b *Baseline) FilterObserved(findings []finding.Finding, files source.Reader) []finding.Finding {
	n := b.namer(files)
	return withoutHeld(findings, func(f finding.Finding) bool {
		line, at := n.lines.Line(f.Span.File, f.Span.Line), f.Span
		candidates := []identity{identify(f, n.dir, withoutSpace(line))}
		for i := range len(line) {
			if at.Col = int32(i + 1); i == 0 || strings.ContainsAny(line[i-1:i], `;{}"`) && strings.TrimSpace(line[i:]) != "" {
				candidates = append(candidates, identify(f, n.dir, n.statements.at(at)))
			}
		}
		return slices.ContainsFunc(b.entries, func(e entry) bool { return slices.Contains(candidates, e.identity) })
	})
}

func count(entries []entry) map[entry]int {
	counts := map[entry]int{}
	for _, e := range entries {
		counts[e.key()]++
	}
	return counts
}

func take(counts map[entry]int, key entry) bool {
	counts[key]--
	return counts[key] >= 0
}

// An Extent says what a check could have found.
type Extent struct {
	Rule  func(id string) bool
	File  func(path string) bool
	Whole bool // no host of the project was left out
}

// Update makes the baseline accept the findings of a check. It keeps the
// entries that the check could not have found, and returns how many those are.
func (b *Baseline) Update(findings []finding.Finding, files source.Reader, checked Extent) (kept int) {
	n := b.namer(files)
	b.entries = slices.DeleteFunc(b.entries, func(e entry) bool { return n.isRechecked(e, checked) })
	kept = len(b.entries)
	for _, f := range b.Filter(findings, files) {
		b.entries = append(b.entries, n.entry(f))
	}
	return kept
}

func (n namer) isRechecked(e entry, checked Extent) bool {
	path, from := filepath.Join(n.dir, e.File), filepath.Join(n.dir, cmp.Or(e.From, e.File))
	switch {
	case !checked.Rule(e.Rule):
		return false
	case e.Via != "" && e.Rule == rules.KernelBounds: // a host finds its kernel anywhere, but not its helpers
		return checked.File(from)
	case !checked.File(path):
		return false
	case e.From == anywhere:
		lines := strings.Split(n.statements.code(path).text, "\n")
		return checked.Whole || !slices.ContainsFunc(lines, func(line string) bool { return digest(withoutSpace(line)) == e.Code })
	}
	return checked.Whole || checked.File(from)
}
