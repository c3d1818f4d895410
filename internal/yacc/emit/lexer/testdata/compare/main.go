// Compare holds generated scanners to the plain lexer. A test adds the scanners,
// and sends a list of texts for each.
package main

import (
	"encoding/gob"
	"log"
	"os"
	"slices"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/yyrt"
)

type scanner struct {
	spec yyrt.LexerSpec
	scan lex.ReadFunc
}

var scanners []scanner

// A result counts the texts that the plain lexer took, and those that the scanner did.
type result struct {
	Plain, Fast int
	Wrong       []string
}

func main() {
	var texts [][]string
	if err := gob.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	var reader lex.Reader
	results := make([]result, len(scanners))
	for i, s := range scanners {
		plain, err := lex.Compile(s.spec)
		if err != nil {
			log.Fatal(err)
		}
		r := &results[i]
		for _, text := range texts[i] {
			var want, got yyrt.Stream
			ok := plain.Scan(text, &want)
			if ok {
				r.Plain++
			}
			reader.Reset(&s.spec, text)
			reader.Batch = len(text) % 5
			if !s.scan.All(&reader, &got) {
				continue
			}
			r.Fast++
			if !ok || !slices.Equal(got.Tokens, want.Tokens) || !slices.Equal(got.Skipped, want.Skipped) {
				r.Wrong = append(r.Wrong, text)
			}
		}
	}
	if err := gob.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}
