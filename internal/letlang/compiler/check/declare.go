package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

func (p *Program) declareBuiltins() {
	declare := func(name string, t *types.Type, params ...*Symbol) {
		sym := p.newSymbol(Builtin, &ast.Ident{Name: name})
		sym.Type, sym.details = t, &details{typeParams: params}
		p.builtins = append(p.builtins, sym)
	}
	for _, t := range []*types.Type{types.Term, types.Atom, types.Bool, types.Number, types.Int, types.String, types.Pid, types.Iocap} {
		declare(t.String(), t)
	}
	t := p.newSymbol(TypeParam, &ast.Ident{Name: "t"})
	t.Type = p.Types.Param(t.Name(), 0)
	declare("list", p.Types.List(t.Type), t)
	declare("proplist", p.Types.List(p.Types.Tuple([]*types.Type{types.Atom, t.Type}, false)), t)
}

func (c *checker) declareGlobals() {
	for _, sym := range c.program.builtins {
		c.name(sym.Name()).builtin = sym
	}
	c.Globals = make([]*Symbol, 0, len(c.Unit.Stmts))
	var exports []*ast.Ident
	imports := c.Imports
	for _, stmt := range c.Unit.Stmts {
		c.scope = stmt.Span()
		switch stmt := stmt.(type) {
		case *ast.ImportDecl:
			c.declareNamespace(stmt, c.program.checked[imports[0].Module])
			imports = imports[1:]
		case *ast.FromDecl:
			for _, name := range stmt.Names {
				c.declareAlias(stmt, name, c.program.checked[imports[0].Module])
			}
			imports = imports[1:]
		case *ast.ExportDecl:
			exports = append(exports, stmt.Names...)
		case *ast.ConstDecl:
			c.declareGlobal(Const, stmt.Name, stmt).Type = types.Unknown
		case *ast.LetDecl:
			c.declareLet(stmt)
		case *ast.Bad:
		default:
			panic(noCase(stmt))
		}
	}
	for _, id := range exports {
		if sym := c.global(id.Name); sym != nil {
			sym.Public = true
			c.recordName(id, sym)
		} else {
			c.suggest.unknownName(id, asExport)
		}
	}
}

func (c *checker) addGlobal(kind Kind, id *ast.Ident, decl ast.Stmt) *Symbol {
	sym := c.declare(kind, id, decl)
	sym.node, c.Globals = int32(len(c.Globals)), append(c.Globals, sym)
	return sym
}

// declareGlobal declares a top-level name. If it is taken, the first one stands.
func (c *checker) declareGlobal(kind Kind, id *ast.Ident, decl ast.Stmt) *Symbol {
	sym := c.addGlobal(kind, id, decl)
	if n := c.name(id.Name); n.global != nil {
		c.duplicate("", id, n.global.Ident)
	} else if id.Name != "" {
		n.global = sym
	}
	return sym
}

func (c *checker) duplicate(what string, again, first *ast.Ident) {
	report.Label(c.Errorf(again, report.CodeDuplicateName, "%s`%s` is declared twice", what, again.Name), first, "first declared here")
}

// checkDistinct reports each of a list's n names that an earlier one has.
func (c *checker) checkDistinct(what string, n int, nameOf func(int) *ast.Ident) {
	if n < 2 {
		return
	}
	seen := map[string]*ast.Ident{}
	for i := range n {
		if id := nameOf(i); seen[id.Name] != nil {
			c.duplicate(what, id, seen[id.Name])
		} else {
			seen[id.Name] = id
		}
	}
}

func (c *checker) declareNamespace(decl *ast.ImportDecl, imported *Module) {
	id, spelled := decl.Alias, ast.Node(decl.Alias)
	if id == nil {
		id, spelled = &ast.Ident{Extent: ast.Extent(decl.Origin.Span()), Name: load.Qualifier(decl.Origin)}, decl.Origin
	}
	sym := c.addGlobal(Namespace, id, decl)
	sym.imported = imported
	ast.Inspect(spelled, func(n ast.Node) bool {
		if part, ok := n.(*ast.Ident); ok {
			c.recordName(part, sym)
		}
		return true
	})
	if first := c.namespaces[id.Name]; first != nil {
		d := c.Errorf(id, report.CodeDuplicateName, "two imports are named `%s`", id.Name)
		report.Label(d, first.Ident, "first imported here")
		if first.imported != imported {
			d.Hint = "rename one of them with `as`"
		}
		return
	}
	c.namespaces[id.Name] = sym
}

func (c *checker) declareAlias(decl *ast.FromDecl, name *ast.ImportName, from *Module) {
	via := c.member(from, decl.Origin, name.Name)
	id := name.Name
	if name.Alias != nil {
		id = name.Alias
	}
	sym := c.declareGlobal(Alias, id, decl)
	if via != nil {
		sym.via, sym.target, sym.viaBrokenFile = via, via.Target(), from.Broken || via.viaBrokenFile
		if name.Alias != nil {
			sym.renamed = true
			c.recordName(name.Name, via)
		}
	}
}

func kindOf(def ast.Definition) Kind {
	switch def.(type) {
	case nil:
		return Const
	case *ast.ClassDef:
		return Class
	case *ast.EffectDef:
		return Effect
	case *ast.FuncDef:
		return Func
	}
	panic(noCase(def))
}

func (c *checker) declareLet(decl *ast.LetDecl) {
	sym := c.declareGlobal(kindOf(decl.Def), decl.Name, decl)
	function, _ := decl.Def.(*ast.FuncDef)
	sym.Public, sym.tailrec = decl.Pub, function != nil && function.Tailrec
	c.checkDistinct("type parameter ", len(decl.TypeParams), func(i int) *ast.Ident { return decl.TypeParams[i] })
	for i, id := range decl.TypeParams {
		param := c.declare(TypeParam, id, decl)
		param.Type = c.types.Param(id.Name, i)
		sym.typeParams = append(sym.typeParams, param)
	}
	if def, ok := decl.Def.(*ast.ClassDef); ok {
		params := sym.TypeParams()
		sym.Type = c.types.Instance(c.types.NewClass(sym.Name(), params, len(def.Clauses) > 0), params)
	}
}

// visit moves the walk into a global's declaration, and its type parameters' scope.
func (c *checker) visit(owner *Symbol) {
	if c.owner != nil {
		for _, param := range c.owner.typeParams {
			c.name(param.Name()).param = nil
		}
	}
	c.owner, c.scope = owner, owner.scope
	c.constantUses, c.lint.tests, c.lint.tested = c.constantUses[:0], c.lint.tests[:0], nil
	for _, param := range owner.typeParams {
		if param.Name() != "" {
			c.name(param.Name()).param = param
		}
	}
}
