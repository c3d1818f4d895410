package lexer

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
)

// Write returns Go declarations that need only package yyrt, imported as the
// prefix and "rt". With the prefix yy, they are yyLexerSpec, which holds spec, and unless
// spec has no rules,
//
//	func yyScan(text string, out *yyrt.Stream) bool
//
// If that returns true, it has done just what [lex.Lexer.Scan] does. It may
// return false on any text, and then leaves out in any state.
func Write(spec lex.Spec, prefix string) ([]byte, error) {
	var out bytes.Buffer
	writeSpec(&out, spec, prefix)
	if len(spec.Rules) > 0 {
		l, err := lex.Compile(spec)
		if err != nil {
			return nil, err
		}
		if err := writeScanner(&out, l, prefix); err != nil {
			return nil, err
		}
	}
	return format.Source(out.Bytes())
}

func writeSpec(out *bytes.Buffer, spec lex.Spec, prefix string) {
	fmt.Fprintf(out, "// %sLexerSpec describes the lexer, for the texts that %[1]sScan gives up on.\n", prefix)
	fmt.Fprintf(out, "var %sLexerSpec = %[1]srt.LexerSpec{\nRules: []%[1]srt.LexerRule{\n", prefix)
	for _, r := range spec.Rules {
		fmt.Fprintf(out, "{%s},\n", strings.TrimSuffix(field("State", r.State)+field("Kind", r.Kind)+
			field("Pattern", r.Pattern)+field("Literal", r.Literal)+field("Skip", r.Skip)+
			field("Push", r.Push)+field("Pop", r.Pop)+field("Include", r.Include), ", "))
	}
	fmt.Fprintf(out, "},\n%s\n}\n", field("NoCase", spec.NoCase)+
		field("Newline", spec.Newline)+field("Indent", spec.Indent)+field("Dedent", spec.Dedent))
}

// field writes a field of a struct literal, unless its value is zero.
func field[T string | bool | uint16](name string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	if text, ok := any(value).(string); ok {
		return fmt.Sprintf("%s: %#q, ", name, text)
	}
	return fmt.Sprintf("%s: %v, ", name, value)
}
