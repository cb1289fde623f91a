package watch

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheProgramKeepsTheEnvironmentThatItWasGiven(t *testing.T) {
	var output strings.Builder
	command := exec.Command("/bin/sh", "-c", "echo $LD_PRELOAD $ASAN_OPTIONS")
	command.Env, command.Stdout = []string{"LD_PRELOAD=libm.so.6", "ASAN_OPTIONS=detect_leaks=0"}, &output
	if _, err := Program(t.Context(), command, Options{}); err != nil {
		t.Fatal(err)
	}
	if want := " libm.so.6 verify_asan_link_order=0:detect_leaks=0\n"; !strings.HasSuffix(output.String(), want) {
		t.Errorf("got %q, want it to end in %q", output.String(), want)
	}
}
