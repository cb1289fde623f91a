package pp

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// lookup returns the macro of a name: the unit's own, or one that the compiler or
// a header that is not read would define.
func (p *preprocessor) lookup(name string) *Macro {
	if macro, ok := p.result.macros[name]; ok {
		return macro
	}
	if p.definition != nil {
		return p.ask(name)
	}
	lowerCase := name[0] > '_'
	if lowerCase && name != "assert" && !strings.HasPrefix(name, "g_") {
		return nil
	}
	macro, ok := p.implied[name]
	if ok {
		return macro
	}
	switch name {
	case "__LINE__", "__FILE__", "__COUNTER__":
		macro = &Macro{Name: name, computed: true}
	default:
		if definition, ok := p.impliedDefinition(name); ok {
			macro = parseMacro(lexLine(name + definition))
		} else if strings.HasPrefix(name, "CL_") {
			return nil // a later #include may yet define it
		}
	}
	p.implied[name] = macro
	return macro
}

// compute returns the body of __LINE__ or its kin.
func (p *preprocessor) compute(name *token.Token) token.Range {
	file, off, _ := name.Place()
	switch name.Text {
	case "__FILE__":
		return lexLine(strconv.Quote(file.Path))
	case "__LINE__":
		line, _ := file.Position(off)
		if p.OwnLines {
			line = 1 + int32(strings.Count(file.Text.Bytes[:off], "\n"))
		}
		return lexLine(strconv.Itoa(int(line)))
	}
	p.counter++
	return lexLine(strconv.Itoa(p.counter - 1))
}

// impliedDefinition returns what follows the name in the #define of a macro.
func (p *preprocessor) impliedDefinition(name string) (string, bool) {
	switch {
	case name == "__DATE__":
		return ` "Jan  1 1970"`, true
	case name == "__TIME__" || name == "__TIMESTAMP__":
		return ` "00:00:00"`, true
	case p.Lang == token.OpenCL:
		return "", false
	case strings.HasPrefix(name, "CL_"):
		return p.khronosDefinition(name)
	}
	if p.Target != nil {
		if value, ok := p.Target.Macro(name); ok {
			return " " + value, true
		}
	}
	if definition := languageDefinition(name, p.Lang); definition != "" {
		return definition, true
	}
	value := libraryValue(name)
	return " " + value, value != ""
}

func languageDefinition(name string, lang token.Lang) string {
	switch {
	case name == "__cplusplus" && lang == token.CPP:
		return " 201703L"
	case name == "NULL" && lang == token.CPP:
		return " __null"
	case name == "NULL":
		return " ((void *)0)"
	case name == "__STDC_VERSION__" && lang == token.C:
		return " 201710L"
	}
	return cmp.Or(standardDefinition(name), glibDefinition(name), formatDefinition(name))
}
