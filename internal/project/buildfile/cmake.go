package buildfile

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/workspace"
)

var (
	cmakeCommand      = regexp.MustCompile(`(?m)^\s*(\w+)\s*\(((?:"(?:\\(?s:.)|[^"\\])*"|\([^()]*\)|[^()"])*)\)`)
	cmakeArgument     = regexp.MustCompile(`(?:"(?:\\(?s:.)|[^"\\])*"|[^\s"])+`)
	cmakeReference    = regexp.MustCompile(`\$\{[\w.]+\}`)
	templateReference = regexp.MustCompile(`\$\{\w+\}|@\w+@`)
)

// A cmakeFile reads each command once, in order. The variables of loops and functions are not known, which makes patterns of their rules.
type cmakeFile struct {
	*file
	ws      *workspace.Workspace
	values  variables
	loops   [][]string // the items of each open loop
	written outputs
}

func cmakeRules(f *file, ws *workspace.Workspace) []Rule {
	c := cmakeFile{file: f, ws: ws, values: variables{"CMAKE_CURRENT_SOURCE_DIR": ".", "CMAKE_CURRENT_LIST_DIR": ".", "CMAKE_COMMAND": "cmake"}}
	for _, command := range cmakeCommand.FindAllStringSubmatch(f.text, -1) {
		arguments := cmakeArgument.FindAllString(c.values.expand(command[2], cmakeReference), -1)
		for i, argument := range arguments {
			arguments[i] = strings.Trim(argument, `"`)
		}
		c.run(strings.ToLower(command[1]), arguments)
	}
	return c.written
}

func (c *cmakeFile) run(command string, args []string) {
	if command == "endforeach" && len(c.loops) > 0 {
		c.loops = c.loops[:len(c.loops)-1]
	}
	if len(args) < 2 {
		return
	}
	from := func(i int) string { return strings.Join(args[i:], " ") }
	switch command {
	case "set":
		c.values[args[0]] = from(1)
	case "list", "string":
		c.compute(command, args)
	case "get_filename_component":
		c.values[args[0]] = nameComponent(args[1], args[len(args)-1])
	case "foreach":
		c.startLoop(args[0], args[1:])
	case "function", "macro":
		for _, parameter := range args[1:] {
			delete(c.values, parameter)
		}
	case "file":
		c.fileCommand(args)
	case "configure_file":
		c.write(args[1], command+" "+c.values.expand(c.template(args[0]), templateReference), nil, false)
	case "add_custom_command", "add_custom_target", "execute_process":
		c.customCommand(args)
	case "if", "elseif", "message", "install", "source_group", "add_executable", "add_library":
	default:
		// A function of the project that is given kernels and a header.
		if !strings.HasPrefix(command, "target_") && !strings.HasPrefix(command, "set_") && !slices.ContainsFunc(args, isSource) && kernelFile.MatchString(from(0)) {
			for _, arg := range args {
				if filetype.Of(arg) == filetype.Header {
					c.write(arg, command+" "+from(0), nil, false)
				}
			}
		}
	}
}

func isSource(name string) bool {
	return filetype.Of(name) == filetype.C || filetype.Of(name) == filetype.CPP
}

func (c *cmakeFile) write(name, commands string, depends []string, appends bool) {
	c.written.write(name, commands, append(depends, slices.Concat(c.loops...)...), appends)
}

// template returns the text of a file that is to be configured.
func (c *cmakeFile) template(name string) string {
	return c.ws.Peek(filepath.Join(filepath.Dir(c.path), strings.TrimPrefix(name, Any)), maxValue)
}

func (c *cmakeFile) startLoop(variable string, items []string) {
	if len(items) > 2 && items[0] == "IN" && items[1] == "LISTS" {
		items = strings.Fields(c.values[items[2]])
	}
	delete(c.values, variable)
	c.loops = append(c.loops, items)
}

// compute follows which files a value comes from, and not what is done to their text.
func (c *cmakeFile) compute(command string, args []string) {
	rest := strings.Join(args[2:], " ")
	if command == "list" {
		rest = " " + rest
	}
	switch operation := args[0]; {
	case operation == "APPEND" && len(c.values[args[1]]) < maxValue:
		c.values[args[1]] += rest
	case operation == "PREPEND" && len(c.values[args[1]]) < maxValue:
		c.values[args[1]] = rest + " " + c.values[args[1]]
	case operation == "CONCAT":
		c.values[args[1]] = rest
	case command == "list" || len(args) < 3:
	case operation == "REPLACE" && len(args) > 4:
		c.values[args[3]] = onlyContents(args[4:])
	case operation == "REGEX" && args[1] == "REPLACE" && len(args) > 5:
		c.values[args[4]] = onlyContents(args[5:])
	case operation == "REGEX" && len(args) > 4:
		c.values[args[3]] = onlyContents(args[4:])
	default:
		delete(c.values, args[len(args)-1])
	}
}

// contentOf comes before the name of a file, in a value that stands for its text.
const contentOf = "READ"

// onlyContents keeps the text of files through an edit. Any other result is not known.
func onlyContents(args []string) string {
	if value := strings.Join(args, " "); strings.Contains(value, contentOf) {
		return " " + value + " "
	}
	return Any
}

func (c *cmakeFile) fileCommand(args []string) {
	rest := strings.Join(args[2:], " ")
	switch operation := args[0]; {
	case (operation == "READ" || operation == "STRINGS") && len(args) > 2:
		c.values[args[2]] = " " + contentOf + " " + args[1] + " "
	case operation == "GLOB":
		c.values[args[1]] = rest
	case operation == "GLOB_RECURSE":
		c.values[args[1]] = strings.ReplaceAll(rest, "*", "**/*")
	case operation == "WRITE" || operation == "APPEND":
		c.write(args[1], "file "+rest, nil, operation == "APPEND")
	case (operation == "GENERATE" || operation == "CONFIGURE") && len(args) > 2:
		c.write(args[2], "file "+c.values.expand(rest, templateReference), nil, false)
	}
}

func nameComponent(name, component string) string {
	switch base := path.Base(name); component {
	case "NAME":
		return base
	case "NAME_WE", "NAME_WLE":
		return strings.TrimSuffix(base, path.Ext(base))
	case "ABSOLUTE", "REALPATH":
		return name
	}
	return Any
}

func (c *cmakeFile) customCommand(args []string) {
	sections, keyword := map[string][]string{}, ""
	for _, arg := range args {
		switch arg {
		case "OUTPUT", "BYPRODUCTS", "OUTPUT_FILE":
			keyword = "OUTPUT"
		case "DEPENDS", "MAIN_DEPENDENCY", "SOURCES":
			keyword = "DEPENDS"
		case "COMMAND":
			keyword, sections[arg] = arg, append(sections[arg], "\n")
		case "INPUT_FILE":
			keyword = "COMMAND"
		case "ARGS":
		case "COMMENT", "comment", "WORKING_DIRECTORY", "VERBATIM", "IMPLICIT_DEPENDS", "DEPFILE", "RESULT_VARIABLE", "OUTPUT_VARIABLE":
			keyword = ""
		default:
			sections[keyword] = append(sections[keyword], arg)
		}
	}
	commands := strings.Join(sections["COMMAND"], " ")
	for _, output := range sections["OUTPUT"] {
		c.write(output, commands, slices.Clone(sections["DEPENDS"]), false)
	}
	if len(sections["OUTPUT"]) == 0 {
		for _, r := range shellRules(commands) {
			c.write(r.Output, r.Commands, slices.Clone(sections["DEPENDS"]), false)
		}
	}
}
