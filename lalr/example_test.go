package lalr_test

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/toy"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/source"
)

func ExampleGrammar_Parse() {
	g := lalr.MustNew(toy.Tables(), toy.Options())
	src := []byte("let total = sum(price, tax;\nlet half total * 2;\n")
	file := source.NewFile("order", src)

	var tree string
	errs := g.Parse(file, g.Tokens(file), func(in *lalr.Input) { tree = toy.Run(in) })

	for _, d := range errs {
		fmt.Printf("%v (%s)\n", d, d.Fix.Message)
	}
	fmt.Printf("%s\n%s", tree, diag.Apply(src, errs.Edits()))
	// Output:
	// order:1:27: error[syntax]: missing `)` (insert `)`)
	// order:2:10: error[syntax]: missing `=` (insert `=`)
	// (let total (sum price tax))(let half (* total 2))
	// let total = sum(price, tax);
	// let half = total * 2;
}

func ExampleGrammar_Expected() {
	g := lalr.MustNew(toy.Tables(), toy.Options())
	tokens := slices.Collect(g.Tokens(source.NewFile("", []byte("if (a) { } "))))
	fmt.Println(g.Describe(g.Expected(tokens)))
	// Output: `else`, the end of the file or a statement
}

func ExampleRecovery() {
	g := lalr.MustNew(toy.Tables(), toy.Options())
	file := source.NewFile("", []byte("let a = [1, 2 * * 3];"))
	r := g.Recover(file, slices.Collect(g.Tokens(file)))
	for r.Next() {
		// Take the best repair that keeps every token.
		for repair := range r.Repairs() {
			if repair.Edits[0].Delete == 0 {
				fmt.Println(r.Fix(r.Best()).Message, "or", r.Fix(repair).Message)
				r.Apply(repair)
				break
			}
		}
	}
	fmt.Println(len(r.Mended()), "tokens")
	// Output:
	// remove `*` or insert an expression
	// 13 tokens
}
