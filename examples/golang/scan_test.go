package golang

import (
	"testing"

	"github.com/letlang-go/letc/internal/testkit/lextest"
)

// FuzzScan holds the generated scanner to the plain lexer.
func FuzzScan(f *testing.F) {
	lextest.Fuzz(f, &yyLexerSpec, yyScan,
		"\uFEFFpackage p // é\r\ntype 名 interface{}\nfunc f() { fallthrough /*\n*/ i++ }",
		"var x = []any{0x_1p-2i, '\\u00e9', `a\n`, \"\\xff\", a &^= 1., 1..x}\n",
	)
}
