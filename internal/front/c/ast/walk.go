package ast

// Inspect calls visit for n and, as long as it returns true, for the nodes below
// n, in source order. A record or enumeration that several declarators share is
// entered only from its TagDecl.
func Inspect(n Node, visit func(Node) bool) {
	walker(visit).node(n)
}

type walker func(Node) bool

func (w walker) node(n Node) {
	if n == nil || !w(n) {
		return
	}
	switch n := n.(type) {
	case Expr:
		w.expr(n)
	case Stmt:
		w.stmt(n)
	case Type:
		w.typ(n)
	case Decl:
		w.decl(n)
	case *File:
		each(w, n.Decls)
	}
}

func (w walker) nodes(ns ...Node) { each(w, ns) }

func each[N Node](w walker, ns []N) {
	for _, n := range ns {
		w.node(n)
	}
}

// optional visits a pointer that may be nil.
func optional[T any, N interface {
	*T
	Node
}](w walker, n N) {
	if n != nil {
		w.node(n)
	}
}

func (w walker) expr(n Expr) {
	switch n := n.(type) {
	case *Name:
		for _, part := range n.Scope {
			each(w, part.Args)
		}
		each(w, n.Args)
	case *Paren:
		w.node(n.X)
	case *Unary:
		w.node(n.X)
	case *Postfix:
		w.node(n.X)
	case *Binary:
		w.nodes(n.X, n.Y)
	case *Assign:
		w.nodes(n.X, n.Y)
	case *Cond:
		w.nodes(n.Cond, n.Then, n.Else)
	case *Call:
		w.node(n.Func)
		each(w, n.Args)
	case *Index:
		w.nodes(n.X, n.Index)
	case *Member:
		w.node(n.X)
		each(w, n.Name.Args)
	case *Cast:
		w.nodes(n.Type, n.X)
	case *Construct:
		w.nodes(n.Type, n.Init)
	case *VectorLit:
		w.node(n.Type)
		each(w, n.Elems)
	case *InitList:
		each(w, n.Elems)
	case *Designated:
		for _, step := range n.Path {
			w.nodes(step.Index, step.Upto)
		}
		w.node(n.Value)
	case *Sizeof:
		w.nodes(n.Type, n.X)
	case *Builtin:
		each(w, n.Args)
	case *Generic:
		w.node(n.X)
		each(w, n.Values)
	case *StmtExpr:
		w.node(n.Body)
	case *New:
		each(w, n.Placement)
		w.node(n.Type)
		optional(w, n.Init)
	case *Delete:
		w.node(n.X)
	case *Throw:
		w.node(n.X)
	case *Lambda:
		for _, capture := range n.Captures {
			w.node(capture.Init)
		}
		w.nodes(n.Type, n.Body)
	case *PackExpansion:
		w.node(n.X)
	case *Fold:
		w.nodes(n.X, n.Y)
	case *CondDecl:
		w.node(n.Var)
	}
}

func (w walker) stmt(n Stmt) {
	switch n := n.(type) {
	case *Block:
		each(w, n.Stmts)
	case *ExprStmt:
		w.node(n.X)
	case *DeclStmt:
		each(w, n.Decls)
	case *If:
		w.nodes(n.Init, n.Cond, n.Then, n.Else)
	case *Switch:
		w.nodes(n.Init, n.Cond, n.Body)
	case *Case:
		w.nodes(n.Value, n.Upto)
	case *While:
		w.nodes(n.Cond, n.Body)
	case *Do:
		w.nodes(n.Body, n.Cond)
	case *For:
		w.nodes(n.Init, n.Cond, n.Post, n.Body)
	case *RangeFor:
		w.nodes(n.Init, n.Var, n.Over, n.Body)
	case *MacroLoop:
		w.nodes(n.Head, n.Body)
	case *Return:
		w.node(n.X)
	case *Try:
		w.node(n.Body)
		for _, catch := range n.Catches {
			optional(w, catch.Param)
			w.node(catch.Body)
		}
	case *Asm:
		each(w, n.Operands)
	}
}

func (w walker) typ(n Type) {
	switch n := n.(type) {
	case *NamedType:
		w.expr(n.Name)
	case *TypeofType:
		w.node(n.Of)
	case *QualType:
		w.node(n.Elem)
	case *PointerType:
		w.node(n.Elem)
	case *RefType:
		w.node(n.Elem)
	case *ArrayType:
		w.nodes(n.Elem, n.Len)
	case *PackType:
		w.node(n.Elem)
	case *FuncType:
		w.node(n.Result)
		each(w, n.Params)
	}
}

func (w walker) decl(n Decl) {
	switch n := n.(type) {
	case *VarDecl:
		w.nodes(n.Type, n.Bits, n.Init)
	case *FuncDecl:
		w.node(n.Type)
		for _, member := range n.Inits {
			w.node(member.Init)
		}
		optional(w, n.Body)
	case *Typedef:
		w.node(n.Type)
	case *TagDecl:
		w.node(n.Type)
		w.definition(n.Type)
	case *Namespace:
		each(w, n.Decls)
	case *Template:
		w.node(n.Decl)
	case *Instantiation:
		w.node(n.Decl)
	case *StaticAssert:
		w.node(n.Cond)
	}
}

func (w walker) definition(tag Type) {
	switch tag := tag.(type) {
	case *RecordType:
		each(w, tag.Bases)
		each(w, tag.Members)
	case *EnumType:
		for _, value := range tag.Values {
			w.node(value.Value)
		}
	}
}
