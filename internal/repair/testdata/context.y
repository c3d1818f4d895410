// A language that reads one text in several ways, and whose rules want some tokens where its lexer has none.

%token KEY  /[a-z]+(?= *:)/  "a key"
%token NAME /[a-z]+/         "a name"
%skip       /\s+/
%token '<'  %push tag
%state tag {
    %token TAG /[a-z]+/
    %token '>' %pop
}

%%

file: item*

item: '(' KEY ':' NAME ')' | '<' TAG '=' '>'
