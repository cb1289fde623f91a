package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/app/report"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/filetype"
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
		return false, source.Cause(err)
	}
	real, _ := filepath.EvalSymlinks(path) // it exists
	switch {
	case info.IsDir():
		return false, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return false, nil
	case filetype.Of(path) != filetype.Other || filetype.Of(real) != filetype.Other:
		return false, errors.New("it is a source file, which would be lost")
	case isAmong(info, settings.Path) || slices.Contains(buildFiles, filepath.Base(real)):
		return false, errors.New("it is a configuration or build file, which would be lost")
	case isAmong(info, append(inputs, settings.CompileCommands, settings.ProfileFile())...):
		return false, errInput
	}
	return info.Size() > 0, nil
}

var (
	errInput   = errors.New("it is an input, which would be lost")
	buildFiles = []string{config.FileName, "compile_commands.json", "CMakeLists.txt", "Makefile", "go.mod", "requirements.txt"}
)

func isAmong(file fs.FileInfo, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

// checkReportTarget returns why a report must not go to a file, and whether that holds something else than one.
func checkReportTarget(path string, settings *config.Config, inputs ...string) (holdsOther bool, err error) {
	filled, err := checkTarget(path, settings, append(inputs, settings.Baseline)...)
	if !filled {
		return false, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return false, source.Cause(err)
	}
	if report.IsReport(content) {
		return false, nil
	}
	// Any other name can hold a kernel, a header or some tool's settings.
	real, _ := filepath.EvalSymlinks(path) // it has been read
	extension := strings.ToLower(filepath.Ext(real))
	placeholder := regexp.MustCompile(`\A[\w .{}-]*\s*\z`).Match(content)
	if extension == ".log" || extension == ".sarif" || placeholder && slices.Contains([]string{".txt", ".json", ".out"}, extension) {
		return true, nil
	}
	return true, errors.New("it holds something other than a report, which would be lost")
}

func refusal(flag, path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w; name another file", flag, path, err)
}
