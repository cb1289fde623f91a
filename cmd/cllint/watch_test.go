//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// python is the only interpreter that finds Debian's modules.
const python = "/usr/bin/python3"

// A program is a case of a file in testdata/watch, ready to run in a folder of its own.
type program struct {
	*testing.T
	dir, source, name string
	argv              []string
}

// prepare takes a file's name, a case and the arguments of that, as one line.
func prepare(t *testing.T, line string) *program {
	t.Helper()
	words := strings.Fields(line)
	p := &program{T: t, dir: t.TempDir(), source: words[0], name: words[1]}
	p.copy(p.source)
	if filepath.Ext(p.source) == ".py" {
		p.argv = append([]string{python}, words...)
		return p
	}
	p.copy("watch.h")
	p.argv = append([]string{"./app"}, words[1:]...)
	if output, err := p.command("gcc", "-g", p.source, "-o", "app", "-Wl,--as-needed", "-lOpenCL", "-ldl", "-lpthread").CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, output)
	}
	return p
}

func (p *program) copy(name string) {
	p.write(name, string(must(os.ReadFile(filepath.Join("testdata", "watch", name)))))
}

func (p *program) write(name, text string) {
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600); err != nil {
		p.Fatal(err)
	}
}

// command makes a process group of its own, which a test can signal, and which ends whole if it hangs.
func (p *program) command(argv ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(p.Context(), 3*time.Minute)
	p.Cleanup(cancel)
	c := exec.CommandContext(ctx, argv[0], argv[1:]...)
	c.Dir, c.SysProcAttr, c.WaitDelay = p.dir, &syscall.SysProcAttr{Setpgid: true}, time.Minute
	c.Cancel = func() error { return syscall.Kill(-c.Process.Pid, syscall.SIGKILL) }
	return c
}

// watched returns the command line that watches the program, and leaves standard output to it.
func (p *program) watched(flags ...string) []string {
	return slices.Concat([]string{"cllint", "run", "--format", "json", "--output", "report.json"}, flags, []string{"--"}, p.argv)
}

func (p *program) watch(flags ...string) *outcome {
	p.Helper()
	return p.start(p.watched(flags...)...).wait()
}

// marks returns the comments that match a pattern, in which CASE is the program's case, as "FILE:LINE" and the pattern's groups.
func (p *program) marks(pattern string) (marks []string) {
	mark := regexp.MustCompile(strings.ReplaceAll(pattern, "CASE", p.name+`\b`))
	for i, line := range strings.Split(string(must(os.ReadFile(filepath.Join(p.dir, p.source)))), "\n") {
		for _, match := range mark.FindAllStringSubmatch(line, -1) {
			marks = append(marks, fmt.Sprintf("%s:%d%s", p.source, i+1, strings.Join(match[1:], "")))
		}
	}
	return marks
}

// A process is a running command. Its input stays open until the test closes it.
type process struct {
	*program
	cmd            *exec.Cmd
	input          io.Closer
	stdout, stderr *stream
}

func (p *program) start(argv ...string) *process {
	p.Helper()
	c := p.command(argv...)
	r := &process{p, c, must(c.StdinPipe()), follow(must(c.StdoutPipe())), follow(must(c.StderrPipe()))}
	if err := c.Start(); err != nil {
		p.Fatal(err)
	}
	return r
}

// A stream is the output of a process. The programs print too little to fill a pipe that is not being read.
type stream struct {
	lines *bufio.Scanner
	seen  bytes.Buffer
}

func follow(pipe io.Reader) *stream {
	s := &stream{}
	s.lines = bufio.NewScanner(io.TeeReader(pipe, &s.seen))
	return s
}

func (s *stream) all() string {
	for s.lines.Scan() {
	}
	return s.seen.String()
}

func (r *process) await(s *stream, pattern string) {
	r.Helper()
	for s.lines.Scan() {
		if regexp.MustCompile(pattern).Match(s.lines.Bytes()) {
			return
		}
	}
	r.Fatalf("no line matches %q\n%s", pattern, r.wait())
}

func (r *process) wait() *outcome {
	o := &outcome{program: r.program, stdout: r.stdout.all(), stderr: r.stderr.all()}
	_ = r.cmd.Wait() // the status tells
	o.status = r.cmd.ProcessState.ExitCode()
	o.json, _ = os.ReadFile(filepath.Join(r.dir, "report.json")) // not every command writes one
	return o
}

// An outcome is what a command left.
type outcome struct {
	*program
	status         int
	stdout, stderr string
	json           []byte
}

func (o *outcome) String() string {
	return fmt.Sprintf("exit status %d\nstdout: %s\nstderr: %s\nreport: %s", o.status, o.stdout, o.stderr, strings.Join(strings.Fields(string(o.json)), " "))
}

type place struct {
	File string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

type watchFinding struct {
	place
	Rule, Message string
	Notes         []place
}

var kernelFault = regexp.MustCompile(`^in kernel '(\w+)', work-item`)

// title returns the rule, and the kernel if the fault is in one.
func (f watchFinding) title() string {
	if match := kernelFault.FindStringSubmatch(f.Message); match != nil {
		return f.Rule + " in " + match[1]
	}
	return f.Rule
}

type watchReport struct {
	Findings []watchFinding
	Coverage struct {
		Made        int `json:"launches_made"`
		Checked     int `json:"launches_checked"`
		RaceChecked int `json:"launches_race_checked"`
		Gaps        []struct{ Reason string }
	}
}

func (o *outcome) report() (report watchReport) {
	o.Helper()
	if err := json.Unmarshal(o.json, &report); err != nil {
		o.Fatalf("%v\n%s", err, o)
	}
	return report
}

func (o *outcome) expect(what string, got, want any) {
	o.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		o.Fatalf("%s: got %v, want %v\n%s", what, got, want, o)
	}
}

func (o *outcome) expectNoFinding(status int) {
	o.Helper()
	o.expect("findings", len(o.report().Findings), 0)
	o.expect("exit status", o.status, status)
}

func (o *outcome) expectGap(pattern string) {
	o.Helper()
	for _, gap := range o.report().Coverage.Gaps {
		if regexp.MustCompile(pattern).MatchString(gap.Reason) {
			return
		}
	}
	o.Fatalf("no gap matches %q\n%s", pattern, o)
}

// expectMarked compares the findings, and the launches in their notes, with the comments of the source.
func (o *outcome) expectMarked() {
	o.Helper()
	var findings, launches []string
	launched := o.marks(`launched CASE`)
	for _, f := range o.report().Findings {
		findings = append(findings, f.String()+" "+f.title())
		var own []string
		for _, note := range f.Notes {
			if slices.Contains(launched, note.String()) && !slices.Contains(own, note.String()) {
				own = append(own, note.String())
			}
		}
		launches = append(launches, own...)
	}
	o.expect("findings", sorted(findings), sorted(o.marks(`want CASE( [\w-]+(?: in \w+)?)`)))
	o.expect("launches in notes", sorted(launches), sorted(launched))
	o.expect("exit status", o.status, 1)
}

func sorted(list []string) []string { return slices.Sorted(slices.Values(list)) }
