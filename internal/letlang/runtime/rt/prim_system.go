package rt

import (
	"math"
	"math/rand/v2"
	"os"
	"time"
)

// A function PrimFooBar is a primitive of the standard library; see package std. It takes a
// Context and one Value for each parameter, which the caller has checked against the
// declared signature. Its result is trusted to be of the declared type.

// Success returns `(@ok, v)`.
func Success(v Value) Value { return Tuple(OK(), v) }

// Refusal returns `(@error, @why)`.
func Refusal(why string) Value { return Tuple(Atom("error"), Atom(why)) }

func PrimArgs(Context) (Value, *Exception) {
	var args ListBuilder
	for _, arg := range os.Args[1:] {
		args.Add(String(arg))
	}
	return args.List(), nil
}

func PrimGetenv(_ Context, name Value) (Value, *Exception) {
	value, ok := os.LookupEnv(name.Text())
	if !ok {
		return Refusal("not_found"), nil
	}
	return Success(String(value)), nil
}

func PrimExit(c Context, status Value) (Value, *Exception) {
	c.proc.program.console.Flush()
	c.proc.program.console.Exit(int(status.Number()))
	return OK(), nil
}

var started = time.Now()

// duration converts milliseconds. It stops at about 146 years.
func duration(milliseconds float64) time.Duration {
	return time.Duration(min(max(milliseconds*1e6, 0), math.MaxInt64/2))
}

func PrimNow(Context) (Value, *Exception) { return Int(time.Now().UnixMilli()), nil }

func PrimMonotonic(Context) (Value, *Exception) {
	return Number(float64(time.Since(started)) / 1e6), nil
}

func PrimWait(c Context, milliseconds Value) (Value, *Exception) {
	c.await(c.proc.program.newProxy(), milliseconds.Number())
	return OK(), nil
}

func PrimSeed(c Context, seed Value) (Value, *Exception) {
	low := mix(2, rank(seed))
	if seed.IsWide() { // Its rank is that of the nearest float.
		for _, digit := range seed.String() {
			low = mix(low, uint64(digit))
		}
	}
	c.proc.random = rand.NewPCG(mix(1, rank(seed)), low)
	return OK(), nil
}

func PrimUniform(c Context) (Value, *Exception) {
	if c.proc.random == nil {
		c.proc.random = rand.NewPCG(rand.Uint64(), rand.Uint64())
	}
	return Number(float64(c.proc.random.Uint64()>>11) / (1 << 53)), nil
}
