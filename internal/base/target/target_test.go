package target

import (
	"strings"
	"testing"

	"modernc.org/cc/v4"
)

func TestTableAgreesWithItsSource(t *testing.T) {
	for _, name := range Names() {
		abi, err := Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		want, err := cc.NewABI(abi.OS, abi.Arch)
		if err != nil {
			t.Fatal(err)
		}
		for kind, got := range map[cc.Kind]Layout{cc.Long: abi.Long, cc.Double: abi.Double, cc.LongDouble: abi.LongDouble, cc.Ptr: abi.Pointer} {
			if w := want.Types[kind]; got != (Layout{w.Size, int64(w.Align), int64(w.FieldAlign)}) {
				t.Errorf("%s: %v is %+v, want %+v", name, kind, got, w)
			}
		}
	}
}

func TestWindowsMacros(t *testing.T) {
	abi, err := Lookup("windows/amd64")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"_WIN64": "1", "LONG_MAX": "2147483647L", "__LP64__": "", "__linux__": ""} {
		if got, ok := abi.Macro(name); ok != (want != "") || ok && got != want {
			t.Errorf("%s is %q (defined: %t), want %q", name, got, ok, want)
		}
	}
}

func TestUnknownTargetListsTheKnownOnes(t *testing.T) {
	if _, err := Lookup("x86"); err == nil || !strings.Contains(err.Error(), "linux/386") {
		t.Errorf("got %v", err)
	}
}
