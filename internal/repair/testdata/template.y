// A language in which nearly any text is correct, outside its tags.

%token TEXT /[^{]+|\{/  "some text"
%token "{%" %push tag
%token "{{{" %push tag
%state tag {
    %token NAME /[a-z]+/  "a name"
    %token "%}" %pop
    %token "}}}" %pop
    %token OPEN /<<([A-Z]+)\r?\n/ %push heredoc
    %skip /\s+/
}
%state heredoc {
    %token END  /\r?\n\1(?![^\r\n])/  %pop
    %token LINE /[^\r\n]+|\r?\n/
}

%%

file: (TEXT | "{%" value "%}" | "{{{" value "}}}")*

value: NAME | OPEN LINE* END
