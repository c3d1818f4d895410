// Tinytools is a linter, a codemod and a language server for the language of examples/tiny.
package main

//go:generate go run github.com/letlang-go/letc/cmd/letyacc -o parser.go ../tiny/tiny.y

import (
	"errors"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/grep"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if slices.Equal(args, []string{"lsp"}) {
		return newServer().Serve(os.Stdin, os.Stdout)
	}
	if len(args) != 2 || args[0] != "lint" && args[0] != "double" {
		return errors.New("usage: tinytools lint FILE | double FILE | lsp")
	}
	file, err := source.ReadFile(args[1])
	if err != nil {
		return err
	}
	t, found := Parse(file)
	if args[0] == "lint" {
		found = append(found, lint(t)...)
	} else {
		result := double(t)
		found = append(found, result.Refused...)
		os.Stdout.WriteString(result.Text)
	}
	found.WriteText(os.Stderr, false)
	if found.HasErrors() {
		os.Exit(1)
	}
	return nil
}

// resolve returns each name in a file. The ID of a variable is the offset of its `let`'s name.
func resolve(t *tree.Tree) (names []lsp.Mention) {
	latest := map[string]int32{}
	for statement := range t.Root().Children() {
		let, isLet := Typed(statement).(Let)
		if isLet {
			names = append(names, lsp.Mention{Span: let.Name().Span(), ID: let.Name().Span().Start, Declares: true})
		}
		for use := range statement.OfKind(KindName) {
			id, isKnown := latest[use.Text()]
			if !isKnown {
				id = use.Span().Start
			}
			names = append(names, lsp.Mention{Span: use.Span(), ID: id})
		}
		if isLet { // only now, since its value means the variable of that name before it
			latest[let.Name().Text()] = let.Name().Span().Start
		}
	}
	return names
}

// lint finds variables that are never used, unless a comment after one says "keep".
func lint(t *tree.Tree) (found diag.List) {
	mentions := map[int32]int{}
	for _, name := range resolve(t) {
		mentions[name.ID]++
	}
	saysKeep := func(comment tree.Node) bool { return strings.Contains(comment.Text(), "keep") }
	for n := range t.Root().OfKind(KindLet) {
		name := Let{n}.Name()
		if n.HasRepair() || mentions[name.Span().Start] > 1 || slices.ContainsFunc(n.TrailingComments(), saysKeep) {
			continue
		}
		d := diag.Errorf(t.File(), name.Span(), "unused", "`%s` is never used", name.Text())
		d.Severity, d.Fix = diag.Warning, diag.Replacement("remove it", n.Span(), "")
		found = append(found, d)
	}
	return found
}

// double rewrites the sum of two equal terms as a product.
func double(t *tree.Tree) grep.Result {
	pattern := must(grep.Compile(Parse, "$X + $X"))
	return must(pattern.Template("2 * $X")).Rewrite(t, pattern.Find(t))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func newServer() *lsp.Server {
	server := lsp.New("tinytools", Parse)
	server.Check = func(text lsp.Text) diag.List { return lint(text.Tree) }
	server.Faded = []string{"unused"}
	server.UseMentions(func(text lsp.Text) []lsp.Mention { return resolve(text.Tree) })
	server.Symbols = outline

	// A hover shows a variable's `let`, and the comments above that.
	server.Hover = func(c lsp.Cursor) (*lsp.Hover, error) {
		places, err := server.Definition(c)
		if len(places) == 0 {
			return nil, err
		}
		let := c.Tree.At(places[0].Span.Start).Parent()
		hover := &lsp.Hover{Span: c.Token().Span(), Code: let.Text()}
		for _, comment := range let.LeadingComments() {
			hover.Prose += strings.TrimLeft(comment.Text(), "# ") + "\n"
		}
		return hover, nil
	}
	return server
}

func outline(text lsp.Text) (symbols []lsp.Symbol, _ error) {
	for n := range text.Tree.Root().OfKind(KindLet) {
		if name := (Let{n}).Name(); !name.IsInvented() {
			symbols = append(symbols, lsp.Symbol{Name: name.Text(), Role: lsp.Variable, Span: n.Span(), NameSpan: name.Span()})
		}
	}
	return symbols, nil
}
