package device

import (
	"os"
	"os/exec"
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

func TestOneDeviceOfSeveral(t *testing.T) {
	clinfo := exec.Command("clinfo", "--json", "-d", "0:1")
	clinfo.Env = append(os.Environ(), "POCL_DEVICES=pthread pthread")
	text, err := clinfo.Output()
	if err != nil {
		t.Fatal(err)
	}
	if profile, err := Parse(string(text)); err != nil || len(profile) != 1 || profile[0].GroupSize == 0 || profile[0].SVM == nil {
		t.Errorf("got %+v, %v", profile, err)
	}
}

func TestASecondPlatformAndFailedQueries(t *testing.T) {
	profile, err := Parse(`{ "platforms" : [, { } ], "devices" : [, { "online" : [, { "CL_DEVICE_MAX_WORK_GROUP_SIZE" : 64,
		"CL_DEVICE_LOCAL_MEM_SIZE" : "<error -30>", "CL_DEVICE_IMAGE_SUPPORT" : "<error -30>" } ] } ] }`)
	if err != nil || profile[0].GroupSize != 64 || profile[0].LocalMemory != 0 || profile[0].Images != nil {
		t.Errorf("got %+v, %v", profile, err)
	}
}

func TestFeaturesFollowFromTheVersion(t *testing.T) {
	for version, lacks := range map[string]bool{"OpenCL 1.2 x": true, "OpenCL 2.1 x": false} {
		profile, err := Parse(`{"devices": [{"online": [{"CL_DEVICE_VERSION": "` + version + `"}]}]}`)
		if err != nil || profile[0].Lacks("__opencl_c_pipes") != lacks || (profile[0].NonUniformGroups != nil) != lacks {
			t.Errorf("%s: got %+v, %v", version, profile, err)
		}
	}
}
