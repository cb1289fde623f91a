package buildfile

import (
	"regexp"
	"slices"
	"strings"
)

var (
	shellReference  = regexp.MustCompile(`\$(\w+|\{[^}]*\}|\([^)]*\))`)
	shellAssignment = regexp.MustCompile(`^(?:export\s+)?(\w+)=("[^"]*"|\S*)$`)
	shellLoop       = regexp.MustCompile(`^for\s+(\w+)\s+in\s+([^;]*);?\s*(?:do\b)?`)
	redirection     = regexp.MustCompile(`(?:^|[^\d&-])(>>?)\s*"?([\w%./+-]+)"?\s*(?:;\s*done\s*)?$`)
	xxdOutput       = regexp.MustCompile(`\bxxd\s+(?:-\w+\s+)+[^\s<>|]+\s+"?([\w%./+-]+)"?\s*(?:;\s*done\s*)?$`)
)

// shellRules returns a rule for each file that a script's commands are redirected to.
func shellRules(text string) []Rule {
	var written outputs
	var items []string // of the loop
	group := ""        // the commands in the open braces or loop, whose end may be redirected
	values := variables{}
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		line = strings.TrimSpace(values.expand(line, shellReference))
		if m := shellLoop.FindStringSubmatch(line); m != nil {
			delete(values, m[1])
			items, group, line = strings.Fields(m[2]), "", line[len(m[0]):]
		}
		command, ends := line, strings.HasPrefix(line, "done") || strings.HasPrefix(line, "}") || strings.HasPrefix(line, ")")
		if ends {
			command = group + line
		}
		if m := shellAssignment.FindStringSubmatch(line); m != nil {
			values[m[1]] = strings.ReplaceAll(m[2], `"`, "")
		} else if m := redirection.FindStringSubmatch(line); m != nil {
			written.write(m[2], command, slices.Clone(items), m[1] == ">>")
		} else if m := xxdOutput.FindStringSubmatch(line); m != nil {
			written.write(m[1], command, slices.Clone(items), false)
		} else if line == "{" || line == "(" {
			group = ""
		} else if len(group) < maxValue {
			group += line + "\n"
		}
		if strings.HasPrefix(line, "done") || strings.HasSuffix(line, "done") {
			items = nil
		}
	}
	return written
}
