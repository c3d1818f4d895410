// JavaScript, written from the ECMAScript specification, with its annex for web
// browsers. One start takes scripts and modules alike. Nodes and fields have the
// names that ESTree gives them. README.md says what it takes beyond the standard.

%package javascript

%pattern HEX      /[0-9a-fA-F]/
%pattern UNICODE  /\\u({HEX}{4}|\{0*({HEX}{1,5}|10{HEX}{4})\})/
%pattern WORD     /([$_\p{ID_Start}]|{UNICODE})([$\x{200C}\x{200D}\p{ID_Continue}]|{UNICODE})*/
%pattern ESCAPE   /\\(\r\n|[^xu]|x{HEX}{2})|{UNICODE}/
%pattern DIGITS   /[0-9](_?[0-9])*/
%pattern WHOLE    /0|[1-9](_?[0-9])*/
%pattern DECIMAL  /(({WHOLE}|0[0-9]*[89][0-9]*)(\.{DIGITS}?)?|\.{DIGITS})([eE][+-]?{DIGITS})?/
%pattern RADIX    /0[bB][01](_?[01])*|0[oO][0-7](_?[0-7])*|0[xX]{HEX}(_?{HEX})*/
%pattern INLINE   /[^\r\n\x{2028}\x{2029}]/
%pattern CLASS    /\[([^\]\\\r\n\x{2028}\x{2029}]|\\{INLINE})*\]/
%pattern ATOM     /[^*\/[\\\r\n\x{2028}\x{2029}]|\\{INLINE}|{CLASS}/

%token NAME    /{WORD}/                                                "a name"
%token PRIVATE /#{WORD}/                                               "a private name"
%token NUMBER  /{DECIMAL}|{RADIX}|0[0-7]+|({WHOLE}|{RADIX})n/          "a number"
%token STRING  /"([^"\\\r\n]|{ESCAPE})*"|'([^'\\\r\n]|{ESCAPE})*'/     "a string"
%token REGEX   /\/{ATOM}({ATOM}|\*)*\/[a-z]*/                          "a regular expression"
%token QUERY   /\?\.(?![0-9])/ "?."  // but "a?.5:1" is a conditional

%skip         /[\t\n\v\f\r\x{2028}\x{2029}\x{FEFF}\p{Zs}]+/
%skip COMMENT /\/\/{INLINE}*|\/\*(?s:.*?)\*\//
%skip COMMENT /^#!{INLINE}*/
%skip COMMENT /(<!--|(^|[\r\n])\s*-->){INLINE}*/

// Braces are counted, so that the one that closes "${" leads back to the template.
%token '{' %push main
%token '}' %pop
%token '`' %push template

%state template {
    %token TEXT /([^`\\$]|\\(?s:.))+|\$/ "the text of a template"
    %token "${" %push main
    %token '`' %pop
}

// A slash starts a regular expression where one can stand, and divides elsewhere.
%contextual REGEX

// Automatic semicolon insertion.
%insert END "a line end" before '}'

// These words are keywords in some places, and names in the rest.
%soft NAME "as" "async" "await" "from" "get" "let" "meta" "of" "set" "static" "target" "using" "yield"

// "(a, b)" may be an expression or parameters, and "[a, b]" a literal or a pattern.
// Only what follows tells, so the parser tries both where the readings part.
%fork primary member call array_pattern object_pattern defaulted

// Likewise, "for (var a = 0 in" may go on as either kind of loop.
%fork old_binding

%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!=" "===" "!=="
%left '<' '>' "<=" ">=" "instanceof" "in"
%left "<<" ">>" ">>>"
%left '+' '-'
%left '*' '/' '%'
%precedence "**"

%type module_item "a statement"
%type item        "a statement"
%type statement   "a statement"
%type expression  "an expression"
%type assignment  "an expression"
%type logical     "an expression"
%type binary      "an expression"
%type unary       "an expression"
%type member      "an expression"
%type target      "something to assign to"
%type binding     "a name or a pattern"
%type name        "a name"
%type key         "a property's name"

// Habits from other languages
%mistake "if $Test {"                 "if ($Test) {"                  "a condition goes in parentheses"
%mistake "while $Test {"              "while ($Test) {"               "a condition goes in parentheses"
%mistake "elif ($Test)"               "else if ($Test)"               "JavaScript writes `else if`"
%mistake "elseif ($Test)"             "else if ($Test)"               "JavaScript writes `else if`"
%mistake "for $Item in $Items {"      "for (const $Item of $Items) {" "a loop over values is written `for (const x of xs)`"
%mistake "for ($Item : $Items)"       "for ($Item of $Items)"         "a loop over values is written with `of`"
%mistake "def $Name($Params) {"       "function $Name($Params) {"     "a function starts with `function`"
%mistake "func $Name($Params) {"      "function $Name($Params) {"     "a function starts with `function`"
%mistake "int $Name ="                "let $Name ="                   "a variable has no type, and starts with `let` or `const`"
%mistake "from $Module import $Names" "import {$Names} from $Module"  "the names come before the module"
%mistake "except"                     "catch"                         "JavaScript writes `catch`"
%mistake "and"                        "&&"                            "JavaScript writes `&&`"
%mistake "or"                         "||"                            "JavaScript writes `||`"
%mistake "not $Test"                  "!$Test"                        "JavaScript writes `!`"
%mistake "->"                         "=>"                            "an arrow function is written with `=>`"
%mistake "{$Key = $Value}"            "{$Key: $Value}"                "a property's value follows a colon"

// Everyday code, from which repair learns what is likely where a file is too short to tell.
%example `
import { readFile } from 'fs';

const sizes = [1, 2, 4, 8];
const prices = { tea: 3, jam: 5, note: 'none' };
const options = {
  path: join(root, 'data'),
  depth: 2,
};

class Shelf {
  constructor(name, items) {
    this.name = name;
    this.items = items || [];
  }
}

function total(rows, key) {
  let sum = 0;
  for (let i = 0; i < rows.length; i++) {
    if (rows[i][key] === 0) {
      continue;
    } else if (rows[i][key] > 10 && i % 2 === 1) {
      sum += rows[i][key] * 2;
    } else {
      sum = sum + 1;
    }
  }
  return sum > 0 ? sum : null;
}

const names = users.filter((user) => user.active).map((user) => user.name);
button.addEventListener('click', function (event) {
  event.preventDefault();
  console.log('total: ' + total(rows, 'tea'), names);
});
setTimeout(() => { count = 0; stop(); draw(width / 2, top - height / size); }, 100);
show(new Shelf('top', []), Math.round(sum / count), (a + b) * rate, a * b - c);
`

%%

program: module_item*[body]  -> Program

// One or more, and perhaps a comma after the last.
commas(X): list(X, ',') ','[_]?

// Statements

item: statement | declaration

declaration:
    function_declaration
  | "class" identifier[id] class_tail  -> ClassDeclaration
  | lexical_variables end              -> VariableDeclaration

statement:
    block
  | variables end                                                       -> VariableDeclaration
  | ';'                                                                 -> EmptyStatement
  | !('{' | "function" | "class" | "async") expression[expression] end  -> ExpressionStatement
  | async_start[expression] end                                         -> ExpressionStatement
  | "if" '(' expression[test] ')' clause[consequent] ("else" clause[alternate] | !"else")        -> IfStatement
  | "do" statement[body] "while" '(' expression[test] ')' (';' | !';')  -> DoWhileStatement
  | "while" '(' expression[test] ')' statement[body]                    -> WhileStatement
  | "for" '(' for_init[init]? ';' expression[test]? ';' expression[update]? ')' statement[body]  -> ForStatement
  | "for" '(' (for_left | old_variable)[left] "in" expression[right] ')' statement[body]         -> ForInStatement
  | "for" "await"[await]? '(' for_left[left] "of" assignment[right] ')' statement[body]          -> ForOfStatement
  | "continue" (%sameline identifier[label])? end                       -> ContinueStatement
  | "break" (%sameline identifier[label])? end                          -> BreakStatement
  | "return" (%sameline expression[argument])? end                      -> ReturnStatement
  | "throw" %sameline expression[argument] end                          -> ThrowStatement
  | "with" '(' expression[object] ')' statement[body]                   -> WithStatement
  | "switch" '(' expression[discriminant] ')' '{' case*[cases] (default case*)[cases]? '}'       -> SwitchStatement
  | "try" block[block] (catch[handler] finally? | finally)              -> TryStatement
  | identifier[label] ':' clause[body]                                  -> LabeledStatement
  | "debugger" end                                                      -> DebuggerStatement

end: ';' | END

block: '{' item*[body] '}'  -> BlockStatement

// Browsers take a function after "if", "else" or a label.
clause: statement | function_declaration

// What "async" may start as a statement, since "async function" starts a declaration.
async_start:
    async_arrow
  | async_arrow[expressions] (',' assignment[expressions])+  -> SequenceExpression

case:    "case" expression[test] ':' item*[consequent]  -> SwitchCase
default: "default" ':' item*[consequent]                -> SwitchCase
catch:   "catch" ('(' binding[param] ')')? block[body]  -> CatchClause
finally: "finally" block[finalizer]

for_init:
    expression
  | (variables | lexical_variables)  -> VariableDeclaration

for_left:
    target
  | assignment_pattern
  | ("var" | "let" | "const" | using)[kind] for_binding[declarations]  -> VariableDeclaration

for_binding: binding[id]  -> VariableDeclarator

// Browsers take "for (var a = 0 in b)".
old_variable: "var"[kind] old_binding[declarations]  -> VariableDeclaration
old_binding:  identifier[id] '=' unary[init]         -> VariableDeclarator

// Variables

variables: "var"[kind] list(declarator, ',')[declarations]

lexical_variables:
    "let"[kind] list(declarator, ',')[declarations]
  | "const"[kind] list(initialized(identifier | binding_pattern), ',')[declarations]
  | using[kind] list(initialized(identifier), ',')[declarations]

using: ("await" %sameline)? "using" %sameline

declarator:
    identifier[id]  -> VariableDeclarator
  | initialized(identifier | binding_pattern)

initialized(Id): Id[id] '=' assignment[init]  -> VariableDeclarator

// Patterns. A binding declares names, and a target is assigned to.

binding: identifier | binding_pattern

binding_pattern:
    array_pattern(identifier | binding_pattern)
  | object_pattern(identifier | binding_pattern, identifier)

target: identifier | reference

reference:
    access(member | super)
  | access(call)
  | '(' target[expression] ')'  -> ParenthesizedExpression

assignment_pattern:
    array_pattern(identifier | reference | assignment_pattern)
  | object_pattern(identifier | reference | assignment_pattern, target)

array_pattern(Part):
    '[' (defaulted(Part)[elements]? ',')* (defaulted(Part) | rest(Part))[elements]? ']'  -> ArrayPattern

object_pattern(Part, Rest):
    '{' (property_pattern(Part)[properties] ',')* (property_pattern(Part) | rest(Rest))[properties]? '}'  -> ObjectPattern

property_pattern(Part):
    key ':' defaulted(Part)[value]  -> Property
  | defaulted(identifier)[value]    -> Property

defaulted(Part):
    Part
  | Part[left] '=' assignment[right]  -> AssignmentPattern

rest(Part): "..." Part[argument]  -> RestElement

// Functions and classes

function_declaration: function identifier[id] parameters block[body]  -> FunctionDeclaration

function: ("async"[async] %sameline)? "function" '*'[generator]?

parameters: '(' (parameter[params] ',')* (parameter | rest(binding))[params]? ')'

parameter: defaulted(identifier | binding_pattern)

arrow:       (identifier[params] | parameters) arrow_body  -> ArrowFunctionExpression
async_arrow: "async"[async] %sameline (identifier[params] | parameters) arrow_body  -> ArrowFunctionExpression
arrow_body:  %sameline "=>" (block | !'{' assignment)[body]

method:
    ("async"[async] %sameline)? '*'[generator]? key method_value[value]
  | "get"[kind] key getter[value]
  | "set"[kind] key setter[value]

method_value: parameters block[body]                      -> FunctionExpression
getter:       '(' ')' block[body]                         -> FunctionExpression
setter:       '(' parameter[params] ','? ')' block[body]  -> FunctionExpression

key: (name | key_literal | private)[key] | '[' assignment[key] ']'

key_literal: (STRING | NUMBER)  -> Literal

class_tail: ("extends" left_hand_side[superClass])? class_body[body]

class_body: '{' (class_element[body] | ';')* '}'  -> ClassBody

class_element:
    "static"[static]? method                            -> MethodDefinition
  | "static"[static]? key ('=' assignment[value])? end  -> PropertyDefinition
  | "static" '{' item*[body] '}'                        -> StaticBlock

// Expressions, from the loosest to the tightest

expression:
    assignment
  | assignment[expressions] (',' assignment[expressions])+  -> SequenceExpression

assignment:
    logical
  | coalesce
  | arrow
  | async_arrow
  | (logical | coalesce)[test] '?' assignment[consequent] ':' assignment[alternate]      -> ConditionalExpression
  | (identifier | reference | assignment_pattern)[left] '='[operator] assignment[right]  -> AssignmentExpression
  | target[left] compound[operator] assignment[right]         -> AssignmentExpression
  | "yield" (%sameline '*'[delegate]? assignment[argument])?  -> YieldExpression

compound:
    "+=" | "-=" | "*=" | "/=" | "%=" | "**=" | "<<=" | ">>=" | ">>>="
  | "&=" | "|=" | "^=" | "&&=" | "||=" | "??="

// "??" does not mix with "&&" or "||".
coalesce: (coalesce | binary)[left] "??"[operator] binary[right]  -> LogicalExpression

logical:
    binary
  | logical[left] ("||" | "&&")[operator] logical[right]  -> LogicalExpression

binary:
    unary
  | binary[left] ( '|' | '^' | '&' | "==" | "!=" | "===" | "!=="
                 | '<' | '>' | "<=" | ">=" | "instanceof" | "in"
                 | "<<" | ">>" | ">>>" | '+' | '-' | '*' | '/' | '%' )[operator] binary[right]  -> BinaryExpression
  | (left_hand_side | update)[left] "**"[operator] binary[right]  -> BinaryExpression
  | private[left] "in"[operator] binary[right]                    -> BinaryExpression

unary:
    left_hand_side
  | update
  | ("delete" | "void" | "typeof" | '+' | '-' | '~' | '!')[operator] unary[argument]  -> UnaryExpression
  | "await" unary[argument]  -> AwaitExpression

update:
    target[argument] %sameline ("++" | "--")[operator]  -> UpdateExpression
  | ("++" | "--")[operator] target[argument]            -> UpdateExpression

left_hand_side:
    member
  | call
  | new
  | chain[expression]  -> ChainExpression

new: "new" (member | new)[callee]  -> NewExpression

// An optional chain, from its first "?." on.
chain:
    (member | call | chain)[object] "?."[optional] ((name | private)[property] | '[' expression[property] ']')  -> MemberExpression
  | (member | call | chain)[callee] "?."[optional] arguments  -> CallExpression
  | chain[callee] arguments                                   -> CallExpression
  | access(chain)

call:
    (member | call | super)[callee] arguments                            -> CallExpression
  | "import" '(' assignment[source] (',' assignment[options])? ','? ')'  -> ImportExpression
  | call[tag] template[quasi]                                            -> TaggedTemplateExpression
  | access(call)

// What "new" may be applied to, so it has no call in it.
member:
    primary
  | access(member | super)
  | member[tag] template[quasi]                      -> TaggedTemplateExpression
  | "new" member[callee] arguments                   -> NewExpression
  | word("new")[meta] '.' word("target")[property]   -> MetaProperty
  | word("import")[meta] '.' word("meta")[property]  -> MetaProperty

access(Object): Object[object] ('.' (name | private)[property] | '[' expression[property] ']')  -> MemberExpression

arguments: '(' commas(element)[arguments]? ')'

element: assignment | spread

spread: "..." assignment[argument]  -> SpreadElement

primary:
    identifier
  | template
  | "this"                                                 -> ThisExpression
  | (NUMBER | STRING | REGEX | "null" | "true" | "false")  -> Literal
  | '(' expression[expression] ')'                         -> ParenthesizedExpression
  | '[' (element[elements]? ',')* element[elements]? ']'   -> ArrayExpression
  | '{' commas(property)[properties]? '}'                  -> ObjectExpression
  | function identifier[id]? parameters block[body]        -> FunctionExpression
  | "class" identifier[id]? class_tail                     -> ClassExpression

property:
    key ':' assignment[value]  -> Property
  | identifier[value]          -> Property
  | method                     -> Property
  | spread

template: '`' quasi[quasis] ("${" expression[expressions] '}' quasi[quasis])* '`'  -> TemplateLiteral

quasi: TEXT*  -> TemplateElement

// Names

identifier: NAME     -> Identifier
private:    PRIVATE  -> PrivateIdentifier
super:      "super"  -> Super
word(W):    W        -> Identifier

// A property's name may be a reserved word.
name: (NAME | reserved)  -> Identifier

reserved:
    "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete"
  | "do" | "else" | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if"
  | "import" | "in" | "instanceof" | "new" | "null" | "return" | "super" | "switch" | "this"
  | "throw" | "true" | "try" | "typeof" | "var" | "void" | "while" | "with"

// Modules

module_item:
    item
  | "import" (imports[specifiers] "from")? source end                  -> ImportDeclaration
  | "export" '*' ("as" export_name[exported])? "from" source end       -> ExportAllDeclaration
  | "export" '{' commas(export)[specifiers]? '}' ("from" source)? end  -> ExportNamedDeclaration
  | "export" exported[declaration]                                     -> ExportNamedDeclaration
  | "export" "default" default_declaration[declaration]                -> ExportDefaultDeclaration
  | "export" "default" (!("function" | "class" | "async") assignment | async_arrow)[declaration] end  -> ExportDefaultDeclaration

imports:
    default_import
  | (default_import ','[_])? (namespace_import | '{'[_] commas(import)? '}'[_])

default_import:   identifier[local]                                 -> ImportDefaultSpecifier
namespace_import: '*' "as" identifier[local]                        -> ImportNamespaceSpecifier
import:           (export_name[imported] "as")? identifier[local]   -> ImportSpecifier
export:           export_name[local] ("as" export_name[exported])?  -> ExportSpecifier

exported:
    declaration
  | variables end  -> VariableDeclaration

default_declaration:
    function identifier[id]? parameters block[body]  -> FunctionDeclaration
  | "class" identifier[id]? class_tail               -> ClassDeclaration

source: string[source] ("with" '{' commas(attribute)[attributes]? '}')?

attribute: (name | string)[key] ':' string[value]  -> ImportAttribute

export_name: name | string

string: STRING  -> Literal
