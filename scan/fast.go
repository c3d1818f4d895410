package scan

import (
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/source"
)

// scanFast scans src from an offset and a mode's start state, until buf is full or
// the table cannot tell. It returns the number of tokens, and where the next starts.
//
// A scanner's time goes mostly into branches that the processor guesses wrong,
// at least one for each token. This loop has none that depends on where tokens
// end. It writes a token at every byte, and keeps it by counting it.
func scanFast(t *dfa.Table, buf []Token, src []byte, start int, first dfa.State) (n, rest int) {
	at := 2 * uint(first)
	for i := start; uint(i) < uint(len(src)) && uint(n) < uint(len(buf)); i++ { // unsigned, to spare the bounds checks
		col := t[src[i]]
		ends := Kind(col[at+1])
		at = uint(col[at])
		if at == uint(dfa.Dead) {
			break
		}
		buf[n] = Token{ends, source.NewSpan(start, i)}
		if ends != dfa.EndsNothing { // these two compile to conditional moves
			start = i
		}
		if ends > dfa.EndsSkipped {
			n++
		}
	}
	return n, start
}
