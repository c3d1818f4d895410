package idiom

import (
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// symbol finds some signs that cover the error, with no blank between them, and
// writes Letlang's symbol or word for them.
func symbol(typed, meant string) func(*site) []diag.Edit {
	return func(s *site) []diag.Edit {
		for from := max(s.at-2, 0); from <= s.at && s.has(s.at); from++ {
			if to := s.endOfText(from, typed); to > s.at {
				return []diag.Edit{s.respell(from, to, meant)}
			}
		}
		return nil
	}
}

// endOfText returns the index after the tokens that spell a text from the i'th on, or -1.
func (l *list) endOfText(i int, text string) int {
	if !strings.HasPrefix(l.file.Text()[l.tokens[i].Span.Start:], text) {
		return -1
	}
	for length := 0; l.has(i); i++ {
		length += l.tokens[i].Span.Len()
		if length == len(text) {
			return i + 1
		} else if length > len(text) {
			break
		}
	}
	return -1
}

// respell is like replace, but keeps a word apart from the tokens beside it.
func (l *list) respell(from, to int, meant string) diag.Edit {
	edit := l.replace(from, to, meant)
	if text.IsWord(meant) && l.touches(from) && !opens(l.kind(from-1)) {
		edit.Text = " " + edit.Text
	}
	if text.IsWord(meant) && l.touches(to) {
		edit.Text += " "
	}
	return edit
}

// division finds the `//` of `x := 7 // 2;`, which it tells from a comment by how its line ends.
func division(s *site) []diag.Edit {
	line, _, _ := strings.Cut(s.text(s.at), "#")
	if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") || s.startsLine(s.at) || strings.TrimRight(line, ";,") == line {
		return nil
	}
	return []diag.Edit{{Span: s.tokens[s.at].Span.Sub(0, 2), Text: "/"}}
}

// keywordAsName finds a keyword some tokens before the error, and makes a name of it.
func keywordAsName(back int) func(*site) []diag.Edit {
	return func(s *site) []diag.Edit {
		i := s.at - back
		if !s.kind(i).IsKeyword() {
			return nil
		}
		return []diag.Edit{s.replace(i, i+1, s.text(i)+"_")}
	}
}

// splitSymbol finds two tokens at the error that would be one symbol, but for a space between them.
func splitSymbol(s *site) []diag.Edit {
	for i := max(s.at-1, 0); i <= s.at && s.has(i+1); i++ {
		edit := s.replace(i, i+2, s.text(i)+s.text(i+1))
		if len(edit.Text) != 2 || text.IsWord(edit.Text) || s.file.Slice(edit.Span) != s.text(i)+" "+s.text(i+1) {
			continue
		}
		if joined := lex(edit.Text); joined[0].Kind.Text() == edit.Text {
			return []diag.Edit{edit}
		}
	}
	return nil
}

// fractionAfter finds the `.10` of `1..10` or `pair.10`, which is read as a number.
func fractionAfter(kinds ...lexer.Kind) func(*site) []diag.Edit {
	return func(s *site) []diag.Edit {
		if s.kind(s.at) != lexer.Float || s.text(s.at)[0] != '.' || !s.touches(s.at) || !slices.Contains(kinds, s.kind(s.at-1)) {
			return nil
		}
		return []diag.Edit{s.replace(s.at, s.at+1, "")}
	}
}

// dottedPath finds `std.io` in an import, and `io.println(` where io is a module.
func dottedPath(s *site) (edits []diag.Edit) {
	isDot := func(i int) bool { return s.is(i, ".") && s.touches(i) && s.touches(i+1) && s.kind(i+1) == lexer.Name }
	first := s.at
	if s.is(s.at, "(") && s.touches(s.at) {
		for isDot(first - 2) {
			first -= 2
		}
		if !s.namesModule(first - 1) {
			return nil
		}
	}
	for i := first; isDot(i); i += 2 {
		edits = append(edits, s.replace(i, i+1, "::"))
	}
	return edits
}

var importedName = regexp.MustCompile(`\bimport\b[^;{]*\b(\w+)\s*;`)

// namesModule reports whether the i'th token is `std`, is within a path, or is a name that an import ends in.
func (l *list) namesModule(i int) bool {
	const head = 1 << 13 // bytes of the file in which imports are sought
	if !l.is(i+1, ".") || l.is(i, "std") || l.is(i-1, "::") {
		return l.is(i+1, ".")
	}
	imports := importedName.FindAllStringSubmatch(l.file.Slice(source.Span{End: head}), -1)
	return slices.ContainsFunc(imports, func(match []string) bool { return match[1] == l.text(i) })
}

// mergeConflict finds the marker of a conflict. It removes all but the first side, or else that too.
func mergeConflict(keepFirst bool) func(*site) []diag.Edit {
	return func(s *site) []diag.Edit {
		if !isMarker(s.text(s.at)) {
			return nil
		}
		first := s.tokens[s.at].Span
		second := s.input.TokenAt(first.Start) + 1
		for end := second + lang.Horizon; second < end && !isMarker(s.input.Text(second)); {
			second++
		}
		if typed := s.input.Text(second); s.text(s.at)[0] != '<' || !isMarker(typed) || typed[0] == '<' {
			return []diag.Edit{{Span: first}}
		} else if keepFirst {
			return []diag.Edit{{Span: first}, {Span: s.input.Tokens[second].Span}}
		}
		return []diag.Edit{{Span: first.To(s.input.Tokens[second].Span)}}
	}
}
