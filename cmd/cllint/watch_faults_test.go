//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestWatchFindsFaults(t *testing.T) {
	for _, line := range []string{
		"kernels.c last_launch 25",
		"kernels.c last_launch 95",
		"kernels.c two_kernels",
		"kernels.c two_lines",
		"kernels.c any_macro MY_FLAG",
		"kernels.c any_macro cl_khr_fp64",
		"kernels.c any_macro __NVCC__",
		"kernels.c driver_macro",
		"kernels.c past_sub_buffer",
		"kernels.c past_svm",
		"kernels.c past_image_2d",
		"kernels.c past_image_3d",
		"kernels.c misaligned",
		"kernels.c late_divergence",
		"kernels.c second_shape",
		"reach.c forked",
		"reach.c forked after_a_probe",
		"reach.c many_calls",
		"faults.py bounds",
		"faults.py race",
		"faults.py size",
		"faults.py no_wait",
		"faults.py third_launch",
		"faults.py two_kernels",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			prepare(t, line).watch().expectMarked()
		})
	}
}

// PyOpenCL keeps binaries, so left alone a second run would never hand its text to OpenCL.
func TestWatchChecksAPythonProgramThatRanBefore(t *testing.T) {
	t.Parallel()
	p := prepare(t, "faults.py bounds")
	native := p.start(python, p.source, "only_build").wait()
	native.expect("native exit status", native.status, 0)
	p.watch().expectMarked()
}

func TestWatchChecksRacesInEveryLaunchOnRequest(t *testing.T) {
	t.Parallel()
	p := prepare(t, "kernels.c late_race")

	usual := p.watch()
	usual.expectNoFinding(0)
	usual.expect("launches checked", usual.report().Coverage.Checked, 100)
	usual.expect("launches checked for races", usual.report().Coverage.RaceChecked, 1)

	every := p.watch("--every-launch")
	every.expectMarked()
	every.expect("launches checked for races", every.report().Coverage.RaceChecked, 100)
}

func TestWatchNamesAllTheChecksThatALaunchLacked(t *testing.T) {
	t.Parallel()
	prepare(t, "kernels.c many_shapes").watch().expectGap(`not checked for races, unset memory and bad values: .* 1,024 shapes`)
}

func TestWatchChoosesKernelsAndChecks(t *testing.T) {
	rules := map[string]string{
		"bounds": "kernel-bounds", "access": "kernel-access", "alignment": "misaligned-access",
		"divergence": "barrier-divergence", "races": "data-race", "unset": "uninit-local",
	}
	const all = "bounds access alignment divergence races unset"
	for flags, faults := range map[string]string{
		"--kernel *":                            all,
		"--kernel bad_bounds":                   "bounds",
		"--kernel bad_a*":                       "access alignment",
		"--skip-kernel bad_a*":                  "bounds divergence races unset",
		"--kernel bad_a* --skip-kernel *access": "alignment",
		"--checks bounds":                       "bounds",
		"--checks access,races":                 "access races",
		"--checks alignment,unset":              "alignment unset",
		"--checks divergence":                   "divergence",
		"--checks none":                         "",
		"--checks bounds,access,alignment,divergence,races,unset": all,
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			o := prepare(t, "kernels.c assorted").watch(strings.Fields(flags)...)
			var got, want []string
			for _, f := range o.report().Findings {
				got = append(got, f.title())
			}
			for check := range strings.FieldsSeq(faults) {
				want = append(want, rules[check]+" in bad_"+check)
			}
			o.expect("findings", sorted(got), sorted(want))
			o.expect("exit status", o.status, min(len(want), 1))
		})
	}
}

func TestWatchRefusesAnUnknownCheck(t *testing.T) {
	o := prepare(t, "launches.c steps 1").watch("--checks", "bounds,nonesuch")
	o.expect("exit status", o.status, 2)
	o.expect("the check is named", strings.Contains(o.stderr, "nonesuch"), true)
	o.expect("output", o.stdout, "")
}
