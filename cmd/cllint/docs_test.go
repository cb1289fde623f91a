package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestWorkedExample follows the example in the documentation: a block that starts
// with a comment is the file that the comment names, and a console block is a command with its output.
func TestWorkedExample(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "### A worked example\n")
	example, _, _ = strings.Cut(example, "\n### ")
	script, files := "mkdir project/cl\ncd project\n", ""
	for i, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(example, -1) {
		first, rest, _ := strings.Cut(block[2], "\n")
		_, name, _ := strings.Cut(first, " ")
		if block[1] != "console" {
			script, rest = script+fmt.Sprintf("cp ../%d %s\n", i, name), block[2]
		} else if strings.Contains(rest, ": error: ") {
			script += fmt.Sprintf("! exec %s\ncmp stdout ../%d\n", name, i)
		} else {
			script += fmt.Sprintf("exec %s\ncmp stdout ../%d\n", name, i)
		}
		files += fmt.Sprintf("-- %d --\n%s", i, rest)
	}
	if !strings.Contains(script, "cmp stdout") {
		t.Fatal("the example has no command")
	}
	path := filepath.Join(t.TempDir(), "example.txtar")
	if err := os.WriteFile(path, []byte(script+files), 0o600); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Files: []string{path}, RequireExplicitExec: true})
}
