// A language whose long strings are fenced by signs that its code has too.

%token NAME   /[a-z_]\w*/        "a name"
%token STRING /\[\[(?s:.*?)\]\]/ "a string"
%skip         /\s+/
%skip COMMENT /--\[\[(?s:.*?)\]\]/

%%

block: (NAME '=' expr ';')*

expr: NAME | STRING | NAME '[' expr ']' | NAME STRING | STRING NAME
