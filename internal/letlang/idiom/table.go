package idiom

import (
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
)

// A habit is a form from another language, with Letlang's form and the words for it.
type habit struct {
	// wrong and right are patterns, as in %mistake. The name of a hole says what it
	// may take; see [site.fits]. With words, the row stands for one habit for each
	// of them, in place of WORD.
	wrong, right, words string
	// find gives the edits where patterns cannot, or nil if the habit is not there.
	find func(*site) []diag.Edit
	when func(*site) bool // a further condition, or nil

	// In these, $typed is the text that the first edit replaces.
	message string // or "" for the usual one
	hint    string
	advice  string // the fix's message, or "" for one that quotes the edits

	unfixed bool // Letlang has no way to say it, and the edits only let the parse go on
}

// These tell where the parser stands, by the tokens that it would take.
func atClause(s *site) bool      { return s.takes(lexer.LParen) && !s.takes(lexer.Int) }
func atDeclaration(s *site) bool { return s.takes(lexer.Import) }
func atValue(s *site) bool       { return s.takes(lexer.Recurse) }
func afterValue(s *site) bool    { return s.takes(lexer.Plus) }
func afterType(s *site) bool     { return !s.takes(lexer.Plus) }

func expects(kind lexer.Kind) func(*site) bool { return func(s *site) bool { return s.takes(kind) } }

// touching reports whether the token at the error touches the one before.
func touching(s *site) bool { return s.touches(s.at) }

// isPrefix reports whether the token at the error touches a value after it.
func isPrefix(s *site) bool { return atValue(s) && s.touches(s.at+1) }

// isIndex reports whether the `[` at the error touches a name that is no misspelling of a keyword which takes one.
func isIndex(s *site) bool {
	return touching(s) && text.Typos(s.text(s.at-1), "recurse", 2) > 2 && text.Typos(s.text(s.at-1), "final", 2) > 2
}

// isItem reports whether the token at the error is a whole item of a list.
func isItem(s *site) bool { return s.is(s.at-1, "( [ ,") && s.is(s.at+1, ") ] ,") }

const (
	definitions  = "func tailrec class effect"
	foreignFuncs = "fn fun def function"
	headEnds     = "-> => when"
	notOperator  = "$typed is not an operator"

	classHint     = "a type gets a name by `let name: class[type];`"
	constHint     = "a constant is declared by `const name := value;`"
	bindingHint   = "in a block, a name is bound by `name := value`, with no keyword"
	elseHint      = "a `cond` ends with an `else` branch"
	fieldHint     = "a field is a bare name, `:` and a value"
	ifHint        = "Letlang has no `if`; write `cond { test -> a, else -> b }`"
	importHint    = "names are imported by `from module import { name };`"
	lambdaHint    = "Letlang has no anonymous functions; declare one with `let`, and use its name"
	loopHint      = "Letlang has no loops; use recursion, or a `tailrec` function"
	pipeHint      = "`|>` is followed by a call, with its parentheses"
	signatureHint = "a signature goes in square brackets, as in `func[(int) -> int]`"
	wordHint      = "Letlang's word for $typed here is "
)

// certain holds the habits whose form is proof enough. One need not take the parse
// far, since what follows is most likely written the same way.
var certain = []habit{
	// Text that is no code
	{find: mergeConflict(true), unfixed: true, message: conflictMessage, hint: conflictHint},
	{find: mergeConflict(false), unfixed: true, message: conflictMessage, hint: conflictHint},

	// Clauses
	{words: headEnds, wrong: "$NAME($X) WORD", right: "($X) WORD", when: atClause, hint: "a clause starts with its patterns, and has no name"},
	{words: headEnds, wrong: "else WORD", right: "(_) WORD", when: atClause, hint: "`else` belongs to `cond`; the pattern `_` fits any value"},
	{words: headEnds, wrong: "$PATTERNS WORD", right: "($PATTERNS) WORD", when: atClause, hint: "a clause's patterns go in parentheses"},
	{find: blockForClauses, when: atClause, advice: "put the block in a clause",
		hint: "these braces hold clauses, each of the form `(patterns) -> body`"},
	{wrong: "($PARAMS) { $X }", right: " { ($PARAMS) -> { $X } }", when: expects(lexer.LBrace), hint: "a handler has clauses, as in `{ (x) -> ... }`"},
	{find: typedPatterns, when: afterValue, advice: "remove the types",
		hint: "a clause has patterns; the types go in the signature, as in `func[(int) -> int]`"},
	{wrong: "$GROUP as $NAME", right: "$GROUP", when: afterValue, unfixed: true,
		hint: "Letlang has no `as` patterns; name the whole, and then take it apart, as in `(p) -> { (a, b) := p; ... }`"},

	// Types
	{find: labelledItems, when: afterType, advice: "remove the names", hint: "a signature has only types; the names go in the clauses"},
	{find: squareTypes, when: afterType, hint: "type arguments go in angle brackets, as in `list<int>`"},
	{words: definitions, wrong: "WORD($X) -> $TYPE", right: "WORD[($X) -> $TYPE]", when: expects(lexer.LBracket), hint: signatureHint},
	{wrong: "($X) -> $TYPE", right: "func[($X) -> $TYPE]", when: expects(lexer.Ampersand), hint: signatureHint},
	{wrong: "type $NAME = $TYPE;", right: "let $NAME: class[$TYPE];", when: atDeclaration, hint: classHint},
	{wrong: ": $TYPE;", right: ": class[$TYPE];", when: expects(lexer.Class), hint: classHint},

	// Declarations
	{find: externDeclaration, unfixed: true,
		hint: "Letlang has no `extern` functions; give the function clauses, as in `let f: func[(int) -> int] { (n) -> n };`"},
	{find: foreignFunction, message: "a function is declared as `let name: func[...]`", advice: "declare it that way",
		hint: "its types go in the signature, and its parameters in a clause, as in\n  let add: func[(int, int) -> int] { (a, b) -> a + b };"},
	{find: foreignDeclaration, unfixed: true, message: "a function, a class or an effect is declared as `let name: ...`",
		hint: "write it like one of these:\n  let pub add: func[(int, int) -> int] { (a, b) -> a + b };\n" +
			"  let even: class[int] { (n) -> n % 2 = 0 };\n  let log: effect[(string) -> @ok];"},
	{wrong: "pub let", right: "let pub", hint: "`pub` goes after `let`"},
	{wrong: "import { $X } from $PATH;", right: "from $PATH import { $X };", hint: importHint},
	{wrong: "import $PATH::{ $X };", right: "from $PATH import { $X };", hint: importHint},
	{wrong: "export { $X };", right: "export $X;", hint: "the names to export need no braces"},
	{wrong: "import *;", right: "import { a };", unfixed: true, hint: "list the names in braces, or import the module itself"},
	{find: nestedDeclaration, unfixed: true, message: "a block cannot hold a declaration", hint: "move it to the top level of the file"},
	{wrong: "$UNINDENTED($X);", right: "", when: atDeclaration, unfixed: true,
		hint: "a file holds only declarations; a program starts at `let pub main: func[() -> @ok] { () -> ... };`"},

	// Anonymous functions
	{wrong: "$FUNC($PARAMS) { $X }", right: "0", unfixed: true, hint: lambdaHint},
	{words: "-> :", wrong: "$FUNC($PARAMS) WORD $TYPE { $X }", right: "0", unfixed: true, hint: lambdaHint},
	{words: "func tailrec", wrong: "WORD[($X) -> $TYPE] { $Y }", right: "0", when: atValue, unfixed: true, hint: lambdaHint},
	{words: "-> =>", wrong: "$FUNC($PARAMS) WORD $EXPR", right: "0", unfixed: true, hint: lambdaHint},
	{words: "-> =>", wrong: "$FUNC $PARAMS WORD $EXPR", right: "0", unfixed: true, hint: lambdaHint},
	{wrong: `\$PARAMS -> $EXPR`, right: "0", unfixed: true, hint: lambdaHint},
	{wrong: "|$PARAMS| $EXPR", right: "0", when: atValue, unfixed: true, hint: lambdaHint},
	{wrong: "lambda $PARAMS: $EXPR", right: "0", unfixed: true, hint: lambdaHint},
	{wrong: "($INPUTS) => $EXPR", right: "0", unfixed: true, hint: lambdaHint},
	{wrong: "$INPUT => $USE", right: "0", unfixed: true, hint: lambdaHint},

	// Values
	{find: conditional, advice: "use `cond`", message: ifMessage, hint: ifHint},
	{find: skipConditional, unfixed: true, message: ifMessage, hint: ifHint},
	{words: "recurse final", wrong: "WORD($X)", right: "WORD[$X]", hint: "`WORD` takes square brackets"},
	{find: dottedPath, advice: "write `::` for `.`", hint: "the parts of a path are joined by `::`"},
	{wrong: ".$NAME($X)", right: " |> $NAME($X)", when: touching, unfixed: true, hint: "Letlang has no methods; write `f(x, y)` or `x |> f(y)`"},
	{words: "|> ;", wrong: "|> $CALLEE WORD", right: "|> $CALLEE() WORD", hint: pipeHint},
	{find: labelledItems, when: afterValue, advice: "remove the names", hint: "arguments go by position, and have no names"},
	{wrong: ":$TOUCHING", right: "@$TOUCHING", when: expects(lexer.Atom), hint: "an atom starts with `@`"},
	{find: updatedTuple, unfixed: true, hint: "Letlang cannot spread or update a named tuple; write out each field, as in `{a: 2, b: p.b}`"},
	{find: foreignFields, advice: "write each as `name: value`", hint: fieldHint},
	{wrong: ", ...$EXPR]", right: " | $EXPR]", when: touching, hint: "the rest of a list follows `|`, as in `[first | rest]`"},
	{wrong: "...$TOUCHING", right: "$TOUCHING", unfixed: true, hint: "`...` spreads nothing; lists are joined by `++`, as in `xs ++ [1]`"},
	{words: "int float string", wrong: "as WORD", right: "", when: afterValue, unfixed: true,
		hint: "Letlang has no casts; `x is int` tests a value, and functions of `std` convert one"},
	{wrong: "is in", right: "in", hint: searchHint},
	{wrong: "is not in", right: "not in", hint: searchHint},
	{find: fractionAfter(lexer.Float), unfixed: true, hint: "Letlang has no ranges; `std::list::range(1, 4)` is `[1, 2, 3]`"},
	{find: fractionAfter(lexer.Name, lexer.RParen), unfixed: true,
		hint: "a tuple's items have no numbers; take it apart with a pattern, as in `(first, _) := pair`"},

	// Statements
	{words: ":= =", wrong: "$FIRST: $TYPE WORD $EXPR;", right: "$FIRST := $EXPR;", when: afterValue, advice: "remove the type",
		hint: "a name is bound with no type; to give it one, write `let (a: int) { a := 1; }`"},
	{words: "+ - * / % ++ <>", wrong: "WORD=", right: "WORD", when: touching, unfixed: true,
		hint: "values do not change; bind the name again, as in `x := x + 1`"},
	{words: "for while", wrong: "WORD $TEST { $X };", right: "0;", unfixed: true, hint: loopHint},
	{words: "for while", wrong: "WORD $TEST { $X }", right: "0;", unfixed: true, hint: loopHint},
	{wrong: "catch { $X } intercept $TYPE { $Y }", right: "catch { $X }", unfixed: true, hint: "each `intercept` goes before the `catch`"},
	{wrong: "else -> $EXPR, $EXPR2 -> $X}", right: "else -> $EXPR}", unfixed: true, hint: "`else` is the last branch of a `cond`"},

	// Operators, in which blanks count
	{find: symbol("===", "="), message: notOperator, hint: "equality is written `=`"},
	{find: symbol("==", "="), message: notOperator, hint: "equality is written `=`"},
	{find: symbol("==", ":="), message: notOperator, hint: "`:=` binds a name"},
	{find: symbol("!==", "!="), message: notOperator, hint: "inequality is written `!=`"},
	{find: symbol("&&", "and"), message: notOperator, hint: "logical and is written `and`"},
	{find: symbol("&&", "&"), message: notOperator, hint: "an intersection of types is written `&`"},
	{find: symbol("||", "or"), message: notOperator, hint: "logical or is written `or`"},
	{find: symbol("||", "|"), message: notOperator, hint: "a union of types is written `|`"},
	{find: symbol("=>", "->"), message: notOperator, hint: "an arrow is written `->`"},
	{find: symbol("=<", "<="), message: notOperator, hint: "this comparison is written `<=`"},
	{find: division, when: afterValue, message: notOperator, hint: "`/` divides, and `#` starts a comment"},
}

const (
	conflictMessage = "a merge conflict is not resolved"
	conflictHint    = "keep the lines that you want, and remove those of `<<<<<<<`, `=======` and `>>>>>>>`"
	ifMessage       = "`if` is only a name, and starts no expression"
	keywordMessage  = "expected a name, found the keyword $typed"
	keywordHint     = "$typed is a keyword, so it cannot be a name"
	searchHint      = "`is` takes a type; a list is searched by `in` and `not in`"
)

// doubtful holds the habits that could as well be slips, and so cost more.
var doubtful = []habit{
	{find: symbol("=>", ">="), message: notOperator, hint: "this comparison is written `>=`"},
	{find: splitSymbol, hint: "this is one symbol, with no space inside"},
	{find: symbol("!", "not"), when: isPrefix, hint: "logical negation is written `not`; `!` negates only a type"},
	{find: symbol("=", ":="), when: expects(lexer.Bind), hint: "`:=` binds a name, and `=` compares"},
	{words: "let const var val", wrong: "WORD $LOCAL $SIGN", right: "$LOCAL :=", hint: bindingHint},
	{words: "let const var val", wrong: "WORD $LOCAL: $TYPE $SIGN", right: "$LOCAL :=", hint: bindingHint},
	{words: "let var val", wrong: "WORD $NAME $SIGN", right: "const $NAME :=", hint: constHint},
	{words: "let var val", wrong: "WORD $NAME: $TYPE $SIGN", right: "const $NAME :=", hint: constHint},
	{wrong: "const $NAME: $TYPE $SIGN", right: "const $NAME :=", hint: "a constant is declared without a type"},
	{wrong: "return $EXPR", right: "$EXPR", hint: "Letlang has no `return`; a block yields its last expression"},
	{wrong: "pub const", right: "const", hint: "a constant is made public by `export name;`"},
	{wrong: "const pub $NAME :=", right: "const $NAME :=", hint: "a constant is made public by `export name;`"},
	{find: lateHeader(true), message: "the `module` header must be the first statement", advice: "move it to the top"},
	{find: lateHeader(false), message: "a file has only one `module` header"},
	{find: quotedHeader, hint: "a module is named by a path, with no quotes"},
	{wrong: "import $IMPORTED;", right: "import { $IMPORTED };", when: expects(lexer.LBrace), hint: "the names to import go in braces"},

	{words: foreignFuncs, wrong: "WORD", right: "func", hint: wordHint + "`func`"},
	{words: "case switch", wrong: "WORD", right: "match", hint: wordHint + "`match`"},
	{words: "if where", wrong: "WORD", right: "when", hint: wordHint + "`when`"},
	{wrong: "try", right: "do", hint: wordHint + "`do`"},
	{words: "except rescue", wrong: "WORD", right: "catch", hint: wordHint + "`catch`"},
	{wrong: "raise", right: "throw", hint: wordHint + "`throw`"},
	{words: "use require include", wrong: "WORD", right: "import", hint: wordHint + "`import`"},
	{wrong: "public", right: "pub", hint: wordHint + "`pub`"},
	{wrong: "package", right: "module", hint: wordHint + "`module`"},

	{wrong: ", }", right: ", else -> () }", when: expects(lexer.Else), advice: "add an `else` branch", hint: elseHint},
	{wrong: "-> $EXPR }", right: "-> $EXPR, else -> () }", when: afterValue, advice: "add an `else` branch", hint: elseHint},
	{words: "+ - * / % ** ++ <> = != < <= > and or", wrong: "WORD;", right: "WORD 0;", when: atValue, advice: "insert an expression"},
	{find: keywordAsName(0), when: isItem, message: keywordMessage, hint: keywordHint},
	{find: unnamedField, advice: "give the value a name", hint: fieldHint},

	{wrong: "($INPUTS) -> $EXPR", right: "0", when: afterValue, unfixed: true, hint: lambdaHint},
	{wrong: "$INPUT -> $USE", right: "0", unfixed: true, hint: lambdaHint},
	{wrong: "$NAME[$EXPR]", right: "$NAME", when: isIndex, unfixed: true,
		hint: "`[` does not index; take a list apart with a pattern, as in `[first | rest] := items`"},
}

// unlikely holds what is more often a slip of another kind.
var unlikely = []habit{
	{find: keywordAsName(0), message: keywordMessage, hint: keywordHint},
	{find: keywordAsName(1), message: keywordMessage, hint: keywordHint},
	{wrong: "|> $CALLEE", right: "|> $CALLEE()", hint: pipeHint},
	{words: "spawn perform", wrong: "WORD $CALLEE", right: "WORD $CALLEE()", hint: "`WORD` is followed by a call, with its parentheses"},
}
