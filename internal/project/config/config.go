// Package config reads .cllint.toml, which the command, go vet and the editor all obey.
package config

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// FileName is the name of a project's configuration file.
const FileName = ".cllint.toml"

// Config is a project's settings. Its paths are absolute, and the zero Config holds the defaults.
type Config struct {
	// Path is the file that the settings came from, if any.
	Path string

	Level      finding.Severity // the lowest level shown; 0 for warning
	Select     []string         // if not empty, the only rules that are on
	Ignore     []string
	Levels     map[string]finding.Severity // by rule
	Exclude    []string                    // patterns, relative to Path's folder
	Baseline   string
	FailOnGaps bool

	Defines         []string // NAME or NAME=VALUE
	IncludePaths    []string
	CompileCommands string
	Target          string
	GoTags          []string
	// Wrappers gives, for a function of the project, the OpenCL call that it stands for.
	Wrappers  map[string]string
	Functions framework.Functions

	CLVersion     int    // such as 120; 0 if not stated
	DeviceProfile string // an absolute path, PortableProfile or AutoProfile
	KernelFolders []string
	KernelOptions string // for kernel files that no host is seen to build
	Programs      []Program
}

// Find returns the settings of the nearest configuration file at or above an
// absolute path, or the defaults if there is none. The file may name the rules with the given ids.
func Find(start string, ruleIDs []string) (*Config, error) {
	for dir := start; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, FileName)
		if _, err := os.Stat(path); err == nil {
			return load(path, ruleIDs)
		}
		if dir == filepath.Dir(dir) {
			return &Config{}, nil
		}
	}
}

// Enabled reports whether a rule is switched on.
func (c *Config) Enabled(rule string) bool {
	return (len(c.Select) == 0 || slices.Contains(c.Select, rule)) && !slices.Contains(c.Ignore, rule)
}

// Shown returns the lowest level that is reported.
func (c *Config) Shown() finding.Severity {
	return cmp.Or(c.Level, finding.Warning)
}

// Excludes reports whether a pattern matches the absolute path or a folder above it.
// As in .gitignore, a pattern without a slash matches at any depth.
func (c *Config) Excludes(path string) bool {
	if len(c.Exclude) == 0 || !source.Within(path, filepath.Dir(c.Path)) {
		return false
	}
	relative := source.Relative(path, filepath.Dir(c.Path))
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		pattern = strings.TrimSuffix(pattern, "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		return doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**", relative)
	})
}

// Levels returns the names of the levels, from the most severe down.
func Levels() []string { return []string{"error", "warning", "note"} }

// ParseLevel reads one of the Levels.
func ParseLevel(name string) (finding.Severity, error) {
	if err := OneOf("level", name, Levels()); err != nil {
		return 0, err
	}
	return finding.Error - finding.Severity(slices.Index(Levels(), name)), nil
}

// CLVersions returns the versions of OpenCL.
func CLVersions() []string { return []string{"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"} }

// ParseCLVersion reads an OpenCL version, written as "1.2" or as "120".
func ParseCLVersion(text string) (int, error) {
	for _, version := range CLVersions() {
		if number := strings.Replace(version, ".", "", 1) + "0"; text == version || text == number {
			return strconv.Atoi(number)
		}
	}
	return 0, OneOf("OpenCL version", text, CLVersions())
}
