package session

import (
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/config"
)

func TestRunSeesLocalesThreadsAndExit(t *testing.T) {
	program, options := build(t, "g++", "-g", "testdata/process.cpp"), patient
	options.Settings = &config.Config{Level: finding.Note}
	cases := wanted(t, "testdata/process.cpp")
	cases["legal"] = nil
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			result, _ := watched(t, options, program, name)
			expect(t, result, want)
		})
	}
}
