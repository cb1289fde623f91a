package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// An Error is a fault at a line of a configuration or baseline file.
type Error struct {
	Path string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// load reads the configuration file at an absolute path.
func load(path string, ruleIDs []string) (*Config, error) {
	text, err := source.NewFiles(filepath.Dir(path), nil).Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w", err)
	}
	var document map[string]any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return nil, &Error{Path: path, Line: line, Err: err}
	}
	c := &Config{Path: path, Levels: map[string]finding.Severity{}, Wrappers: map[string]string{}}
	if err := entries(c.settings(ruleIDs).apply)(document); err != nil {
		return nil, &Error{Path: path, Line: lineOf(text, keyPath(err)), Err: err}
	}
	return c, nil
}

func (c *Config) settings(ruleIDs []string) table {
	return table{
		"level":            text(func(s string) (err error) { c.Level, err = ParseLevel(s); return err }),
		"select":           ruleList(&c.Select, ruleIDs),
		"ignore":           ruleList(&c.Ignore, ruleIDs),
		"rules":            entries(func(id string, value any) error { return c.setRule(id, value, ruleIDs) }),
		"exclude":          list(c.addExclude),
		"baseline":         text(func(s string) error { c.Baseline = c.resolve(s); return nil }),
		"fail-on-gaps":     typed("true or false", func(on bool) error { c.FailOnGaps = on; return nil }),
		"defines":          appendTo(&c.Defines),
		"include-paths":    c.pathList(&c.IncludePaths),
		"compile-commands": c.existingFile(&c.CompileCommands),
		"target":           text(func(s string) error { c.Target = s; _, err := target.Lookup(s); return err }),
		"go-tags":          appendTo(&c.GoTags),
		"wrappers":         entries(c.setWrapper),
		"functions":        entries(c.addFunction),
		"programs":         c.addPrograms,
		"cl-version":       text(func(s string) (err error) { c.CLVersion, err = ParseCLVersion(s); return err }),
		"device-profile": text(func(name string) (err error) {
			c.DeviceProfile, err = deviceProfile(name, c.resolve(name))
			return err
		}),
		"kernels": entries(table{
			"folders": c.pathList(&c.KernelFolders),
			"options": text(func(s string) error { c.KernelOptions = s; return nil }),
		}.apply),
	}
}

func (c *Config) setRule(id string, value any, ruleIDs []string) error {
	if err := OneOf("rule", id, ruleIDs); err != nil {
		return err
	}
	return text(func(level string) error {
		if level == "off" {
			c.Ignore = append(c.Ignore, id)
			return nil
		}
		c.Levels[id], _ = ParseLevel(level)
		return OneOf("level", level, append(Levels(), "off"))
	})(value)
}

func (c *Config) setWrapper(name string, value any) error {
	if f := c.Functions.Find(name); f != nil {
		return fmt.Errorf("%q is under both [functions] and [wrappers]; keep one", name)
	}
	return text(func(call string) error {
		c.Wrappers[name] = call
		var names []string
		for _, f := range clapi.Functions() {
			names = append(names, f.Name)
		}
		return OneOf("OpenCL call", call, names)
	})(value)
}

func (c *Config) addExclude(pattern string) error {
	if !doublestar.ValidatePattern(pattern) {
		return fmt.Errorf("malformed pattern %q", pattern)
	}
	c.Exclude = append(c.Exclude, pattern)
	return nil
}

func ruleList(ids *[]string, ruleIDs []string) setting {
	return list(func(id string) error {
		*ids = append(*ids, id)
		return OneOf("rule", id, ruleIDs)
	})
}

func (c *Config) pathList(paths *[]string) setting {
	return list(func(path string) error {
		*paths = append(*paths, c.resolve(path))
		return nil
	})
}

func (c *Config) existingFile(field *string) setting {
	return text(func(path string) error {
		*field = c.resolve(path)
		_, err := os.Stat(*field)
		return err
	})
}

func (c *Config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(c.Path), path)
}
