package compiledb

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/cllint/cllint/internal/base/source"
)

// maxResponseFiles bounds those of one command, which may name each other in a ring.
const maxResponseFiles = 64

// words returns the compiler's arguments, with response files read.
func (c *command) words() []string {
	words := c.Arguments
	if words == nil {
		words = split(c.Command, isWindowsPath(c.Directory))
	}
	if words = withoutLaunchers(words); len(words) == 0 {
		return nil
	}
	c.program, c.compiler = words[0], programName(words[0])
	c.msvc = slices.Contains([]string{"cl", "clang-cl", "icl", "icx-cl"}, strings.TrimRight(c.compiler, "-0123456789")) ||
		slices.Contains(words, "--driver-mode=cl")
	return c.expand(words[1:])
}

// withoutLaunchers drops the programs that only start the compiler, with their own settings.
func withoutLaunchers(words []string) []string {
	launchers := []string{"ccache", "sccache", "buildcache", "clcache", "distcc", "icecc", "gomacc", "env", "xcrun", "time"}
	for len(words) > 1 && !strings.HasPrefix(words[1], "-") && (slices.Contains(launchers, programName(words[0])) || strings.Contains(words[0], "=")) {
		words = words[1:]
	}
	return words
}

func programName(word string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/"))), ".exe")
}

func (c *command) expand(words []string) []string {
	var expanded []string
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case strings.HasPrefix(word, "@"):
			expanded = append(expanded, c.responseFile(word[1:])...)
		case strings.HasPrefix(word, "--config="):
			expanded = append(expanded, c.responseFile(strings.TrimPrefix(word, "--config="))...)
		case (word == "--options-file" || word == "-optf" || word == "--config") && i+1 < len(words):
			i++
			expanded = append(expanded, c.responseFile(words[i])...)
		default:
			expanded = append(expanded, word)
		}
	}
	return expanded
}

func (c *command) responseFile(name string) []string {
	text, err := c.read(c.locate(name))
	if c.responseFiles++; c.responseFiles > maxResponseFiles {
		err = fmt.Errorf("the command reads more than %d response files", maxResponseFiles)
	}
	if err == nil {
		return c.expand(split(text, c.msvc || isWindowsPath(c.Directory)))
	}
	if c.responseFiles <= maxResponseFiles+1 {
		c.ignore("the flags in '@%s' were not used: %v", name, source.Cause(err))
	}
	return nil
}

// unwrap takes out the options that are passed on to the preprocessor or to an inner compiler.
// Compilers put those after their own.
func unwrap(words []string) []string {
	var own, passed []string
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case strings.HasPrefix(word, "-Wp,"):
			passed = append(passed, strings.Split(word, ",")[1:]...)
		case strings.HasPrefix(word, "/clang:") || strings.HasPrefix(word, "-clang:"):
			passed = append(passed, word[len("/clang:"):])
		case (word == "-Xclang" || word == "-Xpreprocessor" || word == "-Xarch_host") && i+1 < len(words):
			i++
			passed = append(passed, words[i])
		case word == "/link" || word == "-link" || word == "--":
			return append(own, passed...)
		default:
			own = append(own, word)
		}
	}
	return append(own, passed...)
}

func split(line string, windows bool) []string {
	if windows {
		return splitWindows(line)
	}
	words, _ := shlex.Split(line) // after an open quote, the words before it still count
	return words
}

// splitWindows follows the C runtime of Windows, where backslashes are special only before a quote.
func splitWindows(line string) []string {
	var words []string
	var word strings.Builder
	quoted := false
	for rest := line + " "; rest != ""; rest = rest[1:] {
		after := strings.TrimLeft(rest, `\`)
		backslashes := rest[:len(rest)-len(after)]
		switch rest = after; {
		case rest[0] == '"' && len(backslashes)%2 == 0:
			word.WriteString(backslashes[:len(backslashes)/2])
			quoted = !quoted
		case rest[0] == '"':
			word.WriteString(backslashes[:len(backslashes)/2] + `"`)
		case rest[0] > ' ' || quoted:
			word.WriteString(backslashes + rest[:1])
		case word.Len()+len(backslashes) > 0:
			words = append(words, word.String()+backslashes)
			word.Reset()
		}
	}
	return words
}
