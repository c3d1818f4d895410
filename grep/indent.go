package grep

import (
	"regexp"
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/tree"
)

// indentedLike returns t with a file's step of indentation, if one has tabs and the other spaces.
// The lines within a token stay as they are.
func (t *Template) indentedLike(whole *tree.Tree) *Template {
	var margin, step string // the first line's indentation, and the least that another line adds to it
	for p, x := range t.pieces {
		indent := text.Indent(t.file, x.span.Start)
		if p == 0 {
			margin = indent
		} else if more, ok := strings.CutPrefix(indent, margin); ok && more != "" && x.startsLine() && (step == "" || len(more) < len(step)) {
			step = more
		}
	}
	if step == "" {
		return t
	}
	fileStep := firstIndent(whole)
	if fileStep == "" || fileStep[0] == step[0] {
		return t
	}
	var out strings.Builder
	end, indents := int32(0), regexp.MustCompile("\n"+margin+"[ \t]+")
	for _, x := range t.pieces {
		gap := indents.ReplaceAllStringFunc(t.file.Text()[end:x.span.Start], func(indent string) string {
			return "\n" + margin + strings.ReplaceAll(indent[1+len(margin):], step, fileStep)
		})
		out.WriteString(gap + x.text)
		end = x.span.End
	}
	fitted, _ := t.pattern.Template(out.String() + t.file.Text()[end:]) // it has t's holes, so there is no error
	return fitted
}

// firstIndent returns the indentation of the first indented line that starts with a token, or "".
func firstIndent(whole *tree.Tree) string {
	content := whole.File().Text()
	for _, token := range flat.ArraysOf(whole).Tokens {
		if token.Start == token.End {
			continue
		}
		before := strings.TrimRight(content[:token.Start], " \t")
		if len(before) < int(token.Start) && before != "" && text.IsLineEnd(before[len(before)-1]) {
			return content[len(before):token.Start]
		}
	}
	return ""
}
