// Go 1.26, written from its specification. Nodes and fields have the names that
// package go/ast gives them. README.md says what differs.

%package golang

// Lexical elements

%pattern DIGITS   /[0-9](_?[0-9])*/
%pattern HEX      /[0-9a-fA-F]/
%pattern HEXES    /{HEX}(_?{HEX})*/
%pattern EXPONENT /[eE][+-]?{DIGITS}/
%pattern INTEGER  /[1-9](_?[0-9])*|0(_?[0-7])*|0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX](_?{HEX})+/
%pattern DECIMAL  /({DIGITS}\.{DIGITS}?|\.{DIGITS}){EXPONENT}?|{DIGITS}{EXPONENT}/
%pattern HEXFLOAT /0[xX](_?{HEXES}(\.{HEXES}?)?|\.{HEXES})[pP][+-]?{DIGITS}/
%pattern ESCAPE   /\\([abfnrtv\\]|[0-3][0-7]{2}|x{HEX}{2}|u{HEX}{4}|U{HEX}{8})/

%token IDENT  /[\pL_][\pL_\p{Nd}]*/                              "a name"
%token INT    /{INTEGER}/                                        "an integer"
%token FLOAT  /{DECIMAL}|{HEXFLOAT}/                             "a number"
%token IMAG   /({DIGITS}|{INTEGER}|{DECIMAL}|{HEXFLOAT})i/       "an imaginary number"
%token CHAR   /'([^'\\\n]|\\'|{ESCAPE})'/                        "a rune"
%token STRING /"([^"\\\n]|\\"|{ESCAPE})*"|`[^`]*`/               "a string"

%skip         /[ \t\r\n]+/
%skip COMMENT /\/\/[^\r\n]*|\/\*(?s:.*?)\*\//

%insert ';' after IDENT INT FLOAT IMAG CHAR STRING "break" "continue" "fallthrough" "return" "++" "--" ')' ']' '}'

%left "||"
%left "&&"
%left "==" "!=" '<' "<=" '>' ">="
%left '+' '-' '|' '^'
%left '*' '/' '%' "<<" ">>" '&' "&^"
%precedence UNARY

// Where one token is too few to tell what a text is, both readings are followed.
%fork names            // in "func(a, b int)" a is a name, and in "func(a, b)" a type
%fork expressions      // "for k, v := range m", or "for i, j := 0, n; ..."
%fork channel_type     // "<-chan int" is a type, and "<-chan int(c)" receives
%fork part type_assertion  // "x.(type)" before a block makes a type switch
%fork primary type type_name term constraint evident  // see type_spec

// Habits from other languages.
%mistake "while $C {"                  "for $C {"                      "Go has no `while`: every loop is a `for`"
%mistake "for ($I; $C; $P) {"          "for $I; $C; $P {"              "the clauses of a `for` take no parentheses"
%mistake "for $X in $XS {"             "for _, $X := range $XS {"      "a loop over values is written with `range`"
%mistake "for $K, $V in $XS {"         "for $K, $V := range $XS {"     "a loop over values is written with `range`"
%mistake "let $X ="                    "$X :="                         "a variable is declared with `:=` or `var`"
%mistake "var $X :="                   "var $X ="                      "`var` takes `=`"
%mistake "const $X :="                 "const $X ="                    "`const` takes `=`"
%mistake "var $X: $T ="                "var $X $T ="                   "a type follows its name with no colon"
%mistake ") -> $T {"                   ") $T {"                        "a result's type follows the parameters with no arrow"
%mistake "struct $T {"                 "type $T struct {"              "a struct is declared with `type`"
%mistake "interface $T {"              "type $T interface {"           "an interface is declared with `type`"
%mistake "++$X"                        "$X++"                          "`++` follows its operand"
%mistake "--$X"                        "$X--"                          "`--` follows its operand"

// Everyday code, from which repair learns what is likely where a file is too short to tell.
%example `
package shelf

import (
	"fmt"
	"strings"
)

const limit = 10

var prices = map[string]int{
	"tea": 3,
	"jam": 5,
}

type Shelf struct {
	name  string
	items []*Item
}

func New(name string, size int) *Shelf {
	return &Shelf{name: name, items: make([]*Item, 0, size)}
}

func (s *Shelf) Add(item *Item) error {
	if len(s.items) >= limit && !item.small {
		return fmt.Errorf(
			"%s has no room for %s",
			s.name,
			item.name,
		)
	}
	s.items = append(s.items, item)
	return nil
}

func total(lines []string) (int, error) {
	sum := 0
	for i, line := range lines {
		words := strings.Split(line, ",")
		n, err := count(words[0], i+1)
		if err != nil {
			return 0, err
		} else if n == 0 {
			continue
		}
		switch words[1] {
		case "tea", "jam":
			sum += n * prices[words[1]]
		default:
			fmt.Println("unknown", line)
		}
	}
	for i := 0; i < limit; i++ {
		sum = sum - discount(i)
	}
	return sum, nil
}
`

%type name        "a name"
%type type        "a type"
%type expression  "an expression"
%type statement   "a statement"
%type declaration "a declaration"

%%

source_file: "package" name[name] ';' (imports[decls] ';')* (top_level[decls] ';')*  -> File

// One or more, and perhaps a comma after the last.
commas(X): list(X, ',') ','[_]?

// The semicolon may be left out before a closing bracket.
lines(X): (X ';'[_])* X?

name: IDENT[name]  -> Ident

names: list(name, ',')

// Declarations

top_level: declaration | function

imports: "import"[tok] specs(import_spec)  -> GenDecl

declaration:
    "const"[tok] specs(const_spec)  -> GenDecl
  | "var"[tok] specs(var_spec)      -> GenDecl
  | "type"[tok] specs(type_spec)    -> GenDecl

specs(S): S[specs] | '(' lines(S)[specs] ')'

import_spec: (name | dot)[name]? string[path]  -> ImportSpec

dot: '.'[name]  -> Ident

const_spec: names[names] type[type]? values?  -> ValueSpec

var_spec: names[names] (type[type] values? | values)  -> ValueSpec

values: '=' list(expression, ',')[values]

// "type T[P *C] E" is an array, whose length is P*C. But "type T[P *struct{}] E" has
// a type parameter, since what follows P is evidently a type.
type_spec:
    name[name] '='[assign]? type[type]                                %dprec 1  -> TypeSpec
  | name[name] type_parameters[type_params] '='[assign]? type[type]             -> TypeSpec
  | name[name] evident_parameters[type_params] type[type]             %dprec 2  -> TypeSpec

type_parameters: '[' commas(type_parameter)[list] ']'  -> FieldList

type_parameter: names[names] constraint[type]  -> Field

evident_parameters: '[' evident_parameter[list] ']'  -> FieldList

evident_parameter: name[names] evident[type]  -> Field

evident:
    evident_term
  | evident[x] '|'[op] term[y]                       -> BinaryExpr
  | constraint[x] '|'[op] evident_term[y]  %dprec 1  -> BinaryExpr

evident_term:
    type_literal
  | '~'[op] type[x]          -> UnaryExpr
  | '*' evident_term[x]      -> StarExpr
  | '(' evident_term[x] ')'  -> ParenExpr

function: function_head[type] block[body]?  -> FuncDecl

// In go/ast this type starts at "func", so it holds the receiver and the name.
function_head: "func" (parameters[recv] name[name] | name[name] type_parameters[type_params]?) signature  -> FuncType

// Types. Each takes all that it can, so the guards bar what would go on with it.

type:
    type_name !'['
  | instance
  | type_literal
  | receiving_type
  | '*' type[x]      -> StarExpr
  | '(' type[x] ')'  -> ParenExpr

type_name:
    name !'.'
  | name[x] '.' name[sel]  -> SelectorExpr

instance:
    type_name[x] '[' type[index] ','? ']'                          -> IndexExpr
  | type_name[x] '[' type[indices] ',' commas(type)[indices] ']'   -> IndexListExpr

type_literal: literal_type | function_type | interface_type | channel_type

literal_type:
    '[' (expression | ellipsis)[len]? ']' type[elt]  -> ArrayType
  | "map" '[' type[key] ']' type[value]              -> MapType
  | "struct" fields(field)[fields]                   -> StructType

ellipsis: "..."  -> Ellipsis

fields(F): '{' lines(F)[list] '}'  -> FieldList

field: (names[names] type[type] | embedded[type]) string[tag]?  -> Field

embedded:
    type_name
  | instance
  | '*' (type_name | instance)[x]  -> StarExpr

function_type: "func" signature  -> FuncType

signature: parameters[params] (result[results] | !('(' | '[' | '*' | "<-"))

result: parameters | single_result

single_result: !'(' result_type[list]  -> FieldList

result_type: type[type]  -> Field

parameters: '(' (commas(named_parameter) | commas(unnamed_parameter))[list]? ')'  -> FieldList

named_parameter: names[names] (type | variadic)[type]  -> Field

unnamed_parameter: (type | variadic)[type]  -> Field

variadic: "..." type[elt]  -> Ellipsis

interface_type: "interface" fields(interface_element)[methods]  -> InterfaceType

interface_element: (name[names] method_type[type] | constraint[type])  -> Field

method_type: signature  -> FuncType

constraint:
    term
  | constraint[x] '|'[op] term[y]  -> BinaryExpr

term:
    type
  | '~'[op] type[x]  -> UnaryExpr

channel_type: "chan" ("<-"[arrow] | !"<-") type[value]  -> ChanType

receiving_type: "<-"[arrow] "chan" type[value]  -> ChanType

// Expressions. A type is one too, since only a type checker can tell "T(x)" from "f(x)".

expression: operation(expression, primary)

primary:
    operand
  | name
  | selection(primary)
  | call(primary)
  | part(primary)
  | (name | selection(primary) | literal_type)[type] elements  -> CompositeLit

// Between a keyword and its block, a brace after a name starts the block.
condition: operation(condition, plain_primary)

plain_primary:
    operand
  | name
  | selection(plain_primary)
  | call(plain_primary)
  | part(plain_primary)
  | literal_type[type] elements  -> CompositeLit

operation(E, P):
    P
  | receiving_type                                           %dprec 1
  | ('+' | '-' | '!' | '^' | '&' | '~' | "<-")[op] E[x]      %prec UNARY  -> UnaryExpr
  | '*' E[x]                                                 %prec UNARY  -> StarExpr
  | E[x] "||"[op] E[y]                                                    -> BinaryExpr
  | E[x] "&&"[op] E[y]                                                    -> BinaryExpr
  | E[x] ("==" | "!=" | '<' | "<=" | '>' | ">=")[op] E[y]                 -> BinaryExpr
  | E[x] ('+' | '-' | '|' | '^')[op] E[y]                                 -> BinaryExpr
  | E[x] ('*' | '/' | '%' | "<<" | ">>" | '&' | "&^")[op] E[y]            -> BinaryExpr

operand:
    (INT | FLOAT | IMAG | CHAR | STRING)[value]  -> BasicLit
  | function_type[type] block[body]              -> FuncLit
  | '(' expression[x] ')'                        -> ParenExpr
  | type_literal !'{'

string: STRING[value]  -> BasicLit

selection(P):
    P[x] '.' name[sel]                                                  -> SelectorExpr
  | P[x] '[' expression[index] ','? ']'                                 -> IndexExpr
  | P[x] '[' expression[indices] ',' commas(expression)[indices] ']'    -> IndexListExpr

call(P): P[fun] '(' (list(expression, ',')[args] "..."[ellipsis]? ','?)? ')'  -> CallExpr

part(P):
    P[x] '[' expression[low]? ':' (expression[high] (':' expression[max])?)? ']'  -> SliceExpr
  | P[x] '.' '(' (type[type] | "type") ')'                                        -> TypeAssertExpr

elements: '{' commas(element)[elts]? '}'

element:
    value
  | value[key] ':' value[value]  -> KeyValueExpr

value:
    expression
  | elements  -> CompositeLit

// Statements

block: '{' statements[list] '}'  -> BlockStmt

statements: (labeled(statement) ';'[_] | labeled(empty))* (labeled(statement) !("case" | "default") | last_label)?

labeled(S):
    S
  | name[label] ':' labeled(S)[stmt]  -> LabeledStmt

empty: ';'  -> EmptyStmt

last_label: name[label] ':' (last_label | nothing)[stmt]  -> LabeledStmt

nothing: !("case" | "default")  -> EmptyStmt

statement:
    simple(expression)
  | block
  | if
  | declaration[decl]                                                     -> DeclStmt
  | "go" call(primary)[call]                                              -> GoStmt
  | "defer" call(primary)[call]                                           -> DeferStmt
  | "return" list(expression, ',')[results]?                              -> ReturnStmt
  | ("break" | "continue" | "goto")[tok] name[label]?                     -> BranchStmt
  | "fallthrough"[tok]                                                    -> BranchStmt
  | "switch" init? condition[tag]? clauses(case_clause)[body]             -> SwitchStmt
  | "switch" init? type_guard[assign] clauses(case_clause)[body]  %dprec 1  -> TypeSwitchStmt
  | "select" clauses(comm_clause)[body]                                   -> SelectStmt
  | "for" condition[cond]? block[body]                                    -> ForStmt
  | "for" init condition[cond]? ';' simple(condition)[post]? block[body]  -> ForStmt
  | "for" iteration? "range" condition[x] block[body]                     -> RangeStmt

simple(E):
    E[x]                                                -> ExprStmt
  | E[chan] "<-" E[value]                               -> SendStmt
  | E[x] ("++" | "--")[tok]                             -> IncDecStmt
  | expressions(E)[lhs] assign[tok] expressions(E)[rhs]  -> AssignStmt

expressions(E): list(E, ',')

assign: '=' | ":=" | "+=" | "-=" | "|=" | "^=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "&^="

init: simple(condition)[init]? ';'

if: "if" init? condition[cond] block[body] ("else" (if | block)[else])?  -> IfStmt

iteration: condition[key] (',' condition[value])? ('=' | ":=")[tok]

type_guard:
    type_assertion[x]                                           -> ExprStmt
  | expressions(condition)[lhs] assign[tok] type_assertion[rhs]  -> AssignStmt

type_assertion: plain_primary[x] '.' '(' "type" ')'  -> TypeAssertExpr

clauses(C): '{' C*[list] '}'  -> BlockStmt

case_clause: ("case" list(expression, ',')[list] | "default") ':' statements[body]  -> CaseClause

comm_clause: ("case" simple(expression)[comm] | "default") ':' statements[body]  -> CommClause
