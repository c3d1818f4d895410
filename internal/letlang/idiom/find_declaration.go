package idiom

import (
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
)

// declarationStart returns the index of the first token of the declaration whose head holds the error.
func (s *site) declarationStart() int {
	i := s.at
	for i > 0 && !s.is(i-1, "; }") && !opens(s.kind(i-1)) {
		i--
	}
	return i
}

// skipDeclaration removes the declaration that starts at a token. It ends with a `;`,
// with a body, or before a line that is not indented and no bracket holds.
func (s *site) skipDeclaration(from int) []diag.Edit {
	to := s.skipUntil(from+1, func(i int) bool {
		unindented := s.startsLine(i) && text.Indent(s.file, s.tokens[i].Span.Start) == "" && !s.is(i, "{")
		afterBody := s.is(i-1, "}") && !s.is(s.partner(i-1)-1, "-> | : & <") && !s.is(i, ";")
		return s.is(i-1, ";") || unindented || afterBody
	})
	return []diag.Edit{s.replace(from, to, "")}
}

// foreignDeclaration finds `pub func f(`, `fn f(`, `class c(` and `let f(`.
func foreignDeclaration(s *site) []diag.Edit {
	from := s.declarationStart()
	name := from + 1
	if s.is(from, "pub") || s.is(name, "pub") {
		name++
	}
	isKeyword := func(i int) bool { return s.is(i, "let") || s.is(i, definitions) || s.is(i, foreignFuncs) }
	if !s.any(from, name, isKeyword) || s.kind(name) != lexer.Name {
		return nil
	}
	open := s.endOfOperand(name)
	if s.at > open || !s.is(open, "(") || !s.is(s.partner(open), ")") {
		return nil
	}
	if isBodiless := s.is(s.partner(open)+1, ";") && s.enclosing(from) < 0; !isBodiless && !s.is(s.partner(open)+1, "{ -> : =") {
		return nil
	}
	return s.skipDeclaration(from)
}

// externDeclaration finds `extern` before a function, or anywhere in the head of its `let`.
func externDeclaration(s *site) []diag.Edit {
	extern := s.at
	if s.is(extern, "pub") {
		extern++
	}
	next := extern + 1
	if s.kind(next) == lexer.String {
		next++
	}
	declares := s.is(next, "func tailrec let") || s.is(next, foreignFuncs) || s.is(extern-1, "let pub") && s.kind(next) == lexer.Name
	hasClauses := s.is(next, "func tailrec") && s.is(next+1, "[") && s.is(s.partner(next+1)+1, "{")
	if !s.is(extern, "extern") || !declares || hasClauses {
		return nil
	}
	return s.skipDeclaration(s.declarationStart())
}

// nestedDeclaration finds `let f: func[...] { ... };` in a block that is closed.
func nestedDeclaration(s *site) []diag.Edit {
	from := s.declarationStart()
	open := s.enclosing(from)
	end := s.skipUntil(from, func(i int) bool { return s.is(i, ";") })
	if !s.is(from, "let") || !s.startsStatement(from) || !s.is(open, "{") || s.partner(open) <= end || !s.is(end, ";") {
		return nil
	}
	return []diag.Edit{s.replace(from, end, "0")}
}

// lateHeader finds a `module` header after a statement. It moves it to the top of a
// file that has none there, or removes it from one that has.
func lateHeader(move bool) func(*site) []diag.Edit {
	return func(s *site) []diag.Edit {
		end := s.endOfPath(s.at + 1)
		if !s.is(s.at, "module") || !s.is(end, ";") || !atDeclaration(s) || move == (s.input.Text(0) == "module") {
			return nil
		}
		edits := []diag.Edit{s.remove(s.at, end+1)}
		if move {
			header := s.file.Slice(s.replace(s.at, end+1, "").Span) + text.Newline(s.file)
			edits = append([]diag.Edit{{Span: s.input.Tokens[0].Span.Sub(0, 0), Text: header}}, edits...)
		}
		return edits
	}
}

// quotedHeader finds `module "a.b";`.
func quotedHeader(s *site) []diag.Edit {
	if !s.is(s.at-1, "module") || s.kind(s.at) != lexer.String {
		return nil
	}
	return []diag.Edit{s.replace(s.at, s.at+1, strings.ReplaceAll(strings.Trim(s.text(s.at), `"`), ".", "::"))}
}
