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
	fmt.Fprintf(out, "var %sLexerSpec = %[1]srt.LexerSpec{\nRules: []%[1]srt.LexerRule{\n", prefix)
	for _, r := range spec.Rules {
		fmt.Fprintf(out, "{%s},\n", strings.TrimSuffix(field("State", r.State)+field("Kind", r.Kind)+
			field("Pattern", r.Pattern)+field("Literal", r.Literal)+field("Skip", r.Skip)+
			field("Push", r.Push)+field("Pop", r.Pop)+field("Include", r.Include), ", "))
	}
	fmt.Fprintf(out, "},\n%s\n", field("NoCase", spec.NoCase)+field("Inserted", spec.Inserted)+field("InsertedBefore", spec.InsertedBefore)+
		field("Newline", spec.Newline)+field("Indent", spec.Indent)+field("Dedent", spec.Dedent))
	if spec.Traits != nil {
		fmt.Fprintf(out, "Traits: []%srt.Trait{", prefix)
		for kind, trait := range spec.Traits {
			if trait != 0 {
				fmt.Fprintf(out, "%d: %d, ", kind, trait)
			}
		}
		out.WriteString("},\n")
	}
	if spec.Follows != nil {
		fmt.Fprintf(out, "Follows: []%srt.Set{\n", prefix)
		for _, set := range spec.Follows {
			fmt.Fprintf(out, "%+q,\n", set)
		}
		out.WriteString("},\n")
	}
	out.WriteString("}\n")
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
