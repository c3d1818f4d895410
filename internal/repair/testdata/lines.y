// A language whose last word cannot end its line.

%token NAME /[a-z]+/ "a name"
%skip       /\s+/
%layout NEWLINE

%%

file: (NAME NEWLINE)* "end"?
