package cli

import (
	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

// registerPolicyFlags adds the flags that choose the findings that are shown.
func registerPolicyFlags(cmd *cobra.Command, o *config.Overrides) {
	flags := cmd.Flags()
	flags.StringVar(&o.File, "config", "", "read this `file` in place of the nearest "+config.FileName)
	level := choice{value: &o.Level, kind: "level", valid: config.Levels()}
	level.register(cmd, "level", "the lowest level to report: error, warning or note (default warning)")
	flags.StringSliceVar(&o.Select, "select", nil, "report only these `rules`")
	flags.StringSliceVar(&o.Ignore, "ignore", nil, "do not report these `rules`")
	flags.BoolVar(&o.FailOnGaps, "fail-on-gaps", false, "exit with 1 if anything was not analysed")
	complete(cmd, "select", rules.IDs)
	complete(cmd, "ignore", rules.IDs)
}

// registerCheckFlags adds the flags of every command that checks sources.
func registerCheckFlags(cmd *cobra.Command, o *config.Overrides) {
	registerPolicyFlags(cmd, o)
	flags := cmd.Flags()
	flags.StringVar(&o.Baseline, "baseline", "", "report only the findings that this `file` does not hold")
	flags.StringArrayVarP(&o.Defines, "define", "D", nil, "define a `macro` in host code, as NAME or NAME=VALUE")
	flags.StringArrayVarP(&o.IncludePaths, "include-path", "I", nil, "look for headers in this `folder`")
	flags.StringVar(&o.CompileCommands, "compile-commands", "", "take flags from this `file` (default: a compile_commands.json nearby)")
	flags.StringVar(&o.Target, "target", "", "the `os/arch` that the host is built for (default: this machine)")
	flags.StringVar(&o.CLVersion, "cl-version", "", "the OpenCL `version`, where CL_TARGET_OPENCL_VERSION does not give it")
	flags.StringVar(&o.DeviceProfile, "device-profile", "", "check limits against this `profile`: portable, auto, or a file from clinfo --json")
	flags.StringSliceVar(&o.GoTags, "tags", nil, "Go build `tags`")
	complete(cmd, "target", target.Names)
	complete(cmd, "cl-version", config.CLVersions)
}

// A choice is a flag with fixed values. It is checked as it is parsed, before any work is done.
type choice struct {
	value *string
	kind  string
	valid []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return c.kind }

func (c choice) Set(value string) error {
	*c.value = value
	return config.OneOf(c.kind, value, c.valid)
}

func (c choice) register(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, func() []string { return c.valid })
}

// complete offers fixed values for a flag in the shell.
func complete(cmd *cobra.Command, flag string, values func() []string) {
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return values(), cobra.ShellCompDirectiveNoFileComp
	})
}
