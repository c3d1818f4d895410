package workbench_test

import (
	"testing"

	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

func TestAnUnreadableMistakeIsAnErrorAtItsPlace(t *testing.T) {
	for declaration, want := range map[string]string{
		`%mistake "say $X" "say($X)"`:   "",
		`%mistake "say ? $X" "say($X)"`: "?",
		`%mistake "say $X" "say($Y)"`:   "$Y",
		"%mistake `say $X` `say $X ?`":  "?",
		`%mistake "$X" "($X)"`:          "$X",
		`%mistake "say\t?" "say"`:       `%mistake "say\t?" "say"`,
	} {
		file := source.NewFile("g.y", []byte("%token NAME /[a-z]+/\n%skip /\\s+/\n"+declaration+"\n%%\ncall: NAME '(' NAME ')'\n"))
		_, found := workbench.Load(file, workbench.Options{})
		got := ""
		for _, d := range found {
			got += file.Slice(d.Span)
		}
		if got != want || want != "" && found[0].Code != "mistake" {
			t.Errorf("%s: got %v at %q", declaration, found, got)
		}
	}
}
