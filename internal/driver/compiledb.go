package driver

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/cllint/cllint/internal/source"
)

// A compileCommand is an entry of compile_commands.json.
type compileCommand struct {
	Directory, File, Command string
	Arguments                []string
}

// compileFlags is what a command line says about a file's meaning.
type compileFlags struct {
	defines, includeDirs, preincludes []string
	cpp                               bool
}

// loadCompileCommands returns the commands by absolute file name, or none if the project has no database.
func (c *check) loadCompileCommands() (map[string]compileCommand, error) {
	path := c.Config.CompileCommands
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "compile_commands.json")
	}
	if path == "" {
		if path = findCompileCommands(c.folder); path == "" {
			return nil, nil
		}
	}
	return c.Cache.compileCommands(path)
}

func readCompileCommands(path string) (map[string]compileCommand, error) {
	// A large project's database may pass the limit on source files.
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var commands []compileCommand
	text, err := source.Decode(data)
	if err == nil {
		err = json.Unmarshal([]byte(text), &commands)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	byFile := map[string]compileCommand{}
	for _, command := range slices.Backward(commands) {
		command.Directory = resolve(filepath.Dir(path), command.Directory)
		byFile[resolve(command.Directory, command.File)] = command
	}
	return byFile, nil
}

// findCompileCommands looks where clangd does: in each folder upward, and in its "build".
func findCompileCommands(dir string) string {
	for _, sub := range []string{"", "build"} {
		path := filepath.Join(dir, sub, "compile_commands.json")
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return findCompileCommands(parent)
	}
	return ""
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// flags reads the options of gcc, clang and MSVC. Folders of system headers are left out.
func (command compileCommand) flags(root string) compileFlags {
	var f compileFlags
	for words := command.words(); len(words) > 0; {
		var option, value string
		option, value, words = cutOption(words)
		switch path := resolve(command.Directory, value); option {
		case "-D", "/D":
			f.defines = append(f.defines, value)
		case "-U":
			f.defines = append(f.defines, "-"+value)
		case "-I", "/I", "-iquote":
			if source.Within(path, root) || !source.Within(path, "/usr") && !source.Within(path, "/opt") {
				f.includeDirs = append(f.includeDirs, path)
			}
		case "-include", "/FI":
			f.preincludes = append(f.preincludes, path)
		case "-x":
			f.cpp = value == "c++"
		}
	}
	return f
}

func (command compileCommand) words() []string {
	if command.Arguments != nil {
		return command.Arguments
	}
	line := command.Command
	if filepath.Separator == '\\' {
		line = strings.NewReplacer(`\"`, `\"`, `\`, `\\`).Replace(line)
	}
	words, _ := shlex.Split(line) // after an open quote, the words before it still count
	return words
}

// cutOption takes the first word, and its value if that stands in the next one.
func cutOption(words []string) (option, value string, rest []string) {
	for _, option := range []string{"-D", "-U", "-I", "-iquote", "-include", "-x", "/D", "/I", "/FI"} {
		value, ok := strings.CutPrefix(words[0], option)
		if ok && value == "" && len(words) > 1 {
			return option, words[1], words[2:]
		}
		if ok {
			return option, value, words[1:]
		}
	}
	return "", "", words[1:]
}
