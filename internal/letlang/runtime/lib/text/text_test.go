package text

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
	"github.com/letlang-go/letc/internal/letlang/runtime/lib/json"
	"github.com/letlang-go/letc/internal/letlang/runtime/lib/regex"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// Strings share their memory, so each must still hold its text after all the rest are made.
func TestStringsAgainstModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pieces := range [][]string{{"a", "bc", " "}, {"a", "é", "😀 ", "\u2003"}} {
		piece := func() string { return strings.Repeat(pieces[random.IntN(len(pieces))], random.IntN(40)) }
		made, models := []rt.Value{rt.String("")}, []string{""}
		for range 4000 {
			from := max(0, len(made)-1-random.IntN(8)/5*random.IntN(6))
			v, model := made[from], []rune(models[from])
			var want string
			switch random.IntN(8) {
			case 0:
				start, end := random.IntN(len(model)/3+1), len(model)+2-random.IntN(len(model)/3+4)
				v, _ = PrimSlice(rt.Context{}, v, rt.Number(float64(start)), rt.Number(float64(end)))
				want = string(model[start:max(start, min(end, len(model)))])
			case 1:
				v, _ = PrimTrim(rt.Context{}, v)
				want = strings.TrimSpace(string(model))
			case 2:
				before, after := piece(), piece()
				v, want = rt.Concat(rt.String(before), v, rt.Number(1), rt.String(after)), before+string(model)+"1"+after
			case 3:
				before := piece()
				v, want = rt.Concat(rt.String(before), v), before+string(model)
			default:
				after := piece()
				v, want = rt.Concat(v, rt.String(after)), string(model)+after
			}
			made, models = append(made, v), append(models, want)
		}
		for i, v := range made {
			model := []rune(models[i])
			at := random.IntN(len(model) + 1)
			if !rt.Equal(v, rt.String(models[i])) || v.Length() != len(model) || v.Slice(0, at).Text() != string(model[:at]) {
				t.Fatalf("string %d is %q of length %d, want %q", i, v.Text(), v.Length(), models[i])
			}
		}
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestManyStringsGrowInLinearSpace(t *testing.T) {
	const steps = 5000
	texts, more := make([]rt.Value, 20), rt.String("0123456789")
	bytes := allocated(func() {
		for step := range steps {
			for i, text := range texts {
				if (i+step*(i%3))%2 == 0 {
					texts[i] = rt.Concat(text, more)
				} else {
					texts[i] = rt.Concat(more, text)
				}
			}
		}
	})
	if perStep := bytes / uint64(steps*len(texts)); perStep > 400 {
		t.Errorf("%d bytes for each step", perStep)
	}
}

func TestDiscardedExtensionsCostNoCopy(t *testing.T) {
	const steps = 50_000
	text, more := rt.String(""), rt.String(" w")
	bytes := allocated(func() {
		for range steps {
			rt.Concat(text, more)
			rt.Concat(text, rt.String(" another")).Length()
			text = rt.Concat(text, more)
		}
	})
	if bytes/steps > 900 || text.Text() != strings.Repeat(" w", steps) {
		t.Errorf("%d bytes for each step, and %s", bytes/steps, rt.Brief(text))
	}
}

func TestSmallPartsDoNotKeepTheirText(t *testing.T) {
	c, blanks := rt.Context{}, strings.Repeat(" ", 1<<20)
	var kept []rt.Value
	for range 20 {
		text := rt.String(`["ab",` + blanks + `"` + strings.Repeat("c", 300) + `"]`)
		words, _ := PrimWords(c, text)
		trimmed, _ := PrimTrim(c, text.Slice(6, 1<<21))
		decoded, _ := json.PrimDecode(c, text)
		found, _ := regex.PrimFind(c, text, rt.String("ab"))
		kept = append(kept, text.Slice(0, 10), text.Slice(0, 1000), words, trimmed, decoded, found)
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc > 10<<20 {
		t.Errorf("%d MiB are in use", stats.HeapAlloc>>20)
	}
	runtime.KeepAlive(kept)
}

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	long := strings.Repeat("é", 300)
	for _, text := range []string{"😀" + long + "😀", "\xff\x80" + long + "\xe2\x82"} {
		joined := rt.Concat(rt.String(text[:1]), rt.Concat(rt.String(text[1:len(text)-1]), rt.String(text[len(text)-1:])))
		count := len([]rune(text))
		upper, _ := PrimUpper(rt.Context{}, joined)
		if joined.Length() != count || rt.Concat(joined.Slice(0, 99), joined.Slice(99, count)).Text() != text {
			t.Errorf("%q has length %d", joined.Text(), joined.Length())
		}
		if upper.Text() != strings.ReplaceAll(text, "é", "É") {
			t.Errorf("upper gave %q", upper.Text())
		}
		if got, err := host.NewStream("", strings.NewReader(host.ByteOrderMark+text), nil, nil).ReadAll(); got != host.ByteOrderMark+text || err != nil {
			t.Errorf("read %q, %v", got, err)
		}
	}
}

// This would take hours if a step walked the text.
func TestWalkingAStringIsLinear(t *testing.T) {
	const n = 1_000_000
	for _, letter := range []string{"a", "é"} {
		text := rt.String(strings.Repeat(letter, n))
		rest := text
		for i := range n {
			if !text.Slice(i, i+1).EqualsString(letter) || rest.Length() != n-i {
				t.Fatalf("wrong at %d", i)
			}
			rest = rest.Slice(1, n)
		}
	}
}
