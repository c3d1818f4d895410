package rt

import (
	"math"
	"time"
)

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
