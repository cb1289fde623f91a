package golang

import (
	"fmt"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
)

// rejectedArgument is the part of arg-type that needs no kernel. The rule is documented with the others across the border.
var rejectedArgument = &model.Rule{
	Doc:   rule.Doc{ID: "arg-type", Level: finding.Error},
	Event: checkArgumentType,
}

func checkArgumentType(c *model.Context, event string, args []model.Arg) {
	if event != RejectedArgument {
		return
	}
	index, typeName := args[0], textOf(c, args[1])
	message := fmt.Sprintf("argument %s has a type that SetArg rejects, so it is not set", index.Expr)
	if typeName != "" {
		message = fmt.Sprintf("argument %s has type %s, which SetArg rejects, so it is not set", index.Expr, typeName)
	}
	c.Report(finding.Finding{
		Message: message,
		Help:    "convert it to the parameter's own type, such as int32 or float32; other types go through SetArgUnsafe",
	})
}
