//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestWatchCountsLaunchesInItsLastLine(t *testing.T) {
	for count, want := range map[string]string{"1": "1 of 1 launch checked", "7": "7 of 7 launches checked"} {
		t.Run(count, func(t *testing.T) {
			t.Parallel()
			p := prepare(t, "launches.c steps "+count)
			o := p.start(append([]string{"cllint", "run", "--fail-on-gaps", "--"}, p.argv...)...).wait()
			lines := strings.Split(strings.TrimSpace(o.stdout), "\n")
			o.expect("the last line holds "+want, strings.Contains(lines[len(lines)-1], want), true)
			o.expect("exit status", o.status, 0)
		})
	}
}

func TestWatchAdmitsAMappingTooBigToProtect(t *testing.T) {
	t.Parallel()
	o := prepare(t, "reach.c big_map").watch()
	o.expectNoFinding(0)
	o.expectGap(`(?i)map`)
}

func TestWatchAdmitsAnExtension(t *testing.T) {
	t.Parallel()
	o := prepare(t, "reach.c command_buffer").watch()
	o.expectNoFinding(0)
	o.expectGap(`cl\w*Command\w+KHR`)
	o.expect("output", o.stdout, strings.Repeat("1 1 1 1\n", 3))
}

func TestWatchFailsOnGapsOnRequest(t *testing.T) {
	t.Parallel()
	p := prepare(t, "reach.c command_buffer")
	p.watch("--fail-on-gaps").expectNoFinding(1)
	p.write(".cllint.toml", "fail-on-gaps = true\n")
	p.watch().expectNoFinding(1)
}
