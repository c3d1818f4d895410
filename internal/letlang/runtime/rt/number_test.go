package rt

import (
	"math"
	"math/big"
	"strings"
	"testing"
)

// edges returns the ints next to the powers of two at which their form changes.
func edges() (ints []*big.Int) {
	for _, bits := range []uint{0, 1, 26, 31, 32, 52, 53, 54, 62, 63, 64, 100} {
		for _, step := range []int64{-1, 0, 1} {
			n := new(big.Int).Lsh(big.NewInt(1), bits)
			n.Add(n, big.NewInt(step))
			ints = append(ints, n, new(big.Int).Neg(n))
		}
	}
	return ints
}

func TestIntsAgreeWithMathBig(t *testing.T) {
	ops := map[Op]func(z, x, y *big.Int) *big.Int{
		"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "%": (*big.Int).Rem,
		"&": (*big.Int).And, "|": (*big.Int).Or, "^": (*big.Int).Xor,
	}
	for _, a := range edges() {
		for _, b := range edges() {
			x, y := Literal(a.String()), Literal(b.String())
			if Compare(x, y) != a.Cmp(b) || Equal(x, y) != (a.Cmp(b) == 0) || (hash(x) == hash(y)) != (a.Cmp(b) == 0) {
				t.Errorf("%v and %v compare wrongly", a, b)
			}
			for op, exact := range ops {
				if op == "%" && b.Sign() == 0 {
					continue
				}
				got, err := Binary(op, x, y)
				want := exact(new(big.Int), a, b).String()
				if err != nil || got.String() != want || !got.IsInt() || hashKey(got) != hashKey(Literal(want)) {
					t.Errorf("%v %v %v = %v, want %s", a, op, b, got, want)
				}
			}
			product, _ := Binary("*", x, y)
			if quotient, _ := Binary("/", product, y); b.Sign() != 0 && !Equal(quotient, x) {
				t.Errorf("%v / %v = %v", product, y, quotient)
			}
		}
	}
}

func TestIntsMeetFloats(t *testing.T) {
	vast := "1" + strings.Repeat("0", 400)
	for _, c := range []struct {
		x       string
		op      Op
		y, want string
	}{
		{"1e23", "=", "100000000000000000000000", "true"},
		{"1e23", "<", "100000000000000000000001", "true"},
		{"9007199254740993", ">", "9007199254740992.0", "true"},
		{"9007199254740993.0", "+", "0", "9007199254740993"},
		{"-9007199254740993", "<", "-0.5", "true"},
		{vast, "<", "inf", "true"},
		{vast, ">=", "nan", "false"},
		{"1152921504606846976", "*", "0.5", "576460752303423488"},
		{"149600000000", "**", "2", "22380160000000000000000"},
		{"-18446744073709551616", "/", "3", "-6148914691236517205"},
		{"1e21", "+", "1", "1000000000000000000001"},
		{"1e23", "-", "9.999999999999997e22", "30000000"},
		{"3e23", "/", "1e23", "3"},
		{"6.02e23", "*", "0.5", "301000000000000000000000"},
		{"1e308", "*", "10", "inf"},
		{vast, "/", vast + "0", "0.1"},
		{"-1", "**", vast, "1"},
		{vast, "*", "0.5", "5" + vast[2:]},
		{vast, "**", "0.5", "@arithmetic_error"},
		{"1152921504606846978", "*", "0.5", "576460752303423489"},
		{"1152921504606846977", "/", "0.1", "11529215046068469770"},
		{"1152921504606846977", "+", "0.25", "1152921504606846977"},
		{"6004799503160662", "*", "1.5", "9007199254740993"},
		{"3002399751580331", "/", "0.1", "30023997515803310"},
		{"-9007199254740995", "%", "1.5", "-0.5"},
		{"100000000000000000001.0", "-", "1e20", "1"},
		{vast, "/", "3", "@arithmetic_error"},
		{"2", "**", vast, "@arithmetic_error"},
		{"3", "**", "1000000", "@arithmetic_error"},
	} {
		got, err := Binary(c.op, Literal(c.x), Literal(c.y))
		if err != nil {
			got = err.Value.Item(0)
		}
		if got.String() != c.want {
			t.Errorf("%.30s %v %.30s = %s, want %s", c.x, c.op, c.y, Brief(got), c.want)
		}
	}
	if hash(Literal("1e23")) != hash(Literal("100000000000000000000000")) {
		t.Error("equal numbers have different hashes")
	}
}

func TestNoFloatStandsInForAVastInt(t *testing.T) {
	vast, _ := Binary("**", Int(10), Int(400))
	if angle, err := PrimAtan2(Context{}, vast, vast); err == nil {
		t.Errorf("atan2 gave %v", angle)
	}
	if v, ok := ParseNumber(strings.Repeat("0", maxBits) + "100000000000000000001"); ok {
		t.Errorf("read %v", v)
	}
}

func TestFloatFunctionsAtTheEndsOfTheRange(t *testing.T) {
	for _, c := range [][2]float64{
		{log(1e-310), -713.8013788281542},
		{log(5e-324), -744.4400719213812},
		{exp(709.7), 1.6549840276802644e308},
		{pow(1e-310, 0.1), 1e-31},
	} {
		if !(math.Abs(c[0]/c[1]-1) < 1e-12) {
			t.Errorf("got %g, want %g", c[0], c[1])
		}
	}
}
