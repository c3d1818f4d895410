package repair_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// samples returns correct inputs of a language.
func samples(tb testing.TB, name string) []string {
	switch name {
	case "python":
		return []string{read(tb, "../../examples/python/testdata/count.py"), read(tb, "../../examples/python/testdata/forms.py")}
	case "golang":
		return []string{read(tb, "skip.go")}
	case "script":
		return []string{read(tb, "testdata/script.txt")}
	}
	return []string{read(tb, "../../examples", name, "testdata/sample.txt")}
}

// A victim is a correct input, ready to be given a mistake.
type victim struct {
	*workbench.Bench
	src    string
	tokens []flat.Token
}

func newVictim(b *workbench.Bench, src string) victim {
	return victim{b, src, b.Lexer.Tokens(src)}
}

func (v victim) pick(rng *rand.Rand) (before, text, after string) {
	span := v.tokens[rng.IntN(len(v.tokens))].Span()
	return v.src[:span.Start], v.src[span.Start:span.End], v.src[span.End:]
}

// slip drops, adds or changes one token, and keeps the indentation.
func (v victim) slip(rng *rand.Rand) string {
	before, text, after := v.pick(rng)
	_, other, _ := v.pick(rng)
	text = []string{"", other + " " + text, other}[rng.IntN(3)]
	if strings.TrimRight(before, " \n") == before {
		return before + " " + text + " " + after
	}
	return before + strings.TrimLeft(text+" "+strings.TrimLeft(after, " "), " ")
}

// misspell drops, adds, changes or swaps letters in a keyword.
func (v victim) misspell(rng *rand.Rand) string {
	for {
		tok := v.tokens[rng.IntN(len(v.tokens))]
		word := v.src[tok.Start:tok.End]
		if len(word) < 2 || !strings.EqualFold(v.Grammar.Tokens[tok.Kind-1].Display, word) || strings.ToUpper(word) == strings.ToLower(word) {
			continue
		}
		i, letter := 1+rng.IntN(len(word)-1), string(rune('a'+rng.IntN(26)))
		typed := []string{
			word[:i] + word[i+1:],
			word[:i] + letter + word[i:],
			word[:i] + letter + word[i+1:],
			word[:i-1] + word[i:i+1] + word[i-1:i] + word[i+1:],
		}[rng.IntN(4)]
		return v.src[:tok.Start] + typed + v.src[tok.End:]
	}
}

// wrong returns the first damaged text that does not parse.
func (v victim) wrong(rng *rand.Rand, damage func(victim, *rand.Rand) string) string {
	for {
		src := damage(v, rng)
		file := source.NewFile("", []byte(src))
		if _, errs := v.Language.Parse(file, 0, &front.Options{Options: parse.Options{FirstError: true}}); len(errs) > 0 {
			return src
		}
	}
}

func sameKind(a, b flat.Token) bool { return a.Kind == b.Kind }

func TestRates(t *testing.T) {
	const trials = 400
	for _, c := range []struct {
		language, mistake     string
		one, parses, restored float64 // the least percentages
	}{
		{"python", "slip", 98, 99, 58},
		{"python", "misspelling", 99, 99, 95},
		{"sql", "slip", 98, 99, 62},
		{"sql", "misspelling", 99, 99, 99},
		{"script", "slip", 98, 99, 63},
		{"script", "misspelling", 99, 99, 99},
		{"config", "slip", 97, 99, 52},
		{"golang", "slip", 98, 99, 60},
		{"javascript", "slip", 98, 99, 55},
	} {
		t.Run(c.language+"/"+c.mistake, func(t *testing.T) {
			b, sources := language(t, c.language), samples(t, c.language)
			damage := map[string]func(victim, *rand.Rand) string{"slip": victim.slip, "misspelling": victim.misspell}[c.mistake]
			rng := rand.New(rand.NewPCG(1, 1))
			var one, parses, restored float64
			for i := range trials {
				v := newVictim(b, sources[i%len(sources)])
				errs, fixed := mend(b, v.wrong(rng, damage))
				if len(errs) == 1 {
					one += 100.0 / trials
				}
				if left, _ := mend(b, fixed); len(left) == 0 {
					parses += 100.0 / trials
				}
				if slices.EqualFunc(newVictim(b, fixed).tokens, v.tokens, sameKind) {
					restored += 100.0 / trials
				}
			}
			t.Logf("%.1f%% get one message, %.1f%% parse when fixed, %.1f%% are restored", one, parses, restored)
			if one < c.one || parses < c.parses || restored < c.restored {
				t.Errorf("want %v%%, %v%% and %v%%", c.one, c.parses, c.restored)
			}
		})
	}
}

var damaged = flag.Int("damaged", 100, "how many damaged texts of each language to try")

// TestDamagedText changes bytes and not tokens, so that strings, comments and indentation suffer too.
func TestDamagedText(t *testing.T) {
	const alphabet = "\"'`\\\n\n\t  ()[]{}$#-*/<=:,;x1\xE9"
	rng := rand.New(rand.NewPCG(2, 2))
	for _, name := range []string{"python", "config", "sql", "script", "golang", "javascript"} {
		whole := samples(t, name)[0]
		for range *damaged {
			src := []byte(whole[:rng.IntN(len(whole))+1])
			for range 1 + rng.IntN(3) {
				src[rng.IntN(len(src))] = alphabet[rng.IntN(len(alphabet))]
			}
			checkMended(t, language(t, name), string(src))
		}
	}
}

// BenchmarkSlip times the whole parse of about 2 kB with one mistake, tree and all.
func BenchmarkSlip(b *testing.B) {
	for _, name := range []string{"python", "sql", "script"} {
		b.Run(name, func(b *testing.B) {
			var src string
			for all := samples(b, name); len(src) < 1800; all = append(all[1:], all[0]) {
				src += all[0]
			}
			v, rng := newVictim(language(b, name), src), rand.New(rand.NewPCG(3, 3))
			var files []*source.File
			for range 1000 {
				files = append(files, source.NewFile("a", []byte(v.wrong(rng, victim.slip))))
			}
			var times []float64
			for b.Loop() {
				start := time.Now()
				v.Parse(files[len(times)%len(files)], 0)
				times = append(times, time.Since(start).Seconds()*1000)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(src)), "bytes")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*99/100], "p99-ms")
		})
	}
}

// BenchmarkLayoutGarbage parses Python's tokens in a random order. The time for each byte must not grow with the size.
func BenchmarkLayoutGarbage(b *testing.B) {
	v, rng := newVictim(language(b, "python"), samples(b, "python")[0]), rand.New(rand.NewPCG(4, 4))
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1MB", 1 << 20}, {"10MB", 10 << 20}} {
		var src []byte
		for len(src) < size.bytes {
			_, text, _ := v.pick(rng)
			src = append(src, text+[]string{" ", " ", " ", " ", "\n", "\n  "}[rng.IntN(6)]...)
		}
		b.Run(size.name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				v.Parse(source.NewFile("a", src), 0)
			}
		})
	}
}

// TestScraps tries texts so short that every edit lies at an edge.
func TestScraps(t *testing.T) {
	scraps := strings.Split("a|1|\"|'|\"\"\"|\\|\n|\r\n|\n  |\t| |(|)|{|}|${|/*|*/|/|\"\"|[|]]|<<A\n|#|:|=|;|if|selct|match|!|?|\xE9|\uFEFF", "|")
	rng := rand.New(rand.NewPCG(5, 5))
	for _, name := range []string{"python", "config", "sql", "script", "long", "ends"} {
		for range 500 {
			var src string
			for range rng.IntN(6) {
				src += scraps[rng.IntN(len(scraps))]
			}
			checkMended(t, language(t, name), src)
		}
	}
}
