package rt

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

// Strings share their memory, so each must still hold its text after all the rest are made.
func TestStringsAgainstModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pieces := range [][]string{{"a", "bc", " "}, {"a", "é", "😀 ", "\u2003"}} {
		piece := func() string { return strings.Repeat(pieces[random.IntN(len(pieces))], random.IntN(40)) }
		made, models := []Value{String("")}, []string{""}
		for range 4000 {
			from := max(0, len(made)-1-random.IntN(8)/5*random.IntN(6))
			v, model := made[from], []rune(models[from])
			var want string
			switch random.IntN(8) {
			case 0:
				start, end := random.IntN(len(model)/3+1), len(model)+2-random.IntN(len(model)/3+4)
				v, _ = PrimSlice(Context{}, v, Number(float64(start)), Number(float64(end)))
				want = string(model[start:max(start, min(end, len(model)))])
			case 1:
				v, _ = PrimTrim(Context{}, v)
				want = strings.TrimSpace(string(model))
			case 2:
				before, after := piece(), piece()
				v, want = Concat(String(before), v, Number(1), String(after)), before+string(model)+"1"+after
			case 3:
				before := piece()
				v, want = Concat(String(before), v), before+string(model)
			default:
				after := piece()
				v, want = Concat(v, String(after)), string(model)+after
			}
			made, models = append(made, v), append(models, want)
		}
		for i, v := range made {
			model := []rune(models[i])
			at := random.IntN(len(model) + 1)
			if !Equal(v, String(models[i])) || v.codePoints() != len(model) || v.slice(0, at).Text() != string(model[:at]) {
				t.Fatalf("string %d is %q of length %d, want %q", i, v.Text(), v.codePoints(), models[i])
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
	texts, more := make([]Value, 20), String("0123456789")
	bytes := allocated(func() {
		for step := range steps {
			for i, text := range texts {
				if (i+step*(i%3))%2 == 0 {
					texts[i] = Concat(text, more)
				} else {
					texts[i] = Concat(more, text)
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
	text, more := String(""), String(" w")
	bytes := allocated(func() {
		for range steps {
			Concat(text, more)
			Concat(text, String(" another")).codePoints()
			text = Concat(text, more)
		}
	})
	if bytes/steps > 900 || text.Text() != strings.Repeat(" w", steps) {
		t.Errorf("%d bytes for each step, and %s", bytes/steps, Brief(text))
	}
}

func TestSmallPartsDoNotKeepTheirText(t *testing.T) {
	c, blanks := Context{}, strings.Repeat(" ", 1<<20)
	var kept []Value
	for range 20 {
		text := String(`["ab",` + blanks + `"` + strings.Repeat("c", 300) + `"]`)
		words, _ := PrimWords(c, text)
		trimmed, _ := PrimTrim(c, text.slice(6, 1<<21))
		decoded, _ := PrimJsonDecode(c, text)
		found, _ := PrimRegexFind(c, text, String("ab"))
		kept = append(kept, text.slice(0, 10), text.slice(0, 1000), words, trimmed, decoded, found)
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
		joined := Concat(String(text[:1]), Concat(String(text[1:len(text)-1]), String(text[len(text)-1:])))
		count := len([]rune(text))
		upper, _ := PrimUpper(Context{}, joined)
		if joined.codePoints() != count || Concat(joined.slice(0, 99), joined.slice(99, count)).Text() != text {
			t.Errorf("%q has length %d", joined.Text(), joined.codePoints())
		}
		if upper.Text() != strings.ReplaceAll(text, "é", "É") {
			t.Errorf("upper gave %q", upper.Text())
		}
		if got, err := NewIOCap("", strings.NewReader(byteOrderMark+text), nil, nil).ReadAll(); got != byteOrderMark+text || err != nil {
			t.Errorf("read %q, %v", got, err)
		}
	}
}

// This would take hours if a step walked the text.
func TestWalkingAStringIsLinear(t *testing.T) {
	const n = 1_000_000
	for _, letter := range []string{"a", "é"} {
		text := String(strings.Repeat(letter, n))
		rest := text
		for i := range n {
			if !text.slice(i, i+1).EqualsString(letter) || rest.codePoints() != n-i {
				t.Fatalf("wrong at %d", i)
			}
			rest = rest.slice(1, n)
		}
	}
}
