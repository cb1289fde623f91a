package buildfile

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Any stands in a rule for the stem of a pattern, and for a variable whose value is not known.
// The two are alike: a rule in a loop or a function is a pattern over its variable.
const Any = "%"

// A Rule says how a build makes a file. Conditions are not evaluated.
type Rule struct {
	File   string // the build file
	Output string // a base name
	// Commands are as a shell would get them, and Depends are further files that they may read.
	Commands string
	Depends  []string
}

// For returns the rule as it applies to a file's base name, if it does.
func (r Rule) For(name string) (Rule, bool) {
	prefix, suffix, isPattern := strings.Cut(r.Output, Any)
	if !isPattern {
		return r, r.Output == name
	}
	stem, starts := strings.CutPrefix(name, prefix)
	stem, ends := strings.CutSuffix(stem, suffix)
	if !starts || !ends || stem == "" {
		return r, false
	}
	// A folder that is not known stays so.
	fill := strings.NewReplacer(Any+"/", Any+"/", Any, stem).Replace
	r.Output, r.Commands, r.Depends = name, fill(r.Commands), strings.Fields(fill(strings.Join(r.Depends, " ")))
	return r, true
}

// Rules returns the rules of those build files that mention a kernel file.
func (s *Set) Rules() []Rule { return s.rules() }

var (
	kernelFile = regexp.MustCompile(`(?i)\.(cl|ocl|opencl)\b`)
	anyRun     = regexp.MustCompile(Any + "+")
)

func (s *Set) readRules() (rules []Rule) {
	for _, f := range s.all() {
		if read := s.readerOf(f.path); read != nil && kernelFile.MatchString(f.text) {
			for _, r := range read(f) {
				r.File, r.Output = f.path, anyRun.ReplaceAllString(path.Base(r.Output), Any)
				if r.Output != Any {
					r.Commands = anyRun.ReplaceAllString(r.Commands, Any)
					rules = append(rules, r)
				}
			}
		}
	}
	return rules
}

func (s *Set) readerOf(path string) func(*file) []Rule {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".in")
	switch extension := filepath.Ext(name); {
	case name == "cmakelists.txt" || extension == ".cmake":
		return func(f *file) []Rule { return cmakeRules(f, s.ws) }
	case name == "meson.build":
		return mesonRules
	case extension == ".sh":
		return func(f *file) []Rule { return shellRules(f.text) }
	case strings.Contains(name, "makefile") || slices.Contains([]string{".mk", ".mak", ".make"}, extension):
		return makeRules
	}
	return nil
}

// maxValue bounds the bytes of a value, which a few lines can double again and again.
const maxValue = 1 << 16

// variables holds the values of a build file's variables.
type variables map[string]string

// expand replaces each match of a pattern by the value of the variable that it names.
func (v variables) expand(text string, reference *regexp.Regexp) string {
	room := maxValue
	return reference.ReplaceAllStringFunc(text, func(use string) string {
		value, ok := v[strings.Trim(use, "${}@")]
		if room -= len(value); !ok || room < 0 {
			return Any
		}
		return value
	})
}

// outputs gathers the rules of files that are written in several steps.
type outputs []Rule

func (o *outputs) write(name, command string, depends []string, appends bool) {
	i := slices.IndexFunc(*o, func(r Rule) bool { return r.Output == name })
	if i < 0 || !appends {
		*o, i = slices.Insert(*o, 0, Rule{Output: name}), 0
	}
	if r := &(*o)[i]; len(r.Commands) < maxValue {
		r.Commands, r.Depends = r.Commands+command+"\n", append(r.Depends, depends...)
	}
}
