package flat

// A Set has a bit for each of some small numbers. It is a string so that generated code can hold it as a constant.
type Set string

// NewSet returns the set of the numbers below a size that pass a test.
func NewSet(size int, has func(int) bool) Set {
	bits := make([]byte, (size+7)/8)
	for i := range size {
		if has(i) {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return Set(bits)
}

// Has reports whether s holds a number.
func (s Set) Has(i uint) bool { return i/8 < uint(len(s)) && s[i/8]>>(i%8)&1 != 0 }
