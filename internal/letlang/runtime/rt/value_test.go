package rt

import (
	"math"
	"math/big"
	"runtime/debug"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// smallStack makes any recursion on the length or depth of a value fatal.
func smallStack(t *testing.T) {
	old := debug.SetMaxStack(2 * segmentSize)
	t.Cleanup(func() { debug.SetMaxStack(old) })
}

func upTo(n int) Value {
	var b ListBuilder
	for i := range n {
		b.Add(Number(float64(i)))
	}
	return b.List()
}

// nested returns `(1, (1, ... end))`.
func nested(depth int, end Value) Value {
	for range depth {
		end = Tuple(Number(1), end)
	}
	return end
}

func TestDisplay(t *testing.T) {
	for want, v := range map[string]Value{
		"0":                        Number(math.Copysign(0, -1)),
		"-inf":                     Number(math.Inf(-1)),
		"nan":                      Number(math.NaN()),
		"0.0000001":                Number(1e-7),
		"1000000000000000000000":   Number(1e21),
		"9223372036854776000":      Number(1 << 63),
		"a\n\"":                    String("a\n\""),
		`["\e\u{0}\u{85}é'\"\\"]`:  List(String("\x1b\x00\u0085é'\"\\")),
		`(@_4, @'', @'é', @'"\'')`: Tuple(Atom("_4"), Atom(""), Atom("é"), Atom(`"'`)),
		"((), (true,), [[]])":      Tuple(Tuple(), Tuple(Bool(true)), List(Empty())),
		"{a: {}, b: false}":        Record(Field{"b", Bool(false)}, Field{"a", Record()}),
		"<func f>":                 (&Func{Name: "f"}).Value(),
	} {
		if got := Display(v); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBriefIsBounded(t *testing.T) {
	vast := String("é")
	for range 200 {
		vast = Tuple(vast, vast)
	}
	for _, v := range []Value{vast, String(strings.Repeat("é", 1000))} {
		got := Brief(v)
		if len(got) > 130 || !strings.HasSuffix(got, "...") || strings.ToValidUTF8(got, "?") != got {
			t.Errorf("got %q", got)
		}
	}
}

func values(depth int) *rapid.Generator[Value] {
	choices := []*rapid.Generator[Value]{
		rapid.Map(rapid.Float64(), Number), rapid.Map(rapid.Bool(), Bool),
		rapid.Map(rapid.String(), String), rapid.Map(rapid.String(), Atom),
	}
	if depth > 0 {
		inner := values(depth - 1)
		items := rapid.SliceOfN(inner, 0, 4)
		choices = append(choices,
			rapid.Map(items, func(items []Value) Value { return Tuple(items...) }),
			rapid.Map(items, func(items []Value) Value { return List(items...) }),
			rapid.Map(rapid.MapOfN(rapid.StringMatching(`[a-c_]{1,3}`), inner, 0, 20), func(m map[string]Value) Value {
				var fields []Field
				for name, v := range m {
					fields = append(fields, Field{name, v})
				}
				return Record(fields...)
			}))
	}
	return rapid.OneOf(choices...)
}

func TestEqualityAgreesWithText(t *testing.T) {
	gen := values(3)
	previous := Tuple()
	for seed := range 500 {
		v := gen.Example(seed)
		if again := Literal(v.String()); !Equal(v, again) {
			t.Fatalf("%v read back as %v", v, again)
		}
		if Equal(v, previous) != (v.String() == previous.String()) {
			t.Fatalf("Equal(%v, %v) = %t", v, previous, Equal(v, previous))
		}
		previous = v
	}
}

func TestNaNEqualsNothing(t *testing.T) {
	zero := 0.0
	for _, x := range []float64{math.NaN(), -math.NaN(), zero / zero, math.Inf(1) * zero, math.Sqrt(-1)} {
		v := Number(x)
		if list := List(v); !v.IsNumber() || v.IsInt() || Equal(v, v) || Equal(list, list) || In(v, list) {
			t.Errorf("NaN %#x is not a number unequal to itself", v.bits)
		}
	}
}

func TestLongAndDeepValuesUseNoStack(t *testing.T) {
	smallStack(t)
	const n = 500_000
	long := Append(upTo(n), upTo(n))
	if !Equal(long, Append(upTo(n), upTo(n))) || Equal(long, upTo(2*n)) || !strings.HasSuffix(long.String(), " 499999]") {
		t.Error("a long list is wrong")
	}
	deep := nested(n, OK())
	if !Equal(deep, nested(n, OK())) || Equal(deep, nested(n, Empty())) || len(deep.String()) != 5*n+3 {
		t.Error("a deep tuple is wrong")
	}
}

func TestWholePowersAreRoundedOnce(t *testing.T) {
	for _, x := range []float64{10, -3, 1.1, 0.7, 1e-3} {
		exact := big.NewRat(1, 1)
		for n := 1.0; n <= 100; n++ {
			exact.Mul(exact, new(big.Rat).SetFloat64(x))
			up, _ := exact.Float64()
			down, _ := new(big.Rat).Inv(exact).Float64()
			if pow(x, n) != up || pow(x, -n) != down {
				t.Errorf("%g ** ±%g = %g and %g, want %g and %g", x, n, pow(x, n), pow(x, -n), up, down)
			}
		}
	}
	if pow(10, 308) != 1e308 || pow(10, 309) != math.Inf(1) || pow(0, -1) != math.Inf(1) || pow(2, -1074) != 5e-324 {
		t.Error("a power at the end of the range is wrong")
	}
}

func TestOperators(t *testing.T) {
	for _, c := range [][4]string{
		{"7", "/", "2", "3.5"},
		{"-7", "%", "3", "-1"},
		{"7.5", "%", "-2", "1.5"},
		{"-9223372036854775808", "%", "-1", "0"},
		{"1e300", "%", "7", "1"},
		{"inf", "%", "7", "nan"},
		{"2", "**", "-1", "0.5"},
		{"1", "<<", "63", "-9223372036854775808"},
		{"-16", ">>", "2", "-4"},
		{"6", "^", "3", "5"},
		{`"é"`, ">", `"z"`, "true"},
		{"nan", ">=", "nan", "false"},
		{"0", "=", "-0", "true"},
		{`"a"`, "!=", "@a", "true"},
		{"(1,)", "not in", "[1, (1,)]", "false"},
		{"[1]", "++", "[2]", "[1, 2]"},
		{`"a"`, "<>", `["b"]`, `"a[\"b\"]"`},
		{"1", "+", `"a"`, "(@type_error, \"`+`: expected a number, found \\\"a\\\"\")"},
		{"1", "<", "@a", "(@type_error, \"`<`: expected two numbers or two strings, found 1 and @a\")"},
		{"1", "%", "0", "(@arithmetic_error, \"`%`: expected a divisor other than 0, found 0\")"},
		{"1", "<<", "64", "(@arithmetic_error, \"`<<`: expected an int from 0 to 63, found 64\")"},
		{"1", ">>", "0.5", "(@type_error, \"`>>`: expected an int from 0 to 63, found 0.5\")"},
		{"1", "|", "1e19", "10000000000000000001"},
		{"1e19", "<<", "1", "(@type_error, \"`<<`: expected an int that fits in 64 bits, found 10000000000000000000\")"},
		{"[]", "++", "()", "(@type_error, \"`++`: expected a list, found ()\")"},
	} {
		got, err := Binary(Op(c[1]), Literal(c[0]), Literal(c[2]))
		if err != nil {
			got = err.Value
		}
		if got.String() != c[3] {
			t.Errorf("%s %s %s = %v, want %s", c[0], c[1], c[2], got, c[3])
		}
	}
}
