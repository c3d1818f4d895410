package rt

import "math/rand/v2"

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
