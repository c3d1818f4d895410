%{
package toy

import "github.com/letlang-go/letc/source"
%}

%union {
	text string
	span source.Span
}

%token <text> NAME NUMBER STRING
%token LET IF ELSE WHILE LE
%type <text> stmts stmt block expr args list

%nonassoc '<' LE
%left '+' '-'
%left '*'
%right UNARY

%%

program:
	stmts                          { finish(yylex, $1) }

stmts:
	/* empty */                    { $$ = "" }
|	stmts stmt                     { $$ = $1 + $2 }

stmt:
	LET NAME '=' expr ';'          { $$ = node("let", $2, $4) }
|	expr ';'
|	IF '(' expr ')' block          { $$ = node("if", $3, $5) }
|	IF '(' expr ')' block ELSE block { $$ = node("if", $3, $5, $7) }
|	WHILE '(' expr ')' block       { $$ = node("while", $3, $5) }
|	error ';'                      { $$ = "(error)" }

block:
	'{' stmts '}'                  { $$ = node("block", $2) }

expr:
	NAME
|	NUMBER                         { checkNumber(yylex, $1, $<span>1) }
|	STRING                         { checkString(yylex, $1) }
|	'(' expr ')'                   { $$ = $2 }
|	'[' args ']'                   { $$ = node("list", $2) }
|	NAME '(' args ')'              { $$ = node($1, $3) }
|	'-' expr %prec UNARY           { $$ = node("-", $2) }
|	expr '<' expr                  { $$ = node("<", $1, $3) }
|	expr LE expr                   { $$ = node("<=", $1, $3) }
|	expr '+' expr                  { $$ = node("+", $1, $3) }
|	expr '-' expr                  { $$ = node("-", $1, $3) }
|	expr '*' expr                  { $$ = node("*", $1, $3) }

args:
	/* empty */                    { $$ = "" }
|	list

list:
	expr
|	list ',' expr                  { $$ = $1 + " " + $3 }
