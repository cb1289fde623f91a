package pp

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// The limits. Past one, a unit is refused.
const (
	MaxFileSize     = source.MaxFileSize // bytes in one file
	MaxTokens       = token.MaxTokens    // in a file, and in the preprocessed unit
	MaxExpansion    = 1 << 20            // tokens in the arguments of the macro calls under way, or in the replacement of one
	MaxSteps        = 16 << 20           // tokens read from files or made by macros, in all
	MaxIncludeDepth = 200
	MaxNesting      = 1000 // macros within macros, and parentheses in a condition
)

// What other work counts as, in steps.
const (
	bytesPerStep         = 8
	tokensSkippedPerStep = 8
	comparisonsPerStep   = 32 // each name in a body is looked for among all the parameters
	stepsPerCall         = 2
	stepsPerInclude      = 50
)

const tooLarge = "a macro call or its expansion has more than %d tokens"

// refusal says why a file is not read, or is empty.
func refusal(content string) string {
	const sniffed = 8000
	if len(content) > MaxFileSize {
		return fmt.Sprintf("the file is larger than %d MiB", MaxFileSize>>20)
	}
	// A program's text may come with its terminator.
	if content = strings.TrimRight(content, "\x00"); strings.Contains(content[:min(len(content), sniffed)], "\x00") {
		return "the file is binary"
	}
	return ""
}

func (p *preprocessor) checkLength(file *lexed) {
	if len(file.tokens) > MaxTokens {
		p.refuse(&file.tokens[0], "the file has more than %d tokens", MaxTokens)
	}
}

func (p *preprocessor) spend(steps int, at *token.Token) {
	if p.steps += steps; p.steps > MaxSteps {
		p.refuse(at, "macro expansion and includes take more than %d steps", MaxSteps)
	}
}

func (p *preprocessor) refuse(at *token.Token, format string, limit int) {
	panic(&LimitError{Span: at.Span(), Reason: fmt.Sprintf(format, limit)})
}
