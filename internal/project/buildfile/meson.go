package buildfile

import (
	"regexp"
	"strings"
)

var (
	mesonAssignment = regexp.MustCompile(`(?m)^\s*(\w+)\s*(\+?)=\s*(\[[^\]]*\]|(?:files|find_program)\([^)]*\)|'[^']*'\s*$)`)
	mesonTarget     = regexp.MustCompile(`\b(custom_target|generator|configure_file)\(`)
	mesonArgument   = regexp.MustCompile(`(\w+)\s*:\s*((?:'[^']*'|\[[^\]]*\]|\([^)]*\)|[^,'\[()])*)`)
	mesonTerm       = regexp.MustCompile(`'[^']*'|\.\w+\([^)]*\)|\w+\(?|[,/]`)
	mesonName       = regexp.MustCompile(`@(PLAINNAME|BASENAME|\d)@`)
)

// mesonRules reads the custom targets and generators of a Meson file.
func mesonRules(f *file) (rules []Rule) {
	values := variables{}
	for _, m := range mesonAssignment.FindAllStringSubmatch(f.text, -1) {
		value := mesonValue(m[3], values)
		if m[2] == "+" && len(values[m[1]]) < maxValue {
			value = values[m[1]] + " " + value
		}
		values[m[1]] = value
	}
	for statement := range f.statements() {
		start := mesonTarget.FindStringIndex(statement)
		if start == nil {
			continue
		}
		arguments := map[string]string{"input": Any}
		for _, m := range mesonArgument.FindAllStringSubmatch(statement[start[1]:], -1) {
			arguments[m[1]] = mesonValue(m[2], values)
		}
		program, _, _ := strings.Cut(statement[start[1]:], ",")
		if arguments["command"] == "" {
			arguments["command"] = mesonValue(program, values) + " " + arguments["arguments"]
		}
		for _, output := range strings.Fields(arguments["output"]) {
			commands := strings.NewReplacer("@INPUT@", arguments["input"], "@OUTPUT@", output).Replace(arguments["command"])
			rules = append(rules, Rule{Output: output, Commands: commands, Depends: strings.Fields(arguments["input"])})
		}
	}
	return rules
}

// mesonValue returns the words of a string, a sum of strings, or a list of those.
func mesonValue(expression string, values variables) string {
	var out strings.Builder
	for _, term := range mesonTerm.FindAllString(expression, -1) {
		switch value, known := values[term]; {
		case out.Len() > maxValue || term[0] == '.' || strings.HasSuffix(term, "("):
		case term[0] == '\'' || term == "/":
			out.WriteString(mesonName.ReplaceAllString(strings.Trim(term, "'"), Any))
		case term == ",":
			out.WriteString(" ")
		case known:
			out.WriteString(value)
		default:
			out.WriteString(Any)
		}
	}
	return out.String()
}
