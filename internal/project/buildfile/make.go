package buildfile

import (
	"path"
	"regexp"
	"strings"
)

var (
	makeAssignment = regexp.MustCompile(`^(?:(?:export|override)\s+)?([\w.-]+)\s*([:+?]*)=\s*(.*)`)
	suffixRule     = regexp.MustCompile(`^(\.\w+)(\.\w+)$`)
	continuation   = regexp.MustCompile(`\\\r?\n\s*`)
)

// makeRules reads the rules of a makefile, with the values that its variables have at its end.
func makeRules(f *file) (rules []Rule) {
	type written struct{ head, recipe string }
	var all []written
	m := makefile{values: variables{}}
	for line := range strings.Lines(continuation.ReplaceAllString(f.text, " ")) {
		trimmed := strings.TrimSpace(line)
		if strings.HasPrefix(line, "\t") && len(all) > 0 {
			all[len(all)-1].recipe += strings.TrimLeft(trimmed, "@-+") + "\n"
		} else if assignment := makeAssignment.FindStringSubmatch(trimmed); assignment != nil {
			m.assign(assignment[1], assignment[2], assignment[3])
		} else if strings.Contains(line, ":") {
			head, recipe, _ := strings.Cut(trimmed, ";")
			all = append(all, written{head, recipe + "\n"})
		}
	}
	for _, w := range all {
		if strings.TrimSpace(w.recipe) != "" {
			rules = append(rules, m.rules(w.head, w.recipe)...)
		}
	}
	return rules
}

// A makefile expands references to variables and functions.
type makefile struct {
	values variables
	steps  int // left for one line, since variables may refer to themselves
}

func (m *makefile) assign(name, operator, value string) {
	old, defined := m.values[name]
	switch {
	case operator == "+":
		m.values[name] = old + " " + value
	case strings.HasPrefix(operator, ":"):
		m.values[name] = m.expandLine(value)
	case operator == "" || !defined:
		m.values[name] = value
	}
}

func (m *makefile) rules(head, recipe string) (rules []Rule) {
	parts := strings.Split(strings.ReplaceAll(m.expandLine(head), "::", ":"), ":")
	if len(parts) < 2 {
		return nil
	}
	// A static pattern rule has its pattern in the middle.
	targets := parts[len(parts)-2]
	prerequisites, _, _ := strings.Cut(parts[len(parts)-1], "|")
	if suffixes := suffixRule.FindStringSubmatch(strings.TrimSpace(targets)); suffixes != nil {
		targets, prerequisites = Any+suffixes[2], Any+suffixes[1]
	}
	depends := strings.Fields(prerequisites)
	all := strings.Join(depends, " ")
	first, _, _ := strings.Cut(all, " ")
	m.values["<"], m.values["^"], m.values["+"], m.values["?"] = first, all, all, all
	for _, target := range strings.Fields(targets) {
		m.values["@"] = target
		commands := m.expandLine(recipe)
		rules = append(rules, Rule{Output: target, Commands: commands, Depends: depends})
		if path.Ext(target) == "" { // a phony target may write any files
			rules = append(rules, shellRules(commands)...)
		}
	}
	return rules
}

func (m *makefile) expandLine(text string) string {
	const mostSteps = 500
	m.steps = mostSteps
	return m.expand(text)
}

func (m *makefile) expand(text string) string {
	var out strings.Builder
	for out.Len() < maxValue {
		before, rest, _ := strings.Cut(text, "$")
		if out.WriteString(before); rest == "" {
			break
		}
		switch end := closingBracket(rest); {
		case rest[0] == '$':
			out.WriteByte('$')
			text = rest[1:]
		case end > 0:
			out.WriteString(m.reference(rest[1:end]))
			text = rest[end+1:]
		default:
			out.WriteString(m.reference(rest[:1]))
			text = rest[1:]
		}
	}
	return out.String()
}

// closingBracket returns the offset of the bracket that closes the one at the start of a text, or 0.
func closingBracket(text string) int {
	depth := 0
	for i, c := range []byte(text) {
		switch c {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return 0
}

func (m *makefile) reference(text string) string {
	if m.steps--; m.steps < 0 {
		return Any
	}
	text = m.expand(text)
	if function, arguments, ok := strings.Cut(text, " "); ok {
		return call(function, strings.Split(arguments, ","))
	}
	name, substitution, _ := strings.Cut(text, ":")
	value, ok := m.values[name]
	if !ok {
		return Any
	}
	value = m.expand(value)
	if from, to, ok := strings.Cut(substitution, "="); ok {
		if !strings.Contains(from, "%") {
			from, to = "%"+from, "%"+to
		}
		return call("patsubst", []string{from, to, value})
	}
	return value
}

// call applies one of make's functions on names. A wildcard is left as it is written.
func call(function string, arguments []string) string {
	first, words := strings.TrimSpace(arguments[0]), strings.Fields(arguments[len(arguments)-1])
	for i, word := range words {
		switch {
		case function == "wildcard" || function == "sort" || function == "strip" || function == "abspath" || function == "realpath":
		case function == "notdir":
			words[i] = path.Base(word)
		case function == "basename":
			words[i] = strings.TrimSuffix(word, path.Ext(word))
		case function == "addprefix":
			words[i] = first + word
		case function == "addsuffix":
			words[i] = word + first
		case function == "subst" && len(arguments) == 3 && first != "" && len(word)*len(arguments[1]) < maxValue:
			words[i] = strings.ReplaceAll(word, first, arguments[1])
		case function == "patsubst" && len(arguments) == 3:
			prefix, suffix, _ := strings.Cut(first, "%")
			stem, starts := strings.CutPrefix(word, prefix)
			if stem, ends := strings.CutSuffix(stem, suffix); starts && ends {
				words[i] = strings.Replace(strings.TrimSpace(arguments[1]), "%", stem, 1)
			}
		default:
			return Any
		}
	}
	return strings.Join(words, " ")
}
