package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// A builder holds all the state of one run of the parser. The grammar's
// actions are its methods, and each builds one node.
//
// A token may have been invented by a repair. Its span is then empty, or covers
// the text that it replaces, and the builder reports nothing about it.
type builder struct {
	feed
	file *source.File
	text string
	unit *ast.Unit      // with the statements read so far
	def  ast.Definition // of the `let` statement being read

	errs        diag.List        // invalid patterns
	badLiterals []source.Span    // the first few that could not be decoded
	tooDeep     *diag.Diagnostic // the depth limit stopped the parse
	chain       chain
	strays      []source.Span // pattern-only operands not yet found to be in a pattern, in order

	exprs       stack[ast.Expr]
	types       stack[ast.Type]
	idents      stack[*ast.Ident]
	importNames stack[*ast.ImportName]
	fields      stack[*ast.Field]
	fieldTypes  stack[*ast.FieldType]
	clauses     stack[*ast.Clause]
	branches    stack[*ast.Branch]
	intercepts  stack[*ast.Intercept]
	slabs       slabs
}

// slabs holds the nodes that are common enough to be worth one.
type slabs struct {
	ident      slab[ast.Ident]
	path       slab[ast.Path]
	intLit     slab[ast.IntLit]
	floatLit   slab[ast.FloatLit]
	stringLit  slab[ast.StringLit]
	atomLit    slab[ast.AtomLit]
	boolLit    slab[ast.BoolLit]
	bad        slab[ast.Bad]
	paren      slab[ast.Paren]
	tuple      slab[ast.Tuple]
	namedTuple slab[ast.NamedTuple]
	field      slab[ast.Field]
	list       slab[ast.List]
	unary      slab[ast.Unary]
	binary     slab[ast.Binary]
	bind       slab[ast.Bind]
	is         slab[ast.Is]
	pipe       slab[ast.Pipe]
	sel        slab[ast.Select]
	call       slab[ast.Call]
	recurse    slab[ast.Recurse]
	final      slab[ast.Final]
	block      slab[ast.Block]
	match      slab[ast.Match]
	cond       slab[ast.Cond]
	branch     slab[ast.Branch]
	clause     slab[ast.Clause]

	patterns     slab[ast.Pattern]
	wildcard     slab[ast.Wildcard]
	tuplePattern slab[ast.TuplePattern]
	listPattern  slab[ast.ListPattern]

	refType   slab[ast.RefType]
	typeArgs  slab[ast.TypeArgs]
	tupleType slab[ast.TupleType]
	fieldType slab[ast.FieldType]
	unionType slab[ast.UnionType]
	funcType  slab[ast.FuncType]
	signature slab[ast.Signature]

	constDecl slab[ast.ConstDecl]
	letDecl   slab[ast.LetDecl]
	funcDef   slab[ast.FuncDef]
}

func newUnit(file *source.File) *ast.Unit {
	return &ast.Unit{Extent: ast.Extent{End: int32(len(file.Text()))}, File: file}
}

func newBuilder(file *source.File, tokens tokenSource) *builder {
	unit := newUnit(file)
	return &builder{feed: feed{read: tokens, batch: 1024, end: unit.End}, file: file, text: file.Text(), unit: unit}
}

// run parses the tokens into b.unit, and reports whether the grammar accepts them.
func (b *builder) run() bool {
	status := yyParse(b)
	if status == stackOverflow {
		b.refuseDepth(b.span)
	}
	b.unit.Comments = b.comments
	return status == 0
}

// Error implements yyLexer. goyacc's messages are of no use to the author.
func (*builder) Error(string) {}

// build gives an action its builder.
func build(lex yyLexer) *builder { return lex.(*builder) }

func (b *builder) slice(s source.Span) string { return b.text[s.Start:s.End] }

// extent covers from one span to another.
func extent(first, last source.Span) ast.Extent { return ast.Extent(first.To(last)) }

// through covers from a span to the closing brace of some clauses.
func through(first source.Span, clauses list) ast.Extent {
	return ast.Extent{Start: first.Start, End: clauses.end}
}
