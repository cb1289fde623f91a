package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/app/version"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var list strings.Builder
			for _, family := range rules.Families() {
				fmt.Fprintln(&list, family.Title)
				for _, doc := range family.Docs {
					fmt.Fprintf(&list, "  %-19s %-8s %s\n", doc.ID, doc.Level, doc.Summary)
				}
				fmt.Fprintln(&list)
			}
			return show(cmd, list.String()+"'cllint explain RULE' describes a rule, with examples.\n")
		},
	}
}

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain RULE|KIND",
		Short: "Describe a rule, with examples, or a kind of assumption",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			names := rules.IDs()
			for _, kind := range evidence.Kinds {
				names = append(names, string(kind.Kind))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one rule; 'cllint rules' lists them")
			}
			if kind := evidence.Kind(args[0]).Describe(); kind.Summary != "" {
				return show(cmd, rules.KindText(kind))
			}
			doc, ok := rules.Find(args[0])
			if !ok {
				return config.OneOf("rule", args[0], rules.IDs())
			}
			return show(cmd, rules.Text(doc))
		},
	}
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return show(cmd, "cllint "+version.String()+"\n") },
	}
}

func show(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}
