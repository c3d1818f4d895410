package randprog

import (
	"fmt"
	"io"
	"math"
)

// loop declares a loop of plain arithmetic, which a compiler may treat apart from
// all else, and returns a call of it. Its numbers lie near the powers of two at
// which floats, machine integers and exact integers part ways.
func (g *generator) loop(w io.Writer) string {
	name := g.unique("loop")
	keyword, again, end := "tailrec", "recurse[n - 1, %s, %s, other]", "final[(a, b, other)]"
	if g.oneIn(2) {
		keyword, again, end = "func", name+"(n - 1, %s, %s, other)", "(a, b, other)"
	}
	result, class, second := "term", pick(g, "int", "number"), g.edge()
	if class == "number" && g.oneIn(2) {
		second = pick(g, "0.5", "-2.25", "1e19", "4503599627370495.5")
	}
	if g.oneIn(3) { // It recurses, and has nothing but numbers.
		keyword, end, result = "func", pick(g, "a", "b", "a * b", "a - b"), pick(g, "int", "number")
		again = "(" + name + "(n - 1, %s, %s, other) " + pick(g, "+", "-", "*", "^") + " a)"
	}
	test := func() string {
		return fmt.Sprintf("(%s %s %s)", g.arithmetic(1), pick(g, "<", "<=", "=", "!=", ">"), g.arithmetic(1))
	}
	var step func() string
	step = func() string {
		switch g.rand.IntN(8) {
		case 0:
			return fmt.Sprintf("cond { %s %s %s -> %s, else -> %s }", test(), pick(g, "and", "or", "and not"), test(), step(), step())
		case 1:
			return fmt.Sprintf("match %s { (0) -> %s, (b) -> %s }", g.arithmetic(2), step(), step())
		case 2:
			return fmt.Sprintf("match %s { (a) -> { b := %s; %s; } }", g.arithmetic(1), g.arithmetic(2), step())
		}
		return fmt.Sprintf(again, g.arithmetic(2), g.arithmetic(2))
	}
	fmt.Fprintf(w, "let %s: %s[(int, int, %s, %s) -> %[4]s] {\n", name, keyword, class, result)
	fmt.Fprintf(w, "  (0, a, b, other) -> %s,\n  (n, a, b, other) when %s -> %s,\n  (n, a, b, other) -> %s,\n};\n", end, test(), step(), step())
	return fmt.Sprintf("%s(%d, %s, %s, 7)", name, 1+g.rand.IntN(6), g.edge(), second)
}

// arithmetic writes an expression over a loop's variables.
func (g *generator) arithmetic(depth int) string {
	if depth == 0 || g.oneIn(5) {
		return pick(g, "a", "b", "n")
	}
	x, y := g.arithmetic(depth-1), g.arithmetic(depth-1)
	switch g.rand.IntN(8) {
	case 0:
		return "(" + x + pick(g, " / 2", " / n", " << n", " << 31", " >> n", " >> 63", " % "+y, " / "+y, " * -1") + ")"
	case 1, 2:
		return "(" + x + " % " + g.edge() + ")"
	case 3:
		x = g.edge()
	case 4:
		y = g.edge()
	}
	return "(" + x + " " + pick(g, "+", "+", "-", "*", "*", "&", "|", "^") + " " + y + ")"
}

func (g *generator) edge() string {
	bits := pick(g, 0, 1, 1, 2, 2, 3, 8, 26, 27, 31, 32, 52, 53, 53, 62, 63)
	n := min(uint64(1)<<bits+uint64(g.rand.IntN(3))-1, math.MaxInt64)
	if g.oneIn(4) {
		return fmt.Sprintf("(-%d - %d)", n, g.rand.IntN(2))
	}
	return fmt.Sprint(n)
}
