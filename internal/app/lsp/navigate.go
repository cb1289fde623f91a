package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

func (s *server) hover(params *protocol.TextDocumentPositionParams) *protocol.Hover {
	v := s.fresh(params.TextDocument.URI)
	if v == nil {
		return nil
	}
	var sections []string
	add := func(section string) {
		if !slices.Contains(sections, section) {
			sections = append(sections, section)
		}
	}
	for _, link := range v.linksAt(params.Position) {
		add(describeLink(link))
	}
	for _, m := range v.marks() {
		if doc, ok := rules.Find(m.Rule); ok && v.holds(m.at, params.Position) {
			add(rules.Brief(doc))
		}
	}
	if len(sections) == 0 {
		return nil
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: valid(strings.Join(sections, "\n\n---\n\n"))}}
}

func describeLink(link model.Link) string {
	k := link.Kernel
	if link.Param >= 0 {
		return fmt.Sprintf("```c\n%s\n```\nArgument %d of kernel `%s`", k.Params[link.Param].Spelling, link.Param, k.Name)
	}
	var params []string
	for _, p := range k.Params {
		params = append(params, "\n    "+p.Spelling)
	}
	return fmt.Sprintf("```c\n__kernel void %s(%s)\n```", k.Name, strings.Join(params, ","))
}

func (s *server) definition(params *protocol.TextDocumentPositionParams) []protocol.Location {
	v := s.fresh(params.TextDocument.URI)
	if v == nil {
		return nil
	}
	var locations []protocol.Location
	for _, link := range v.linksAt(params.Position) {
		target := link.Kernel.Span
		if link.Param >= 0 {
			target = link.Kernel.Params[link.Param].Span
		}
		if target.IsValid() && !slices.Contains(locations, v.location(target)) {
			locations = append(locations, v.location(target))
		}
	}
	return locations
}

// linksAt returns several links for a call in a loop or helper, which serves several parameters.
func (v *view) linksAt(position protocol.Position) []model.Link {
	return slices.DeleteFunc(slices.Clone(v.Links), func(link model.Link) bool { return !v.holds(link.From, position) })
}
