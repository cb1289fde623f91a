package framework

import "testing"

func TestFindTakesTheLongestSuffix(t *testing.T) {
	all := Functions{{Name: "run"}, {Name: "Gpu::run"}, {Name: "Kernel::operator()"}, {Name: "Gpu.Load"}}
	for name, want := range map[string]string{
		"run":                            "run",
		"Cpu::run(int)":                  "run",
		"fw::Gpu<float>::run(int) const": "Gpu::run",
		"Kernel::operator()(int)<int>":   "Kernel::operator()",
		"(*example.com/fw.Gpu).Load":     "Gpu.Load",
		"rerun":                          "",
		"run(int)::helper()":             "",
		"example.com/fw.run$1":           "",
		"":                               "",
	} {
		got := ""
		if f := all.Find(name); f != nil {
			got = f.Name
		}
		if got != want {
			t.Errorf("Find(%q) = %q, want %q", name, got, want)
		}
	}
}
