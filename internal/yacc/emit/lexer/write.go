package lexer

import (
	"bytes"
	"fmt"
	"go/format"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/yacc/emit/literal"
)

// Write returns Go declarations that need only package yyrt, imported as the
// prefix and "rt". With the prefix yy, they are yyLexerSpec, which holds spec, and unless
// spec has no rules,
//
//	func yyScan(r *yyrt.Reader, out *yyrt.Stream) bool
//
// That is a [lex.ReadFunc] which may give up on any text. If it reaches the
// End, it has appended just what [lex.Lexer.Read] does.
func Write(spec lex.Spec, prefix string) ([]byte, error) {
	var out bytes.Buffer
	if len(spec.Rules) == 0 {
		writeSpec(&out, spec, prefix)
		return format.Source(out.Bytes())
	}
	l, err := lex.Compile(spec)
	if err != nil {
		return nil, err
	}
	writeSpec(&out, l.Spec(), prefix)
	if err := writeScanner(&out, l, prefix); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}

func writeSpec(out *bytes.Buffer, spec lex.Spec, prefix string) {
	fmt.Fprintf(out, "// %sLexerSpec describes the lexer, for the texts that %[1]sScan gives up on.\n", prefix)
	fmt.Fprintf(out, "var %sLexerSpec = %s\n", prefix, literal.Of(literal.Writer{Runtime: prefix + "rt"}, &spec))
}
