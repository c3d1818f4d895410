package play

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
)

// UnmarshalText lets the tests read answers.
func (c *column) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	for n := int32(0); err == nil && len(packed) > 0; {
		step, size := binary.Varint(packed)
		if size <= 0 {
			return fmt.Errorf("%q is no column", text)
		}
		n += int32(step)
		*c, packed = append(*c, n), packed[size:]
	}
	return err
}
