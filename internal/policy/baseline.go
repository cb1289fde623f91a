package policy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
)

const baselineVersion = 1

// A Baseline holds the findings that a project has accepted for now.
type Baseline struct {
	dir      string // its paths are relative to this folder
	accepted map[accepted]int
}

type baselineFile struct {
	Version  int        `json:"version"`
	Findings []accepted `json:"findings"`
}

// accepted identifies a finding without line numbers, so that it survives edits around it.
type accepted struct {
	File     string `json:"file"`
	Rule     string `json:"rule"`
	Function string `json:"function"`
	Code     string `json:"code"` // a hash of its line, without white space
}

func identify(f finding.Finding, dir string, lines *source.Lines) accepted {
	code := strings.Join(strings.Fields(lines.Line(f.Span.File, f.Span.Line)), "")
	return accepted{source.Relative(f.Span.File, dir), f.Rule, f.Function, digest(code)}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Fingerprints returns, for each finding, a name that no other has and that survives moved lines.
func Fingerprints(findings []finding.Finding, dir string, files source.Reader) []string {
	lines, seen := source.NewLines(files), map[accepted]int{}
	prints := make([]string, len(findings))
	for i, f := range findings {
		id := identify(f, dir, lines)
		seen[id]++
		prints[i] = fmt.Sprintf("%s:%d", digest(fmt.Sprintf("%q", id)), seen[id])
	}
	return prints
}

// WriteBaseline stores the findings in the file at an absolute path.
func WriteBaseline(path string, findings []finding.Finding, files source.Reader) error {
	lines := source.NewLines(files)
	stored := baselineFile{Version: baselineVersion, Findings: []accepted{}}
	for _, f := range findings {
		stored.Findings = append(stored.Findings, identify(f, filepath.Dir(path), lines))
	}
	slices.SortFunc(stored.Findings, func(a, b accepted) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
	})
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	return source.WriteFile(path, append(data, '\n'))
}

// LoadBaseline reads the file at an absolute path.
func LoadBaseline(path string) (*Baseline, error) {
	text, err := source.NewFiles(filepath.Dir(path), nil).Read(path)
	if err != nil {
		return nil, err
	}
	stored, offset, err := decodeBaseline(text)
	if err != nil {
		return nil, &config.Error{Path: path, Line: 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n"), Err: err}
	}
	b := &Baseline{dir: filepath.Dir(path), accepted: map[accepted]int{}}
	for _, id := range stored.Findings {
		b.accepted[id]++
	}
	return b, nil
}

// decodeBaseline also returns the offset in text of a fault.
func decodeBaseline(text string) (stored baselineFile, offset int, err error) {
	// The version comes first: a newer file may differ in every other way.
	var head struct{ Version *int }
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		return stored, jsonOffset(err), err
	}
	if head.Version == nil {
		return stored, 0, errors.New(`not a baseline: it has no "version"`)
	}
	if *head.Version != baselineVersion {
		return stored, strings.Index(text, `"version"`), fmt.Errorf("unknown baseline version %d; this cllint reads version %d", *head.Version, baselineVersion)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			keys := []string{"version", "findings", "file", "rule", "function", "code"}
			return stored, strings.Index(text, key), cmp.Or(config.OneOf("key", strings.Trim(key, `"`), keys), err)
		}
		return stored, jsonOffset(err), err
	}
	for _, id := range stored.Findings {
		if err := config.CheckRules(id.Rule); err != nil {
			return stored, strings.Index(text, fmt.Sprintf("%q", id.Rule)), err
		}
	}
	return stored, 0, nil
}

func jsonOffset(err error) int {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return int(syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return int(mismatch.Offset)
	}
	return 0
}

// Filter returns the findings that the baseline does not hold. Each entry accepts one finding.
func (b *Baseline) Filter(findings []finding.Finding, files source.Reader) []finding.Finding {
	lines, seen := source.NewLines(files), map[accepted]int{}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		id := identify(f, b.dir, lines)
		seen[id]++
		return seen[id] <= b.accepted[id]
	})
}
