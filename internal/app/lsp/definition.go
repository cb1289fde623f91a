package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/navigate"
)

func (r *request) definition(params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	c, cursors, err := r.inKernels(params, (*navigate.Kernels).At)
	if c == nil {
		return nil, err
	}
	if len(cursors) > 0 {
		return c.locations(c.project().Definitions(r, cursors, c.at)), r.Err()
	}
	v, err := r.fresh(c.uri)
	if v == nil {
		return nil, err
	}
	var places []source.Span
	for _, line := range navigate.LinesAt(v.Navigation.Links, c.at) {
		if c.leadsToKernel(line) {
			places = append(places, line.Target())
		}
	}
	return v.locations(places), nil
}

// leadsToKernel leaves the names in a launch, and in the call of a wrapper, to the host's own language server.
func (c *cursor) leadsToKernel(line navigate.HostLine) bool {
	name, isLiteral := navigate.Literal(line.Link)
	isDirect := navigate.Touches(line.Calls[0], c.at)
	if isLiteral && navigate.Touches(name, c.at) || isDirect && line.Role != model.Launches {
		return true
	}
	text := c.lines.Line(c.at.File, c.at.Line)
	start, end := source.WordAround(text, int(c.at.Col)-1)
	return start == end || text[start] <= '9' || isDirect && strings.HasPrefix(text[end:], "(") && line.Calls[0].Line == c.at.Line &&
		!strings.Contains(text[min(int(line.Calls[0].Col)-1, start):start], "(")
}

func (r *request) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c, t, project, err := r.target(&params.TextDocumentPositionParams)
	if len(t.Symbols) == 0 {
		return nil, err
	}
	places := project.References(r, t, params.Context.IncludeDeclaration)
	if kernel, param := t.Kernel(); kernel != nil {
		// A host's own check has seen no other host, and a string's none of those that use it.
		if home := kernel.Func.At.File; home == c.at.File && filetype.Of(home) == filetype.Kernel {
			err = r.awaitCheck(c.uri)
			project = r.now.pages[home].project()
		} else if project.Checked.Navigation.Focus != home || project == c.project() {
			project, err = r.survey(project, home)
		}
		if err != nil {
			return nil, err
		}
		places = append(places, navigate.HostReferences(project.Checked.Navigation.Links, kernel.Name, kernel.Func.At, param)...)
	}
	return c.locations(places), r.Err()
}

// target returns what a place stands for, and the project as it is seen from there. In host code only a kernel's name has a target.
func (r *request) target(params *protocol.TextDocumentPositionParams) (*cursor, navigate.Target, *navigate.Project, error) {
	c, cursors, err := r.inKernels(params, (*navigate.Kernels).At)
	if c == nil {
		return nil, navigate.Target{}, nil, err
	}
	if len(cursors) > 0 {
		return c, navigate.TargetAt(cursors), c.project(), nil
	}
	link, err := r.creationAt(c)
	if link == nil {
		return c, navigate.Target{}, nil, err
	}
	project, err := r.survey(c.project(), link.Kernel.Span.File)
	if err != nil {
		return c, navigate.Target{}, nil, err
	}
	return c, project.KernelTarget(link.Kernel), project, nil
}

// creationAt returns the creation of a kernel whose name is written at a place in a host, or nil.
func (r *request) creationAt(c *cursor) (*model.Link, error) {
	if _, isString := c.project().NameStringAt(c.at); !isString {
		return nil, nil
	}
	v, err := r.fresh(c.uri)
	for i := 0; v != nil && i < len(v.Navigation.Links); i++ {
		link := &v.Navigation.Links[i]
		if name, ok := navigate.Literal(*link); ok && link.Kernel != nil && navigate.Touches(name, c.at) {
			return link, nil
		}
	}
	return nil, err
}
