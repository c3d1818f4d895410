package browser

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// pack writes numbers as the server's columns are: their differences as varints, in base64.
func pack(numbers []int32) string {
	var packed []byte
	previous := int32(0)
	for _, n := range numbers {
		packed, previous = binary.AppendVarint(packed, int64(n-previous)), n
	}
	return base64.StdEncoding.EncodeToString(packed)
}

func TestPageReadsColumns(t *testing.T) {
	p := openTab(t, playtest.Command(t, nil))
	var steps []int32 // up and down, at each length of a varint
	for size := int32(1); size <= 1<<20; size *= 2 {
		steps = append(steps, size-1, 0, size, 0, size+1, 0)
	}
	for _, want := range [][]int32{nil, {0}, {7, 7, 6}, steps} {
		got := evaluate[[]int32](p, fmt.Sprintf(`import("./column.js").then(m => [...m.unpack(%q)])`, pack(want)))
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
