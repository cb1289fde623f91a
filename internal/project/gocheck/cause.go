package gocheck

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// buildErrors says why a package does not build: for it, or for each package under it that is the cause.
func buildErrors(root *packages.Package) []string {
	var causes []string
	for p := range packages.Postorder([]*packages.Package{root}) {
		if len(p.Errors) == 0 {
			continue
		}
		// The go command's errors come first. The type checker repeats them, or complains of a broken import.
		kind := p.Errors[0].Kind
		if kind == packages.TypeError && slices.ContainsFunc(slices.Collect(maps.Values(p.Imports)), isBroken) {
			continue
		}
		text := fmt.Sprintf("package %s does not build:", p.PkgPath)
		for _, err := range p.Errors {
			if err.Kind == kind {
				text += "\n" + strings.TrimPrefix(err.Error(), "-: ")
			}
		}
		causes = append(causes, text)
	}
	return causes
}

func isBroken(p *packages.Package) bool { return p.IllTyped || len(p.Errors) > 0 }

// loadError returns the go command's own words from an error of packages.Load.
func loadError(err error) string {
	text := err.Error()
	if _, said, found := strings.Cut(text, ": stderr: "); found {
		text = said
	}
	return "the packages cannot be loaded:\n" + strings.TrimSpace(text)
}
