package worker

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/base/repro"
)

func TestChoose(t *testing.T) {
	devices := []Device{
		{Index: 0, Name: "EPYC", Type: "cpu", Platform: "Portable Computing Language"},
		{Index: 1, Name: "GeForce RTX 4090", Type: "gpu", Platform: "NVIDIA CUDA"},
	}
	for selector, want := range map[string]int{"": 1, "0": 0, "CPU": 0, "rtx": 1, "4090": 1, "portable": 0} {
		if got, err := choose(devices, selector); err != nil || got.Index != want {
			t.Errorf("%q chose %d, %v; want %d", selector, got.Index, err, want)
		}
	}
	for _, selector := range []string{"2", "accelerator", "radeon"} {
		if _, err := choose(devices, selector); !errors.Is(err, ErrNoSuchDevice) {
			t.Errorf("%q gave %v", selector, err)
		}
	}
}

// These kernels are not instrumented, so they run only on a CPU.
func TestClientOutlivesACrashAndAHang(t *testing.T) {
	client := Client{Timeout: 3 * time.Minute}
	defer client.Close()
	if _, err := client.Use(t.Context(), "cpu"); err != nil {
		t.Fatal(err)
	}
	run := func(body string) ([]byte, error) {
		return client.Launch(t.Context(), &Launch{
			Source: "kernel void k(volatile global uchar *v) {" + body + "}", Kernel: "k", Global: []int64{1},
			Args: []Arg{{Arg: repro.Arg{Kind: repro.Buffer, Size: 1}}}, Output: 1,
		})
	}
	if _, err := run("v[1L << 46] = 1;"); err == nil || !strings.Contains(err.Error(), "crashed") {
		t.Errorf("a crash gave %v", err)
	}
	client.Timeout = 2 * time.Second
	if _, err := run("while (!v[0]);"); err == nil || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("a hang gave %v", err)
	}
	client.Timeout = 3 * time.Minute
	if output, err := run("v[0] = 7;"); err != nil || output[0] != 7 {
		t.Errorf("the next launch gave %v, %v", output, err)
	}
}
