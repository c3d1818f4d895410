package lexer_test

import (
	"testing"

	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/source"
)

func TestRefusedRules(t *testing.T) {
	for text, want := range map[string]string{
		"%token A /a/\n%%\ns: A \"b\"": "",
		"%token A /(a/\n%%\ns: A":      "g.y:1:10: error[pattern]: the pattern of `A` is malformed: error parsing regexp: missing closing ): `(a`",
		"%token A /a*/\n%skip / +?/\n%%\ns: A": "g.y:1:10: error[pattern]: the pattern of `A` matches the empty text\n" +
			"g.y:2:7: error[pattern]: the pattern of `%skip` is lazy at its end, where it would take as little as it can; add what closes it, or drop the `?`",
		"%token A /[a-z]+/\n%token B /true|false/\n%%\ns: A B": "g.y:2:10: error[pattern]: the pattern of `B` can never match: other rules take all its texts",
	} {
		g, errs := expand.Read(source.NewFile("g.y", []byte(text)), "yy")
		if g == nil {
			t.Fatal(errs)
		}
		if _, errs := lexer.Compile(g); errs.Error() != want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, errs.Error(), want)
		}
	}
}
