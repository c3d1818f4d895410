package javascript

import (
	"testing"

	"github.com/letlang-go/letc/internal/testkit/lextest"
)

// FuzzScan holds the generated scanner to the plain lexer.
func FuzzScan(f *testing.F) {
	lextest.Fuzz(f, &yyLexerSpec, yyScan,
		"\uFEFF#!node\r\nx = /[/é]/g; (a) / b / c\n/d/.e // f\u2028\n--> g",
		"`a${{b: `${c}`}}$`; \\u{61}\u00a0instanceof 1_0n?.5:'\\\r\n' /* h */ }",
	)
}
