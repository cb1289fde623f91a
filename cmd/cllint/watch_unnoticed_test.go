//go:build linux

package main

import (
	"debug/elf"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWatchGoesUnnoticed(t *testing.T) {
	for line, launches := range map[string]int{
		"process.c descriptors":        1,
		"process.c closes_descriptors": 1,
		"process.c threads":            0,
		"process.c callback_map":       0,
		"process.c system_calls":       0,
		"process.c own_handler":        1,
		"process.c chained_handler":    2,
		"launches.c kernel_printf":     2,
		"launches.c queries":           1,
		"launches.c profiling":         2,
		"launches.c out_of_order":      3,
		"launches.c gated":             2,
		"launches.c rewritten_header":  2,
		"launches.c driver_macros":     1,
		"launches.c handled_probes":    0,

		"order.c read_into_mapping_before_unmap": 0,
		"order.c read_into_mapping_before_map":   0,
		"order.c wait_for_launch_alone":          1,
		"order.c small_stack":                    1,
		"order.c written_behind_a_gate":          1,
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			o := prepare(t, line).compareWithNative()
			// A watch that checks nothing would go unnoticed too.
			o.expect("launches made", o.report().Coverage.Made, launches)
			o.expect("launches checked", o.report().Coverage.Checked, launches)
		})
	}
}

func TestWatchAdmitsALaunchThatComesTooEarlyForATwin(t *testing.T) {
	for line, gap := range map[string]string{
		"order.c launch_in_build_callback": "no build of its program was seen to return",
		"order.c launch_in_event_callback": "from a callback",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			prepare(t, line).compareWithNative().expectGap(gap)
		})
	}
}

func TestWatchLeavesDlsymItsAnswers(t *testing.T) {
	t.Parallel()
	p := prepare(t, "loaded.c clNoSuchFunction")
	path := must(p.command("gcc", "-print-file-name=libOpenCL.so").Output())
	loader := must(elf.Open(strings.TrimSpace(string(path))))
	defer loader.Close()
	for _, symbol := range must(loader.DynamicSymbols()) {
		if strings.HasPrefix(symbol.Name, "cl") && symbol.Section != elf.SHN_UNDEF {
			p.argv = append(p.argv, symbol.Name)
		}
	}
	o := p.compareWithNative()
	o.expect("output", o.stdout, "global: 0\nmissing: clNoSuchFunction\n")
}

// compareWithNative runs a correct program alone and watched, and returns the latter's outcome.
func (p *program) compareWithNative() *outcome {
	p.Helper()
	native := p.start(p.argv...).wait()
	native.expect("native exit status", native.status, 0)
	written := p.takeTextFiles()

	o := p.watch()
	o.expect("output", o.stdout, native.stdout)
	o.expect("files", p.takeTextFiles(), written)
	o.expectNoFinding(0)
	return o
}

func (p *program) takeTextFiles() map[string]string {
	files := map[string]string{}
	for _, path := range must(filepath.Glob(filepath.Join(p.dir, "*.txt"))) {
		files[filepath.Base(path)] = string(must(os.ReadFile(path)))
		if err := os.Remove(path); err != nil {
			p.Fatal(err)
		}
	}
	return files
}
