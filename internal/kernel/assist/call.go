package assist

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/manual"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// A Call is one whose arguments are being typed.
type Call struct {
	Signatures []Signature
	// Chosen is the first signature that has room for the arguments, and Argument the one that the cursor is in.
	Chosen, Argument int
}

// Call returns the innermost call around the cursor whose function or macro is known, or nil.
func (c Cursor) Call() *Call {
	for before := c.Before; ; {
		open, argument := xref.OpenCall(before)
		if open < 0 {
			return nil
		}
		before = before[:open]
		if signatures := c.signaturesOf(before.Last()); signatures != nil {
			hasRoom := func(s Signature) bool { return argument < len(s.Params) || strings.HasSuffix(s.Text, "...)") }
			call := &Call{Signatures: signatures, Chosen: max(slices.IndexFunc(signatures, hasRoom), 0), Argument: argument}
			if chosen := signatures[call.Chosen]; hasRoom(chosen) {
				call.Argument = min(argument, len(chosen.Params)-1)
			}
			return call
		}
	}
}

func (c Cursor) signaturesOf(callee *token.Token) (signatures []Signature) {
	if callee.Kind != token.Ident {
		return nil
	}
	name := callee.Text
	// A macro is often another name for a function.
	if macro := c.Lookup(name, xref.Macro); macro != nil && macro.Macro.FuncLike {
		return []Signature{c.documented(macro)}
	} else if expanded := c.Expand(token.Range{*callee}); len(expanded) == 1 {
		name = expanded[0].Text
	}
	for _, s := range c.Named[name] {
		if s.Func != nil {
			if s.Token.File == callee.File && s.Token.Off == callee.Off {
				return nil // its head is being typed
			}
			signatures = append(signatures, c.documented(s))
		}
	}
	if f := manual.Find(name); f != nil {
		for _, form := range f.Forms {
			signatures = append(signatures, Signature{form.Text, form.Params, strings.TrimSpace(f.Summary + " " + f.Types)})
		}
	}
	return signatures
}

func (c Cursor) documented(s *xref.Symbol) Signature {
	signature := signatureOf(s)
	signature.Summary = commentOn(s, c.Source.files)
	return signature
}
