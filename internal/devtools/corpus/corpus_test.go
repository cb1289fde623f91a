package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/clccheck"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

const program = `#include <CL/cl.h>
void job(cl_context c, cl_command_queue q) {
    cl_mem kept = clCreateBuffer(c, CL_MEM_READ_WRITE, 64, NULL, NULL);
    cl_mem gone = clCreateBuffer(c, CL_MEM_READ_WRITE, 64, NULL, NULL);
    clReleaseMemObject(gone);
    clReleaseMemObject(gone);
    clFinish(q);
}
`

const (
	stillFound = "demo\tsrc/job.c\t6\tuse-after-release\terror\ttrue\n"
	noLonger   = "demo\tsrc/job.c\t7\tprofiling\terror\tfalse\n"
	elsewhere  = "other\tmain.c\t1\tleak\twarning\tfalse\n"
	newlyFound = "demo\tsrc/job.c\t3\tleak\twarning\tunread\n"
)

func TestCompareAndUpdate(t *testing.T) {
	before := header + "\n" + stillFound + noLonger + elsewhere
	dir := testtree.New(t, map[string]string{"demo/src/job.c": program, "labels.tsv": before})
	list := filepath.Join(dir, "labels.tsv")

	c, err := run(dir, []string{"demo"}, list, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"+ demo/src/job.c:3 warning leak: buffer 'kept' is never released\n- demo/src/job.c:7 error profiling (false)\nto read: demo/src/job.c:3 warning leak\nproject",
		"5 of 5 (100.0%)",
		"errors: 1 of 1 (100.0%) true, 0 false, 0 unread",
		"sampled warnings: 0 of 1 (0.0%) true, 0 false, 1 unread",
	} {
		if !strings.Contains(c.String(), want) {
			t.Errorf("no %q in\n%s", want, c)
		}
	}
	if testtree.Read(t, list) != before {
		t.Error("the list was changed without -update")
	}

	if _, err := run(dir, []string{"demo"}, list, true); err != nil {
		t.Fatal(err)
	}
	if got, want := testtree.Read(t, list), header+"\n"+newlyFound+stillFound+elsewhere; got != want {
		t.Errorf("the updated list is\n%swant\n%s", got, want)
	}
}

func TestRefusals(t *testing.T) {
	dir := testtree.New(t, map[string]string{"good.tsv": stillFound, "bad.tsv": stillFound + "demo\tjob.c\t3\tleak\twarning\tmaybe\n"})
	for list, want := range map[string]string{"good.tsv": "has the layout", "bad.tsv": "bad.tsv:2: want"} {
		if _, err := run(dir, []string{"demo"}, filepath.Join(dir, list), true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", list, err, want)
		}
	}
}

func TestSampleIsStable(t *testing.T) {
	var all []entry
	for line := range 50 {
		all = append(all, entry{key: key{line: line}})
	}
	drawn := sample(all, 10)
	if slices.Equal(drawn, all[:10]) {
		t.Error("the sample is just the first entries")
	}
	rest := filter(all, func(e entry) bool { return e != drawn[0] })
	slices.Reverse(rest)
	if again := sample(rest, 10); !slices.Equal(again[:9], drawn[1:]) {
		t.Errorf("without one entry the sample is %v, was %v", again, drawn)
	}
}

func TestListIsRead(t *testing.T) {
	list, err := readList("labels.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range list {
		if !slices.Contains(projects, e.project) {
			t.Errorf("%s: no such project", e.key)
		}
	}
	counted := slices.Concat(atLevel(list, clccheck.Error), sample(atLevel(list, clccheck.Warning), sampleSize))
	for _, e := range labelled(counted, labelUnread) {
		t.Errorf("%s counts in the figures, but is unread", e.key)
	}
}
