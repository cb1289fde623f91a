package embedded

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/project/buildfile"
	"github.com/cllint/cllint/internal/project/filetype"
)

// A definer is a generated file that may define a variable.
type definer struct {
	*origin
	at source.Span // where it is included, if it is
}

// Variables returns what tells the variables that the build generates, for the preprocessed unit.
func (u *Unit) Variables(pre *pp.Result) func(name string, extern bool) *lower.Generated {
	missing := slices.DeleteFunc(slices.Clone(pre.Includes), func(header pp.Include) bool { return !header.Missing() })
	uses := func(name string) bool {
		return slices.ContainsFunc(pre.Tokens, func(t token.Token) bool { return t.Is(name) })
	}
	headers := sync.OnceValue(func() (traced []definer) {
		for _, header := range missing {
			if o := u.trace(header.Name, header.Span.File); o != nil {
				traced = append(traced, definer{o, header.Span})
			}
		}
		return traced
	})
	return func(qualified string, extern bool) *lower.Generated {
		own := qualified[strings.LastIndexByte(qualified, ':')+1:]
		name, isLength := cutLength(own)
		namesHeader := func(header pp.Include) bool { return key(stem(header.Name)) == key(name) }
		if !extern && len(missing) == 0 || !slices.ContainsFunc(words(name), isTextWord) && !slices.ContainsFunc(missing, namesHeader) {
			return nil
		}
		// A size may be that of anything, unless the unit also uses the text of that name.
		if isLength && (!slices.ContainsFunc(words(name), isSourceWord) && !strings.HasSuffix(own, "_len") || !uses(name)) {
			return nil
		}
		if extern && (u.hosts.Defines(own) || u.hosts.Defines(name)) {
			return nil
		}
		made := u.definition(name, headers())
		if made == nil && extern {
			made = u.definition(name, u.sources(name))
		}
		if made != nil {
			made.Length = isLength
		}
		return made
	}
}

// sources returns the generated source files that may define a variable.
func (u *Unit) sources(name string) (found []definer) {
	if len(u.kernels()) == 0 {
		return nil
	}
	kernel := u.kernelOfVariable(name, u.path)
	for _, rule := range u.build.Rules() {
		if kind := filetype.Of(rule.Output); kind != filetype.C && kind != filetype.CPP || kernel == "" && strings.Contains(rule.Output, buildfile.Any) {
			continue
		}
		for _, filled := range []string{stem(kernel), filepath.Base(kernel)} {
			if o := u.byRule(strings.Replace(rule.Output, buildfile.Any, filled, 1), u.path); o != nil {
				found = append(found, definer{origin: o})
				break
			}
		}
	}
	if kernel != "" && !slices.ContainsFunc(found, func(d definer) bool { return slices.Contains(d.inputs, kernel) }) {
		found = append(found, definer{origin: &origin{output: filepath.Base(kernel), inputs: []string{kernel}, certainty: partial}})
	}
	return found
}

// kernelOfVariable returns the kernel file that a variable is named after, or "".
func (u *Unit) kernelOfVariable(name, from string) string {
	for _, s := range stems(name) {
		if kernel := u.kernelNamed(s.key, "", from); kernel != "" && s.fits(kernel) {
			return kernel
		}
	}
	return ""
}

// definition returns the variable as the file defines it that has the best claim to its name, or nil.
func (u *Unit) definition(name string, definers []definer) *lower.Generated {
	var best claim
	var by definer
	for _, d := range definers {
		if c := d.claim(name, len(definers) == 1 && d.at.IsValid()); c.strength > best.strength {
			best, by = c, d
		}
	}
	if best.strength == 0 {
		return nil
	}
	unterminated := best.certainty == exact && bareXXD.MatchString(by.commands)
	return &lower.Generated{Text: u.text(best.inputs, best.certainty), Span: by.at, Unterminated: unterminated}
}

// A claim says which files a variable holds. Its strength is 0 if there is no sign of that.
type claim struct {
	inputs    []string
	certainty certainty
	strength  int
}

// The strength of a claim is the length of the stem that the name is derived from, or one of these.
const (
	onlyHeader = 1
	mentioned  = 1 << 10
	declared   = 1 << 11
)

var (
	declaration = regexp.MustCompile(`\b(?:char|string|string_view|uint8_t|auto)\b[\s*]*(?:const\s+)?(\w+)\s*[\[={]`)
	bareXXD     = regexp.MustCompile(`\bxxd\s+(-i|-include)\s+[^-]`)
)

// claim returns what the file has to do with a variable. If alone is true, no other file may define it.
func (o *origin) claim(name string, alone bool) claim {
	// A name is no fact, unless xxd makes it from the only input.
	c := claim{inputs: o.inputs, certainty: min(o.certainty, whole)}
	parts := words(name)
	declarations := declaration.FindAllStringSubmatchIndex(o.commands, -1)
	for i, at := range declarations {
		if o.commands[at[2]:at[3]] != name {
			continue
		}
		if end := len(o.commands); len(declarations) > 1 {
			if i+1 < len(declarations) {
				end = declarations[i+1][0]
			}
			c.inputs = o.reader.inputs(o.commands[at[1]:end])
		}
		if c.inputs != nil {
			c.strength = declared
		}
		return c
	}
	saysSource := slices.ContainsFunc(parts, isSourceWord)
	if saysSource && isTextWord(parts[len(parts)-1]) && !allTextWords(parts) && source.HasWord(o.commands+o.scripts, name) && len(declarations) == 0 {
		c.strength = mentioned
		return c
	}
	// Without a rule the name must be plain: "blur_src" may be an image.
	saysProgram := saysKernel(name) || slices.Contains(parts, "source") || saysSource && (slices.Contains(parts, "kernel") || strings.Contains(key(name), "opencl") || slices.Contains(parts, "ocl"))
	if o.reader == nil && !saysProgram && (isKernel(o.output) || !saysKernel(o.output)) {
		return c
	}
	c.strength = derivedFrom(name, filepath.Join(filepath.Dir(o.inputs[0]), o.output))
	for _, input := range o.inputs {
		length := derivedFrom(name, input)
		separate := len(o.inputs) == 1 || strings.Count(o.commands, "xxd") == len(o.inputs)
		switch {
		case length == 0 || length < c.strength:
		case separate && strings.HasSuffix(key(name), key(filepath.Base(input))):
			c = claim{[]string{input}, o.certainty, length}
		case separate:
			c = claim{[]string{input}, c.certainty, length}
		case length > c.strength:
			c = claim{[]string{input}, partial, length}
		}
	}
	if c.strength == 0 && alone && saysSource && allTextWords(parts) && o.certainty != exact {
		c.certainty, c.strength = partial, onlyHeader
	}
	if o.certainty == exact && c.strength > 0 && len(c.inputs) == len(o.inputs) && strings.Contains(o.commands, "cat") {
		c.certainty = exact
	}
	return c
}
