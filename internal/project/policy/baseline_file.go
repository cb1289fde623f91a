package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

const baselineVersion = 2

type baselineFile struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// Save stores the baseline in its file.
func (b *Baseline) Save() error {
	stored := baselineFile{Version: baselineVersion, Findings: append([]entry{}, b.entries...)}
	slices.SortFunc(stored.Findings, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.From, b.From), cmp.Compare(a.Via, b.Via))
	})
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	return source.WriteFile(b.path, append(data, '\n'))
}

// LoadBaseline reads the file at an absolute path.
func LoadBaseline(path string) (*Baseline, error) {
	text, err := source.NewFiles(filepath.Dir(path), nil).Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	stored, offset, err := decodeBaseline(text)
	if err != nil {
		return nil, &config.Error{Path: path, Line: 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n"), Err: err}
	}
	for i := 0; stored.Version == 1 && i < len(stored.Findings); i++ {
		stored.Findings[i].From = anywhere // version 1 did not tell hosts apart
	}
	return &Baseline{path: path, entries: stored.Findings}, nil
}

// decodeBaseline also returns the offset in text of a fault.
func decodeBaseline(text string) (stored baselineFile, offset int, err error) {
	// The version comes first: a newer file may differ in every other way.
	var head struct {
		Version *int `json:"version"`
	}
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		offset, err := explainJSON(err)
		return stored, offset, err
	}
	if head.Version == nil {
		return stored, 0, errors.New(`not a baseline: it has no "version"`)
	}
	if *head.Version < 1 || *head.Version > baselineVersion {
		return stored, strings.Index(text, `"version"`), fmt.Errorf("unknown baseline version %d; this cllint reads versions 1 to %d", *head.Version, baselineVersion)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			keys := []string{"version", "findings", "file", "rule", "function", "code", "from", "via"}
			return stored, strings.Index(text, key), cmp.Or(config.OneOf("key", strings.Trim(key, `"`), keys), err)
		}
		offset, err := explainJSON(err)
		return stored, offset, err
	}
	for _, id := range stored.Findings {
		if err := config.OneOf("rule", id.Rule, rules.IDs()); err != nil {
			return stored, strings.Index(text, fmt.Sprintf("%q", id.Rule)), err
		}
	}
	return stored, 0, nil
}

// explainJSON returns the offset of a fault in JSON text, and the fault without the names of Go's types.
func explainJSON(err error) (int, error) {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return int(syntax.Offset), err
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return int(mismatch.Offset), fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "a baseline"), mismatch.Value)
	}
	return 0, err
}
