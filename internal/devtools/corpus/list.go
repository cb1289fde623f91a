package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/clccheck"
)

const header = "project\tfile\tline\trule\tlevel\tlabel"

// A label says whether a finding holds.
type label string

const (
	labelTrue   label = "true"
	labelFalse  label = "false"
	labelUnread label = "unread"
)

// A key tells findings apart. It leaves out the message, which quotes the project's code.
type key struct {
	project, file string
	line          int
	rule          string
	level         clccheck.Severity
}

func (k key) String() string {
	return fmt.Sprintf("%s/%s:%d %s %s", k.project, k.file, k.line, k.level, k.rule)
}

// An entry is a finding with its label.
type entry struct {
	key
	label   label
	message string // not stored
}

func readList(path string) ([]entry, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var list []entry
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line == header {
			continue
		}
		e, ok := parseEntry(line)
		if !ok {
			return nil, fmt.Errorf("%s:%d: want project, file, line, rule, level and one of true, false and unread, between tabs", path, i+1)
		}
		list = append(list, e)
	}
	return list, nil
}

func parseEntry(line string) (entry, bool) {
	f := strings.Split(line, "\t")
	if len(f) != 6 {
		return entry{}, false
	}
	number, err := strconv.Atoi(f[2])
	e := entry{key: key{f[0], f[1], number, f[3], clccheck.Severity(f[4])}, label: label(f[5])}
	return e, err == nil && slices.Contains([]label{labelTrue, labelFalse, labelUnread}, e.label)
}

func writeList(path string, list []entry) error {
	slices.SortFunc(list, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.project, b.project), cmp.Compare(a.file, b.file), a.line-b.line, cmp.Compare(a.rule, b.rule))
	})
	text := []byte(header + "\n")
	for _, e := range list {
		text = fmt.Appendf(text, "%s\t%s\t%d\t%s\t%s\t%s\n", e.project, e.file, e.line, e.rule, e.level, e.label)
	}
	return os.WriteFile(path, text, 0o666)
}
