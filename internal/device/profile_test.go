package device

import (
	"os"
	"testing"
)

func TestParse(t *testing.T) {
	text, err := os.ReadFile("testdata/small.json")
	if err != nil {
		t.Fatal(err)
	}
	profile, err := Parse(string(text))
	if err != nil || len(profile) != 1 {
		t.Fatalf("got %v, %v", profile, err)
	}
	d := profile[0]
	if d.Name != "Small GPU" || d.GroupSize != 256 || d.ItemSizes[2] != 64 || !d.Lacks("cl_khr_fp64") || d.Lacks("cl_khr_global_int32_base_atomics") {
		t.Errorf("got %+v", d)
	}
}

func TestADeviceWithoutAListOfExtensionsLacksNone(t *testing.T) {
	if profile, err := Parse(`{"devices": [{"online": [{}]}]}`); err != nil || profile[0].Lacks("cl_khr_fp64") {
		t.Errorf("got %v, %v", profile, err)
	}
}

func TestOtherTextIsRefused(t *testing.T) {
	for _, text := range []string{"", "Number of platforms 1", "[]", `{"platforms": [], "devices": [{"online": []}]}`} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
