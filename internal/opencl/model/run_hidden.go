package model

// Hidden is what the program of a Run can do by calls that are not seen.
type Hidden uint8

// The things that can be hidden.
const (
	HiddenCommands  Hidden = 1 << iota // they may write any memory object, and wait for any command
	HiddenArguments                    // of any kernel
	HiddenHandovers                    // of any GL object
)

// Hide tells that from now on, nothing follows from the absence of some calls.
func (r Run) Hide(more Hidden) {
	r.run.hidden |= more
	if more&HiddenCommands == 0 {
		return
	}
	for _, o := range r.handles {
		r.forgetContent(o)
	}
	r.doubtWhere(func(c *Command) bool { return !c.IsUserEvent() })
}

func (p *path) hides(what Hidden) bool { return p.run != nil && p.run.hidden&what != 0 }
