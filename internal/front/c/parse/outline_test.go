package parse

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// outline prints a tree as Kind(fields), leaving out the fields that are zero.
func outline(node any) string {
	switch node := node.(type) {
	case *ast.Name:
		return node.String() + templateArguments(node.Args)
	case *ast.NamedType:
		return "'" + outline(node.Name)
	case *ast.BasicType:
		return node.Name
	case *ast.IntLit, *ast.FloatLit:
		return node.(ast.Node).Source()
	case *ast.StringLit:
		return fmt.Sprintf("%q", node.Value.Bytes)
	case *ast.Bad:
		return "Bad[" + node.Spell() + "]"
	case *ast.ExprStmt:
		return outline(node.X)
	case *ast.DeclStmt:
		return outline(node.Decls)
	case token.Kind:
		return node.String()
	}
	v := reflect.Indirect(reflect.ValueOf(node))
	var parts []string
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, outline(v.Index(i).Interface()))
		}
		return strings.Join(parts, " ")
	case reflect.Struct:
		for i := range v.NumField() {
			switch name, field := v.Type().Field(i).Name, v.Field(i); {
			case name == "Range" || field.IsZero():
			case field.Kind() == reflect.Bool:
				parts = append(parts, name)
			default:
				parts = append(parts, outline(field.Interface()))
			}
		}
		return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(node)
}

func templateArguments(args []ast.Node) string {
	if args == nil {
		return ""
	}
	return "<" + outline(args) + ">"
}
