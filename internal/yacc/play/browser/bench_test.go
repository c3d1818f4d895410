package browser

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/letlang-go/letc/examples"
	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// stopwatch makes the page time each edit, from before the browser changes the text
// until after the frame that shows the results.
const stopwatch = `{
	addEventListener("beforeinput", () => {
		const began = performance.now();
		window.lap = new Promise(done => new MutationObserver((_, observer) => {
			if (document.body.ariaBusy === "true") return;
			observer.disconnect();
			requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
		}).observe(document.body, {attributes: true}));
	}, {capture: true}); // ahead of the page's own listener
	true
}`

// selectLastButOne narrows the selection to that one of its characters.
const selectLastButOne = `{
	const area = document.activeElement;
	area.setSelectionRange(area.selectionEnd - 2, area.selectionEnd - 1);
	true
}`

// definition matches where a rule, a function or a class starts.
var definition = regexp.MustCompile(`\n\n(\w+:|def |class )`)

// BenchmarkEdit edits a Python file of 100 kB, or the one that PYTHON_FILE names, and
// then its grammar, in the browser. An edit is one key, typed over the last character
// of a line but one, and every other edit makes a mistake. The case "composed" sends its
// text as an input method does, which Chromium is slow to take into a long textarea.
func BenchmarkEdit(b *testing.B) {
	grammar, err := fs.ReadFile(examples.Files, "python/python.y")
	playtest.Check(b, err)
	sample, err := fs.ReadFile(examples.Files, "python/testdata/sample.txt")
	playtest.Check(b, err)
	large := strings.Repeat(string(sample), 100_000/len(sample)+1)
	if path := os.Getenv("PYTHON_FILE"); path != "" {
		text, err := os.ReadFile(path)
		playtest.Check(b, err)
		large = string(text)
	}
	for _, c := range []struct{ name, pane, input, right, wrong string }{
		{"input", "input", large, "typed = f(1, 2)", "typed = f(1, ()"},
		{"composed", "input", large, "typed = f(1, 2)", "typed = f(1, ()"},
		{"grammar", "grammar", string(sample), "simple: '?' NAME ", "simple: '?' NAMX "},
		{"conflict", "grammar", string(sample), "simple: NAME '?'", "simple: NAME ';'"},
		{"grammar-with-input", "grammar", large, "simple: '?' NAME ", "simple: '?' NAMX "},
	} {
		b.Run(c.name, func(b *testing.B) {
			files := map[string]string{"grammar": string(grammar), "input": c.input}
			text := files[c.pane]
			middle := len(text)/2 + definition.FindStringIndex(text[len(text)/2:])[0] + 1
			files[c.pane] = text[:middle] + c.right + "\n" + text[middle:]
			p := openTab(b, playtest.Command(b, files, "grammar", "input"))
			_, err := chromedp.Call(p.ctx, network.Disable, cdp.Empty{}) // or it keeps a copy of each answer
			playtest.Check(b, err)
			evaluate[bool](p, stopwatch)
			lines := []string{c.right, c.wrong}
			var times []float64
			used := map[string]float64{}
			for i := 0; b.Loop(); i++ {
				p.selectText(c.pane, lines[i%2])
				evaluate[bool](p, selectLastButOne)
				p.settle()
				addProcessorTime(used, "self", -1)
				line := lines[1-i%2]
				key := line[len(line)-2 : len(line)-1]
				if c.name == "composed" {
					p.paste(key)
				} else {
					p.press(key)
				}
				times = append(times, evaluate[float64](p, "lap"))
				addProcessorTime(used, "self", +1)
				p.await(fmt.Sprintf(`document.querySelector("#%s .verdict").matches(".error")`, c.pane), fmt.Sprint(i%2 == 0))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "p50-ms")
			b.ReportMetric(times[len(times)*9/10], "p90-ms")
			for user, ms := range used {
				b.ReportMetric(ms/float64(len(times)), user+"-cpu-ms")
			}
		})
	}
}

// addProcessorTime adds or subtracts the milliseconds that all the processes below
// one have run for, under "server" and "browser". Only Linux tells.
func addProcessorTime(used map[string]float64, parent string, sign float64) {
	for _, pid := range threadFiles(parent, "children") {
		user := "browser"
		if name, _ := os.ReadFile("/proc/" + pid + "/comm"); string(name) == "letyacc\n" {
			user = "server"
		}
		var nanoseconds float64
		for stat := range slices.Chunk(threadFiles(pid, "schedstat"), 3) {
			fmt.Sscan(stat[0], &nanoseconds)
			used[user] += sign * nanoseconds / 1e6
		}
		addProcessorTime(used, pid, sign)
	}
}

// threadFiles returns the words in one file of each of a process's threads.
func threadFiles(pid, name string) (words []string) {
	paths, _ := filepath.Glob(filepath.Join("/proc", pid, "task/*", name))
	for _, path := range paths {
		text, _ := os.ReadFile(path) // the thread may have ended
		words = append(words, strings.Fields(string(text))...)
	}
	return words
}
