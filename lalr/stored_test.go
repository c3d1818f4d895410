package lalr_test

import (
	"errors"
	"fmt"
	"go/scanner"
	"io"
	"testing"

	"github.com/letlang-go/letc/lalr"
)

type (
	listLexer  struct{ found scanner.ErrorList }
	outerLexer struct{ *innerLexer }
	valueLexer struct{ err error }
	innerLexer struct {
		errorPrefix, lastErr string
		problem              error
		errs                 []string
	}
)

func (*listLexer) Error(string)  {}
func (*innerLexer) Error(string) {}
func (valueLexer) Error(string)  {}

func TestStoredError(t *testing.T) {
	for i, c := range []struct {
		lexer interface{ Error(string) }
		want  string
	}{
		{&innerLexer{}, "<nil>"},
		{&innerLexer{errorPrefix: "in a file", problem: io.EOF, errs: []string{}}, "<nil>"},
		{&innerLexer{lastErr: "a"}, "a"},
		{&innerLexer{problem: errors.New("b")}, "b"},
		{&innerLexer{errs: []string{"c", "d"}}, "d"},
		{&outerLexer{&innerLexer{lastErr: "e"}}, "e"},
		{&outerLexer{}, "<nil>"},
		{&listLexer{scanner.ErrorList{}}, "<nil>"},
		{&listLexer{scanner.ErrorList{{Msg: "f"}}}, "f"},
		{valueLexer{errors.New("it cannot have been told")}, "<nil>"},
		{(*innerLexer)(nil), "<nil>"},
	} {
		if got := fmt.Sprint(lalr.StoredError(c.lexer)); got != c.want {
			t.Errorf("%d: got %s, want %s", i, got, c.want)
		}
	}
}
