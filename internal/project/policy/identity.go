package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// An identity names a finding without line numbers, so that it survives edits around it.
type identity struct {
	File     string `json:"file"`
	Rule     string `json:"rule"`
	Function string `json:"function"`
	Code     string `json:"code"` // a hash of its statement or line, without white space
}

func identify(f finding.Finding, dir, code string) identity {
	return identity{File: storedName(f.Span.File, dir), Rule: f.Rule, Function: validUTF8(f.Function), Code: digest(code)}
}

// storedName returns a file's name relative to dir, as it will be after a trip through JSON.
func storedName(path, dir string) string {
	name := source.Relative(path, dir)
	// One of the two may have been reached through a link, and the other not.
	if strings.HasPrefix(name, "../") {
		folder, folderErr := filepath.EvalSymlinks(filepath.Dir(path))
		base, baseErr := filepath.EvalSymlinks(dir)
		direct := source.Relative(filepath.Join(folder, filepath.Base(path)), base)
		if folderErr == nil && baseErr == nil && strings.Count(direct, "../") < strings.Count(name, "../") {
			name = direct
		}
	}
	return validUTF8(name)
}

// validUTF8 replaces what JSON cannot hold, such as the accents of a Latin-1 name.
func validUTF8(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Fingerprints returns, for each finding, a name that no other has and that survives moved lines.
func Fingerprints(findings []finding.Finding, dir string, files source.Reader) []string {
	lines, seen := source.NewLines(files), map[identity]int{}
	prints := make([]string, len(findings))
	for i, f := range findings {
		id := identify(f, dir, withoutSpace(lines.Line(f.Span.File, f.Span.Line)))
		seen[id]++
		prints[i] = fmt.Sprintf("%s:%d", digest(fmt.Sprintf("%q", id)), seen[id])
	}
	return prints
}
