// A language in which the halves of a CRLF are two tokens.

%token NAME /[a-z]+/  "a name"
%token TEXT /"[^"]*"/ "a string"
%token CR   /\r/
%token LF   /\n/

%%

file: (NAME CR NAME | TEXT LF)*
