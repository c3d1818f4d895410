package show

import (
	"bufio"
	"fmt"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/workbench"
)

// Forks prints the share of a file's tokens that lay under each fork, and under any.
func Forks(out *bufio.Writer, s workbench.ForkReport) {
	line := func(tokens int, what string) {
		fmt.Fprintf(out, "%5.1f%% %8d  %s\n", 100*float64(tokens)/float64(max(s.Tokens, 1)), tokens, diag.Escape(what))
	}
	total := 0
	for _, cost := range s.Forks {
		line(cost.Tokens, describeSymbol(cost.Cause))
		total += cost.Tokens
	}
	line(total, fmt.Sprintf("in all, of the %d tokens in %s", s.Tokens, s.Tree.File().Name()))
}
