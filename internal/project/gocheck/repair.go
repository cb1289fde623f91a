package gocheck

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Three things need not stop a package: a broken test, a C header that this machine lacks, and an
// import that cannot be found without a go.mod. What depends on them is cut out, and is a gap.

// maxRounds bounds how often cutting code out may break more code.
const maxRounds = 8

var (
	// The words are those of gcc and of clang.
	missingHeader = regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: fatal error: '?([^':\n]+)'?(?:: No such file| file not found)`)
	placedError   = regexp.MustCompile(`(?m)^(.+?):(\d+):(?:(\d+):)? (.*)`)
)

// loadWhatBuilds loads packages with their syntax, again and again while something can be repaired.
func (l *loader) loadWhatBuilds(patterns []string) ([]*packages.Package, error) {
	l.config.Mode = packages.LoadSyntax | packages.NeedForTest | packages.NeedModule
	for round := 1; ; round++ {
		loaded, err := packages.Load(&l.config, patterns...)
		if err != nil || round == maxRounds {
			return loaded, err
		}
		roots := slices.DeleteFunc(slices.Clone(loaded), func(p *packages.Package) bool { return isTestMain(p) || p.ForTest != "" && !l.asked(p) })
		broken := slices.DeleteFunc(slices.Collect(packages.Postorder(roots)), func(p *packages.Package) bool { return !isBroken(p) })
		if added, err := l.addStandIns(broken); err != nil || !added && !l.repair(broken) {
			return loaded, err
		}
	}
}

// repair makes one round of cuts, given broken packages with their imports first. It reports whether it made any.
func (l *loader) repair(broken []*packages.Package) bool {
	changed := map[string]bool{} // by import path: its errors, and those of its importers, are out of date
	for _, p := range broken {
		waits := changed[p.PkgPath]
		for _, imported := range p.Imports {
			waits = waits || changed[imported.PkgPath]
		}
		if waits || p.Module != nil && p.Module.Main && (l.cutImports(p) || l.cutHeader(p) || l.cutErrors(p)) {
			changed[p.PkgPath] = true
		}
	}
	return len(changed) > 0
}

// cutImports drops the imports of packages that cannot be had.
func (l *loader) cutImports(p *packages.Package) bool {
	made := false
	for _, path := range slices.Sorted(maps.Keys(p.Imports)) {
		imported := p.Imports[path]
		if !isBroken(imported) || imported.Dir == p.Dir {
			continue
		}
		for _, file := range p.GoFiles {
			if cause := l.excuse(imported, isTest(file)); cause != "" {
				made = l.cutIn(file, cause).dropImport(path) || made
			}
		}
	}
	return made
}

// excuse says why a broken package may be done without, or returns "".
func (l *loader) excuse(broken *packages.Package, forTest bool) string {
	for p := range packages.Postorder([]*packages.Package{broken}) {
		if match := missingHeader.FindStringSubmatch(errorText(p)); match != nil {
			return fmt.Sprintf("package %s needs the C header %s, which is missing", p.PkgPath, match[3])
		}
	}
	switch {
	case l.madeUp != "" && broken.Dir == "":
		return fmt.Sprintf("without a go.mod, package %s cannot be found", broken.PkgPath)
	case forTest:
		return fmt.Sprintf("package %s is missing or does not build", broken.PkgPath)
	}
	return ""
}

// cutHeader drops the #include of a missing header.
func (l *loader) cutHeader(p *packages.Package) bool {
	match := missingHeader.FindStringSubmatch(errorText(p))
	if match == nil {
		return false
	}
	line, _ := strconv.Atoi(match[2])
	path := l.locate(p, match[1])
	return path != "" && l.cutIn(path, fmt.Sprintf("the C header %s is missing", match[3])).dropInclude(line)
}

// cutErrors cuts out the code at each error that is in a test, or may follow from an earlier cut.
func (l *loader) cutErrors(p *packages.Package) bool {
	text, made := errorText(p), false
	for _, match := range placedError.FindAllStringSubmatch(text, -1) {
		path := l.locate(p, match[1])
		cause := l.causeIn(p, isTest(path))
		if slices.Contains(l.onStandIns, p.PkgPath) {
			cause = cmp.Or(cause, "it does not build with stand-ins for the missing OpenCL headers: "+match[4])
		} else if isTest(path) {
			cause = cmp.Or(cause, "it does not build: "+match[4])
		}
		// The C compiler's notes and warnings have places too.
		if path == "" || cause == "" || strings.HasPrefix(match[4], "note:") || strings.HasPrefix(match[4], "warning:") {
			continue
		}
		line, _ := strconv.Atoi(match[2])
		column, _ := strconv.Atoi(match[3])
		made = l.cutIn(path, cause).dropAt(line, column) || made
	}
	return made
}

// causeIn returns the reason for an earlier cut in a package or in one that it imports, or "".
func (l *loader) causeIn(root *packages.Package, tests bool) string {
	for p := range packages.Postorder([]*packages.Package{root}) {
		for _, path := range slices.Concat(p.GoFiles, p.OtherFiles) {
			if c := l.cuts[path]; c != nil && c.made && (tests || !isTest(path)) {
				return c.cause
			}
		}
	}
	return ""
}

// locate returns the package's file that a message means, or "". The tools differ in the folder that they name it from.
func (l *loader) locate(p *packages.Package, name string) string {
	for _, path := range slices.Concat(p.GoFiles, p.OtherFiles) {
		if filepath.Base(path) == filepath.Base(name) && (!filepath.IsAbs(name) || name == path || l.cuts[path] != nil) {
			return path
		}
	}
	return ""
}

// errorText returns a package's errors, a line each. If cgo has failed, the type checker's mean nothing.
func errorText(p *packages.Package) string {
	cgoFailed := slices.ContainsFunc(p.Errors, func(err packages.Error) bool { return strings.Contains(err.Msg, "could not import C ") })
	var text strings.Builder
	for _, err := range p.Errors {
		if !cgoFailed || err.Kind != packages.TypeError {
			text.WriteString(strings.TrimPrefix(err.Error(), "-: ") + "\n")
		}
	}
	return text.String()
}
