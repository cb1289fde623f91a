package config

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
)

// Overrides are what flags, or a caller's options, lay over a configuration file.
// Their paths are relative to the working folder, and the zero value changes nothing.
type Overrides struct {
	File string // in place of the nearest configuration file

	Level          string
	Select, Ignore []string
	Baseline       string
	FailOnGaps     bool

	Defines, IncludePaths, GoTags []string
	CompileCommands, Target       string
	CLVersion, DeviceProfile      string
}

// Settings returns the configuration for a folder, with the overrides applied. Both may name the rules with the given ids.
func (o Overrides) Settings(folder string, ruleIDs []string) (*Config, error) {
	c, err := o.load(folder, ruleIDs)
	if err != nil {
		return nil, err
	}
	if len(o.Select) > 0 {
		c.Select, c.Ignore = o.Select, nil
	}
	c.Ignore = append(c.Ignore, o.Ignore...)
	c.FailOnGaps = c.FailOnGaps || o.FailOnGaps
	c.Defines = append(c.Defines, o.Defines...)
	c.GoTags = append(c.GoTags, o.GoTags...)
	c.Target = cmp.Or(o.Target, c.Target)
	c.IncludePaths = slices.Concat(o.IncludePaths, c.IncludePaths)

	errs := []error{
		checkRules(slices.Concat(o.Select, o.Ignore), ruleIDs),
		override(&c.Level, o.Level, ParseLevel),
		override(&c.CLVersion, o.CLVersion, ParseCLVersion),
		override(&c.Baseline, o.Baseline, filepath.Abs),
		override(&c.CompileCommands, o.CompileCommands, filepath.Abs),
		override(&c.DeviceProfile, o.DeviceProfile, func(name string) (string, error) {
			path, err := filepath.Abs(name)
			profile, _ := deviceProfile(name, path) // reading it says what is wrong
			return profile, err
		}),
	}
	for i, dir := range o.IncludePaths {
		errs = append(errs, override(&c.IncludePaths[i], dir, filepath.Abs))
	}
	return c, errors.Join(errs...)
}

func (o Overrides) load(folder string, ruleIDs []string) (*Config, error) {
	path, err := filepath.Abs(cmp.Or(o.File, folder))
	switch {
	case err != nil:
		return nil, err
	case o.File != "":
		return load(path, ruleIDs)
	}
	return Find(path, ruleIDs)
}

// checkRules returns an error for the first id that names no rule.
func checkRules(ids, valid []string) error {
	for _, id := range ids {
		if err := OneOf("rule", id, valid); err != nil {
			return err
		}
	}
	return nil
}

// override stores the value of text, unless that is empty.
func override[T any](setting *T, text string, parse func(string) (T, error)) (err error) {
	if text != "" {
		*setting, err = parse(text)
	}
	return err
}
