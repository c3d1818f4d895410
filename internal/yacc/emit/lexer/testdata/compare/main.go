// Compare holds generated scanners to the plain lexer. A test adds the scanners,
// and sends a list of texts for each.
package main

import (
	"encoding/gob"
	"log"
	"os"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/testkit/lextest"
)

type scanner struct {
	spec lex.Spec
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
	results := make([]result, len(scanners))
	for i, s := range scanners {
		r := &results[i]
		for _, text := range texts[i] {
			found := lextest.Compare(&s.spec, s.scan, text)
			if found.Plain {
				r.Plain++
			}
			if found.Fast {
				r.Fast++
			}
			if found.Wrong {
				r.Wrong = append(r.Wrong, text)
			}
		}
	}
	if err := gob.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}
