package cli

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/target"
)

// policyFlags choose the findings that are shown.
type policyFlags struct {
	config       string
	level        choice
	only, ignore []string
}

func (p *policyFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&p.config, "config", "", "read this `file` in place of the nearest "+config.FileName)
	p.level = choice{kind: "level", valid: []string{"error", "warning", "note"}}
	p.level.register(cmd, "level", "the lowest level to report: error, warning or note (default warning)")
	flags.StringSliceVar(&p.only, "select", nil, "report only these `rules`")
	flags.StringSliceVar(&p.ignore, "ignore", nil, "do not report these `rules`")
	complete(cmd, "select", rules.IDs)
	complete(cmd, "ignore", rules.IDs)
}

// load returns the configuration that is nearest to path, with the flags laid over it.
func (p *policyFlags) load(path string) (*config.Config, error) {
	find := config.Find
	if p.config != "" {
		find, path = config.Load, p.config
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	c, err := find(path)
	if err != nil {
		return nil, err
	}
	if p.level.value != "" {
		c.Level, _ = config.ParseLevel(p.level.value) // checked as it was parsed
	}
	if len(p.only) > 0 {
		c.Select, c.Ignore = p.only, nil
	}
	c.Ignore = append(c.Ignore, p.ignore...)
	return c, config.CheckRules(slices.Concat(p.only, p.ignore)...)
}

// buildFlags say how the sources are built.
type buildFlags struct {
	defines, includes, tags                           []string
	target, clVersion, compileCommands, deviceProfile string
}

func (b *buildFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&b.defines, "define", "D", nil, "define a `macro` in host code, as NAME or NAME=VALUE")
	flags.StringArrayVarP(&b.includes, "include-path", "I", nil, "look for headers in this `folder`")
	flags.StringVar(&b.compileCommands, "compile-commands", "", "take flags from this `file` (default: a compile_commands.json nearby)")
	flags.StringVar(&b.target, "target", "", "the `os/arch` that the host is built for (default: this machine)")
	flags.StringVar(&b.clVersion, "cl-version", "", "the OpenCL `version`, where CL_TARGET_OPENCL_VERSION does not give it")
	flags.StringVar(&b.deviceProfile, "device-profile", "", "check limits against this `file`, the output of clinfo --json")
	flags.StringSliceVar(&b.tags, "tags", nil, "Go build `tags`")
	complete(cmd, "target", target.Names)
	complete(cmd, "cl-version", config.CLVersions)
}

// apply lays the flags over a configuration.
func (b *buildFlags) apply(c *config.Config) error {
	c.Defines = append(c.Defines, b.defines...)
	c.GoTags = append(c.GoTags, b.tags...)
	errs := []error{setPath(&c.CompileCommands, b.compileCommands), setPath(&c.DeviceProfile, b.deviceProfile)}
	includes := slices.Clone(b.includes)
	for i, dir := range includes {
		errs = append(errs, setPath(&includes[i], dir))
	}
	c.IncludePaths = append(includes, c.IncludePaths...)
	if b.target != "" {
		c.Target = b.target
	}
	if b.clVersion != "" {
		version, err := config.ParseCLVersion(b.clVersion)
		c.CLVersion, errs = version, append(errs, err)
	}
	return errors.Join(errs...)
}

// setPath stores a flag's path, made absolute, if the flag was given.
func setPath(setting *string, flag string) (err error) {
	if flag != "" {
		*setting, err = filepath.Abs(flag)
	}
	return err
}
