package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
)

// An identity names a finding without line numbers, so that it survives edits around it.
type identity struct {
	File     string `json:"file"`
	Rule     string `json:"rule"`
	Function string `json:"function"`
	Code     string `json:"code"` // a hash of its line, without white space
}

func identify(f finding.Finding, dir string, lines *source.Lines) identity {
	code := strings.Join(strings.Fields(lines.Line(f.Span.File, f.Span.Line)), "")
	return identity{File: source.Relative(f.Span.File, dir), Rule: f.Rule, Function: f.Function, Code: digest(code)}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Fingerprints returns, for each finding, a name that no other has and that survives moved lines.
func Fingerprints(findings []finding.Finding, dir string, files source.Reader) []string {
	lines, seen := source.NewLines(files), map[identity]int{}
	prints := make([]string, len(findings))
	for i, f := range findings {
		id := identify(f, dir, lines)
		seen[id]++
		prints[i] = fmt.Sprintf("%s:%d", digest(fmt.Sprintf("%q", id)), seen[id])
	}
	return prints
}
