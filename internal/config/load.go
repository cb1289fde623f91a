package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/target"
)

// An Error is a fault at a line of a configuration or baseline file.
type Error struct {
	Path string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// Load reads the configuration file at an absolute path.
func Load(path string) (*Config, error) {
	text, err := source.NewFiles(filepath.Dir(path), nil).Read(path)
	if err != nil {
		return nil, err
	}
	var document map[string]any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return nil, &Error{path, line, err}
	}
	c := &Config{Path: path, Levels: map[string]finding.Severity{}, Wrappers: map[string]string{}}
	settings := c.settings()
	for _, key := range slices.Sorted(maps.Keys(document)) {
		if err := settings.set(key, document[key]); err != nil {
			return nil, &Error{path, lineOf(text, keyPath(err)), err}
		}
	}
	return c, nil
}

// A setting checks a value and stores it.
type setting func(value any) error

// A table gives the setting of each key.
type table map[string]setting

func (c *Config) settings() table {
	return table{
		"level":            text(func(s string) (err error) { c.Level, err = ParseLevel(s); return err }),
		"select":           list(func(id string) error { c.Select = append(c.Select, id); return CheckRules(id) }),
		"ignore":           list(func(id string) error { c.Ignore = append(c.Ignore, id); return CheckRules(id) }),
		"rules":            entries(c.setRule),
		"exclude":          list(c.addExclude),
		"baseline":         text(func(s string) error { c.Baseline = c.resolve(s); return nil }),
		"fail-on-gaps":     typed("true or false", func(on bool) error { c.FailOnGaps = on; return nil }),
		"defines":          list(func(s string) error { c.Defines = append(c.Defines, s); return nil }),
		"include-paths":    list(func(s string) error { c.IncludePaths = append(c.IncludePaths, c.resolve(s)); return nil }),
		"compile-commands": text(func(s string) error { return c.setExisting(&c.CompileCommands, s) }),
		"target":           text(func(s string) error { c.Target = s; _, err := target.Lookup(s); return err }),
		"go-tags":          list(func(s string) error { c.GoTags = append(c.GoTags, s); return nil }),
		"wrappers":         entries(c.setWrapper),
		"cl-version":       text(func(s string) (err error) { c.CLVersion, err = ParseCLVersion(s); return err }),
		"device-profile":   text(func(s string) error { return c.setExisting(&c.DeviceProfile, s) }),
		"kernels": entries(table{
			"folders": list(func(s string) error { c.KernelFolders = append(c.KernelFolders, c.resolve(s)); return nil }),
			"options": text(func(s string) error { c.KernelOptions = s; return nil }),
		}.apply),
	}
}

func (c *Config) setRule(id string, value any) error {
	if err := CheckRules(id); err != nil {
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

func (c *Config) setExisting(field *string, path string) error {
	*field = c.resolve(path)
	_, err := os.Stat(*field)
	return err
}

func (c *Config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(c.Path), path)
}

func (t table) set(key string, value any) error { return under(key, t.apply(key, value)) }

func (t table) apply(key string, value any) error {
	if err := OneOf("key", key, slices.Sorted(maps.Keys(t))); err != nil {
		return err
	}
	return t[key](value)
}

func typed[T any](kind string, store func(T) error) setting {
	return func(value any) error {
		if v, ok := value.(T); ok {
			return store(v)
		}
		return fmt.Errorf("expected %s, found %v", kind, value)
	}
}

func text(store func(string) error) setting { return typed("a string in quotes", store) }

func list(store func(string) error) setting {
	return typed("a list of strings", func(items []any) error {
		for _, item := range items {
			if err := text(store)(item); err != nil {
				return under(fmt.Sprint(item), err)
			}
		}
		return nil
	})
}

func entries(store func(key string, value any) error) setting {
	return typed("a table", func(values map[string]any) error {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if err := store(key, values[key]); err != nil {
				return under(key, err)
			}
		}
		return nil
	})
}

// A keyError says under which key or list item a fault lies.
type keyError struct {
	error
	key string
}

func under(key string, err error) error {
	if err == nil {
		return nil
	}
	return keyError{err, key}
}

func keyPath(err error) []string {
	if inner, ok := err.(keyError); ok {
		return append([]string{inner.key}, keyPath(inner.error)...)
	}
	return nil
}

// lineOf returns the line of the key or list item that shares the most with path.
func lineOf(text string, path []string) int {
	line, best := 1, 0
	var visit func(node *unstable.Node, prefix []string) []string
	note := func(node *unstable.Node, at []string) {
		if len(at) > best && len(at) <= len(path) && slices.Equal(at, path[:len(at)]) {
			line, best = 1+strings.Count(text[:node.Raw.Offset], "\n"), len(at)
		}
	}
	visit = func(node *unstable.Node, at []string) []string {
		switch node.Kind {
		case unstable.Table, unstable.ArrayTable, unstable.KeyValue:
			for keys := node.Key(); keys.Next(); {
				at = append(slices.Clip(at), string(keys.Node().Data))
				note(keys.Node(), at)
			}
			if node.Kind == unstable.KeyValue {
				visit(node.Value(), at)
			}
		case unstable.Array, unstable.InlineTable:
			for children := node.Children(); children.Next(); {
				visit(children.Node(), at)
			}
		case unstable.String:
			note(node, append(slices.Clip(at), string(node.Data)))
		}
		return at
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var section []string
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(node, section)
		} else {
			section = visit(node, nil)
		}
	}
	return line
}
