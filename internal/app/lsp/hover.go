package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/navigate"
	"github.com/cllint/cllint/internal/rules"
)

// maxSections bounds a hover on a call that serves many kernels or parameters.
const maxSections = 16

func (r *request) hover(params *protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	c, cursors, err := r.inKernels(params, (*navigate.Kernels).Near)
	if c == nil {
		return nil, err
	}
	hover, sections := new(protocol.Hover), describeWord(cursors)
	if len(sections) > 0 {
		hover.Range = new(c.rangeOf(cursors[0].Word.Spelling()))
	}
	if len(cursors) == 0 && filetype.Of(c.at.File) != filetype.Kernel {
		if err := r.awaitCheck(c.uri); err != nil {
			return nil, err
		}
		if c = r.at(params); c.isChecked() {
			sections = describeLines(navigate.LinesAt(c.Navigation.Links, c.at))
		}
	}
	if c.isChecked() {
		for _, m := range c.marks() {
			if doc, ok := rules.Find(m.Rule); ok && navigate.Touches(m.at, c.at) {
				sections = appendNew(sections, rules.Brief(doc))
			}
		}
	}
	if len(sections) == 0 {
		return nil, nil
	}
	hover.Contents = markdown(strings.Join(sections[:min(len(sections), maxSections)], "\n\n---\n\n"))
	return hover, nil
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// describeWord names the options of each build if they give different answers.
func describeWord(cursors []assist.Cursor) (sections []string) {
	var options []string
	for _, c := range cursors {
		var cards []string
		for _, card := range c.Hover() {
			text := codeBlock(card.Code)
			for _, note := range card.Notes {
				text += "\n\n" + plain(note)
			}
			cards = appendNew(cards, text)
		}
		if section := strings.Join(cards, "\n\n---\n\n"); section != "" && !slices.Contains(sections, section) {
			sections, options = append(sections, section), append(options, c.Source.Program.Options)
		}
	}
	for i := range sections {
		if !cursors[0].Active {
			sections[i] += "\n\nThe build leaves this code out. It is read here as if it did not."
		}
		if len(sections) > 1 && slices.ContainsFunc(options, func(other string) bool { return other != options[0] }) {
			sections[i] += "\n\n" + plain(fmt.Sprintf("With the build options \"%s\".", strings.ReplaceAll(options[i], source.Hole, "…")))
		}
	}
	return sections
}

// describeLines has a section for each kernel or parameter, with the sizes of a kernel's launches under it.
func describeLines(lines []navigate.HostLine) (sections []string) {
	sizes := map[string][]string{}
	for _, line := range lines {
		k := line.Kernel
		section := codeBlock(navigate.Head(k, "\n    "))
		if line.Role == model.Sets {
			section = fmt.Sprintf("%s\nArgument %d of kernel `%s`", codeBlock(k.Params[line.Param].Spelling), line.Param, k.Name)
		}
		if sections = appendNew(sections, section); line.Sizes != "" {
			sizes[section] = appendNew(sizes[section], line.Sizes)
		}
	}
	for i, section := range sections {
		if known := sizes[section]; known != nil {
			sections[i] += "\n" + plain("Launched with "+someOf(known))
		}
	}
	return sections
}
