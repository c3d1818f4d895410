package idiom

import (
	"fmt"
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

// foreignHead finds `pub func f(`, `fn f(`, `class c(` and `let f(`. It returns the indexes of the
// declaration's first token and of its name, and whether it is there.
func (s *site) foreignHead() (from, name int, found bool) {
	from = s.declarationStart()
	name = from + 1
	if s.is(from, "pub") || s.is(name, "pub") {
		name++
	}
	isKeyword := func(i int) bool { return s.is(i, "let") || s.is(i, definitions) || s.is(i, foreignFuncs) }
	open := s.endOfOperand(name)
	if !s.any(from, name, isKeyword) || s.kind(name) != lexer.Name || s.at > open || !s.is(open, "(") || !s.is(s.partner(open), ")") {
		return 0, 0, false
	}
	after := s.partner(open) + 1
	return from, name, s.is(after, "{ -> : =") || s.is(after, ";") && s.enclosing(from) < 0
}

// foreignDeclaration passes over a declaration that has such a head.
func foreignDeclaration(s *site) []diag.Edit {
	if from, _, found := s.foreignHead(); found {
		return s.skipDeclaration(from)
	}
	return nil
}

// foreignFunction rewrites `fn f(a: int, b) -> int { ... }` as a function of one clause. What has no type gets `term`.
func foreignFunction(s *site) []diag.Edit {
	from, name, found := s.foreignHead()
	closer := s.partner(name + 1)
	if !found || s.any(from, name, func(i int) bool { return s.is(i, "class effect tailrec") }) || !s.is(name+1, "(") || !s.areParameters(name+2, closer) {
		return nil
	}
	// typeAfter returns the type that one of some signs puts at a token, and the index after it.
	typeAfter := func(i int, signs string) (string, int) {
		if end := s.endOfType(i + 1); s.is(i, signs) && end > 0 {
			return s.source(i+1, end), end
		}
		return "term", i
	}
	var types []string
	var untyped []diag.Edit
	for i := name + 2; i < closer; {
		own, end := typeAfter(i+1, ":")
		if end > i+1 {
			untyped = append(untyped, s.replace(i+1, end, ""))
		}
		types, i = append(types, own), end+1
	}
	result, body := typeAfter(closer+1, "-> :")
	last := s.partner(body)
	if !s.is(body, "{") || last <= body+1 {
		return nil
	}
	keywords := "let"
	if name > from+1 {
		keywords = "let pub"
	}
	signature := fmt.Sprintf(": func[(%s) -> %s] { ", strings.Join(types, ", "), result)
	edits := append([]diag.Edit{s.replace(from, name, keywords), s.insertAfter(name, signature)}, untyped...)
	edits = append(edits, s.replace(closer, body, ") ->"))
	if !s.is(last-1, ";") {
		edits = append(edits, s.insertAfter(last-1, ";"))
	}
	if s.is(last+1, ";") {
		return append(edits, s.insertAfter(last, " }"))
	}
	return append(edits, s.insertAfter(last, " };"))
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
			header := s.source(s.at, end+1) + text.Newline(s.file)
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
