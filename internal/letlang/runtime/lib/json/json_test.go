package json

import (
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// FuzzJSON holds the reader to what encoding/json decodes.
func FuzzJSON(f *testing.F) {
	for _, text := range []string{`{"a":[1,-2.5e3,{"a":null,"":{}}],"a\u0062":"\\\"\n","c":true,"c":false}`, " 0 ", `[[],""]`, "{", "1e999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want, got any
		decoded, _ := PrimDecode(rt.Context{}, rt.String(text))
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) {
			return
		}
		encoded, _ := PrimEncode(rt.Context{}, decoded.Item(1))
		if err := json.Unmarshal([]byte(encoded.Item(1).Text()), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s became %v", text, encoded)
		}
	})
}
