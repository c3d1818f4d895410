package goyacc

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/actions"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// diagnostics turns goyacc's lines of "message: file:line" into diagnostics.
func diagnostics(g *grammar.Grammar, stderr string) diag.List {
	if isFull(stderr) {
		return diag.List{noRoom(g)}
	}
	if strings.HasPrefix(stderr, "panic:") {
		return diag.List{crash(g, stderr)}
	}
	var list diag.List
	for line := range strings.Lines(stderr) {
		message, number, found := strings.Cut(strings.TrimSpace(line), ": "+InputName+":")
		if n, err := strconv.Atoi(number); found && err == nil {
			list = append(list, diag.Errorf(g.File, actions.LineText(g.File, g.Line(n)), "goyacc", "%s", message))
		}
	}
	return list
}

// isFull reports whether goyacc ran out of room for its tables. It says so in
// several ways, or indexes past the end.
func isFull(stderr string) bool {
	return regexp.MustCompile(`^(no space in action table|a array overflow|cannot place goto|Error; failure to place state)|^panic: .* with length ` + strconv.Itoa(maxEntries) + `\b`).MatchString(stderr)
}

// crash reports a panic in goyacc. It has one known cause.
func crash(g *grammar.Grammar, trace string) diag.Diagnostic {
	if strings.Contains(trace, "main.runMachine") {
		return diag.Errorf(g.File, g.ErrorExamples[0], "goyacc", "the tokens of this %%error, or of a later one, do not lead to a syntax error")
	}
	reason, _, _ := strings.Cut(trace, "\n")
	return diag.Errorf(g.File, g.Start().Span, "goyacc", "goyacc crashed on this grammar: %s", reason)
}
