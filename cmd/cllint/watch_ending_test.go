//go:build linux

package main

import (
	"syscall"
	"testing"
)

func TestWatchSaysWhatALongWaitIsFor(t *testing.T) {
	t.Parallel()
	p := prepare(t, "waiting.c long_wait")
	running := p.start(p.watched()...)
	running.await(running.stderr, "^cllint: the program has been waiting in clFinish at (.*/)?"+p.marks(`waits CASE`)[0])
	running.input.Close()
	o := running.wait()
	o.expectNoFinding(0)
	o.expect("output", o.stdout, "done\n")
}

func TestWatchMakesNoFindingOfATimeLimit(t *testing.T) {
	for _, line := range []string{"waiting.c long_wait", "waiting.c slow_build"} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			o := prepare(t, line).watch("--timeout", "1s")
			o.expectNoFinding(2)
			o.expectGap(`.`)
			o.expect("output", o.stdout, "")
		})
	}
}

func TestWatchLetsSignalsReachTheProgram(t *testing.T) {
	const group, alone, once = -1, 1, "ready\nsaved, signals: 1\n"
	for _, test := range []struct {
		name, program string
		signal        syscall.Signal
		target        int
		status        int
		output        string
	}{
		{"Ctrl-C", "handles_signals", syscall.SIGINT, group, 0, once},
		{"SIGINT to cllint", "handles_signals", syscall.SIGINT, alone, 0, once},
		{"SIGTERM to cllint", "handles_signals", syscall.SIGTERM, alone, 0, once},
		{"fatal Ctrl-C", "handles_nothing", syscall.SIGINT, group, 2, "ready\n"},
		{"fatal SIGTERM to cllint", "handles_nothing", syscall.SIGTERM, alone, 2, "ready\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			// Tests that a shell runs in the background would hand down an ignored SIGINT.
			o := prepare(t, "waiting.c "+test.program).signal(test.signal, test.target, "env", "--default-signal=INT").wait()
			o.expect("output", o.stdout, test.output)
			o.expectNoFinding(test.status)
		})
	}
	t.Run("nohup", func(t *testing.T) {
		t.Parallel()
		running := prepare(t, "waiting.c handles_nothing").signal(syscall.SIGHUP, group, "nohup")
		running.input.Close()
		o := running.wait()
		o.expect("output", o.stdout, "ready\nsaved, signals: 0\n")
		o.expectNoFinding(0)
	})
}

// signal watches the program through a launcher and, once it is ready, signals cllint's process id times sign.
func (p *program) signal(signal syscall.Signal, sign int, launcher ...string) *process {
	p.Helper()
	running := p.start(append(launcher, p.watched()...)...)
	running.await(running.stdout, "^ready$")
	if err := syscall.Kill(sign*running.cmd.Process.Pid, signal); err != nil {
		p.Fatal(err)
	}
	return running
}
