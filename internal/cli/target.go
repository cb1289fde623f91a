package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/report"
)

// checkTarget returns why a file that a flag names cannot be written, and else whether it holds anything.
// The inputs are those that the user named, beside the ones in the settings.
func checkTarget(path string, settings *config.Config, inputs ...string) (filled bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return false, errors.New("its folder does not exist")
		}
		return false, nil
	}
	if err != nil {
		return false, errors.Unwrap(err)
	}
	real, _ := filepath.EvalSymlinks(path) // it exists
	switch {
	case info.IsDir():
		return false, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return false, nil
	case driver.KindOf(path) != driver.Other || driver.KindOf(real) != driver.Other:
		return false, errors.New("it is a source file, which would be lost")
	case isAmong(info, settings.Path) || slices.Contains(buildFiles, filepath.Base(real)):
		return false, errors.New("it is a configuration or build file, which would be lost")
	case isAmong(info, append(inputs, settings.CompileCommands, settings.DeviceProfile)...):
		return false, errInput
	}
	return info.Size() > 0, nil
}

var (
	errInput   = errors.New("it is an input, which would be lost")
	buildFiles = []string{config.FileName, "compile_commands.json", "CMakeLists.txt", "Makefile", "go.mod"}
	// reportExtensions are those of the files that a report may replace even if they hold something else.
	reportExtensions = []string{".txt", ".log", ".out", ".json", ".sarif"}
)

func isAmong(file fs.FileInfo, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

// checkReportTarget returns why a report must not go to a file. Any name can hold a kernel or
// a header, so what is no earlier report has to be named like one, and hold no code or settings.
func checkReportTarget(path string, settings *config.Config, inputs ...string) (holdsOther bool, err error) {
	filled, err := checkTarget(path, settings, append(inputs, settings.Baseline)...)
	if !filled {
		return false, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return false, errors.Unwrap(err)
	}
	real, _ := filepath.EvalSymlinks(path) // it has been read
	switch {
	case report.IsReport(content):
		return false, nil
	case !slices.Contains(reportExtensions, strings.ToLower(filepath.Ext(real))):
		return true, errors.New("it holds something other than a report, which would be lost")
	case bytes.IndexByte(content, 0) >= 0 || regexp.MustCompile(inputText).Match(content):
		return true, errors.New("it looks like code or another input, which would be lost")
	}
	return true, nil
}

// inputText matches C, compiler flags, a baseline, a compilation database and the output of clinfo.
const inputText = `(?m)^\s*#\s*(include|define|pragma|if)|\b(__)?kernel\s+void\b|\);\s*$|(^|\s)-[DI]\S|"(findings|directory|platforms)"\s*:`

func refusal(flag, path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w; name another file", flag, path, err)
}
