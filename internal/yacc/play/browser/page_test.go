package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

const (
	grammarText = "#grammar textarea"
	inputText   = "#input textarea"
	pointedText = "#input .pointed"
	selectedRow = "#tree [aria-selected=true] :is(.kind, .text)"
	selection   = "(area => area.value?.slice(area.selectionStart, area.selectionEnd))(document.activeElement)"
)

// windows returns a text as Windows saves it.
func windows(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

// The files are as Windows saves them, and the input has characters of two UTF-16 units.
func TestPageWithFiles(t *testing.T) {
	const broken, mended = "😀😀;\n(a,\n🪐, 12;\n", "😀😀;\n(a,\n🪐, 12);\n"
	p := openTab(t, playtest.Command(t, map[string]string{"lists.y": windows(playtest.Lists), "in.txt": windows(broken)}, "lists.y", "in.txt"))

	t.Log("an error is marked, and its fix can be undone")
	p.shows("#input .lines .error", ";")
	p.shows("#input .message .place", "3:6")
	p.click("#input .fix")
	p.shows(inputText, mended)
	p.shows(".verdict", "No errors No errors")
	p.press("z", chromedp.ModifierCtrl)
	p.shows(inputText, broken)
	p.press(kb.F8)
	p.await(selection, ";")
	p.press(".", chromedp.ModifierCtrl)
	p.shows(inputText, mended)

	t.Log("pointing, both ways")
	p.shows("#tree .node .kind", "file Word List Word Word Word")
	p.hover("#tree-2")
	p.shows(pointedText, "😀😀")
	p.hover("#input .role-number")
	p.shows(selectedRow, "WORD 12")
	p.shows("#tree .path span", "file List Word WORD")

	t.Log("the tree by keyboard")
	p.selectText("input", "🪐")
	p.shows(selectedRow, "WORD 🪐")
	p.press(kb.Enter, chromedp.ModifierCtrl)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	p.shows("#tree .node .kind", "file Word List")
	p.press(kb.Enter)
	p.await(selection, "(a,\n🪐, 12)")
	x, y := p.middle("#tree-2")
	p.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.await(selection, "😀😀")

	t.Log("tokens, and another start")
	p.click("#tokens-tab")
	p.shows("#tokens .text", "😀😀 ; ( a , 🪐 , 12 ) ;")
	p.choose("#start", "item")
	p.selectText("input", mended)
	p.paste("(b)")
	p.click("#tree-tab")
	p.shows("#tree .node .kind", "List Word")

	t.Log("a mistake in the grammar")
	p.selectText("grammar", "WORD -> Word")
	p.paste("WORDS -> Atom")
	p.shows("#grammar .lines .error", "WORDS")
	p.shows("#input .verdict", "Waiting for the grammar")
	p.click("#grammar .fix")
	p.shows("#tree .node .kind", "List Atom")

	t.Log("edits outlast a reload and a reset")
	p.do(chromedp.Reload())
	p.shows("#tree .node .kind", "List Atom")
	p.click("#reset")
	p.shows(inputText, broken)
	p.click("#reset")
	p.shows("#tree .node .kind", "List Atom")

	t.Log("the download is saved as the file was")
	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads})
	playtest.Check(t, err)
	p.click("#download")
	want := windows(strings.Replace(playtest.Lists, "-> Word", "-> Atom", 1))
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got, err := os.ReadFile(filepath.Join(downloads, "lists.y"))
		if string(got) == want {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("downloaded %q (%v)", got, err)
		}
	}
}

func TestPageWithExamples(t *testing.T) {
	p := openTab(t, playtest.Command(t, nil))
	p.shows(".verdict", "No errors No errors")

	t.Log("diagrams lead to each other, and to the grammar")
	p.click("#diagrams-tab")
	p.shows("#diagrams .title", "file statement expr")
	p.click(`#diagrams a[href="#rule-statement"]`)
	p.shows("#diagrams .current .title", "statement")
	p.press(kb.Enter)
	p.await(selection, "statement")

	t.Log("a random input can be undone")
	const readInput = `document.querySelector("#input textarea").value`
	before := evaluate[string](p, readInput)
	p.click("#sample")
	p.await(readInput+" === "+scriptString(before), "false")
	p.press("z", chromedp.ModifierCtrl)
	p.shows(inputText, before)

	t.Log("conflicts are drawn, and can be settled")
	p.choose("#document", "Two conflicts")
	p.shows("#conflicts figcaption b", "shift reduce shift reduce")
	p.shows("#conflicts article:last-child .first .origin .leaf", "NAME '-' NAME")
	p.hover("#conflicts .first .origin > .title")
	p.await(`document.querySelector("#grammar .pointed")?.textContent`, `"if"`)
	for range 3 {
		p.selectText("grammar", "// %")
		p.paste("%")
	}
	p.shows(".verdict", "No errors No errors")
	p.shows("#conflicts", "No conflicts to explain.")

	t.Log("each example keeps its edits, and a reload stays with the example")
	p.choose("#document", "Python")
	p.shows("#tree-0 .kind", "Module")
	p.choose("#document", "Two conflicts")
	p.do(chromedp.Reload())
	p.shows("#tree-0 .kind", "program")
	p.shows(".verdict", "No errors No errors")

	t.Log("Tab indents, or after Escape leaves")
	p.selectText("input", "hungry")
	p.press("x" + kb.Enter + kb.Tab + "y" + kb.Enter)
	p.await(readInput+".slice(0, 15)", "if x\n    y\n    ")
	p.press(kb.Escape + kb.Tab)
	p.await("document.activeElement.tagName", "BUTTON")

	t.Log("the theme")
	const ink = "getComputedStyle(document.body).color"
	first := evaluate[string](p, ink)
	p.click("#theme")
	p.await(ink+" === "+scriptString(first), "false")
}

func TestPageKeepsTextAsText(t *testing.T) {
	const markup = `</svg></textarea><img/id=injected/src=x>`
	grammar := "%skip /\\s+/\n%%\n// " + markup + "\ne: e e | \"" + markup + "\""
	p := openTab(t, playtest.Command(t, map[string]string{"a&lt;b.y": grammar, "in": markup + " <i>"}, "a&lt;b.y", "in"))
	p.await("document.title", "a&lt;b.y – letyacc play")
	p.await(`document.querySelector("#conflicts .leaf").textContent`, `"`+markup+`"`)
	p.click("#diagrams-tab")
	p.shows("#diagrams figcaption span", markup)
	p.shows("#diagrams .literal + text", markup)
	p.click("#tree-tab")
	p.shows("#tree .token .text", markup)
	p.await(`document.querySelectorAll("main :is(img, i)").length`, "0")
}

func TestPageDrawsOnlyWhatIsInView(t *testing.T) {
	input := strings.Repeat("(a, b);\n", 5000) + "last;"
	p := openLists(t, input)
	p.click("#tree-0")
	p.press(kb.End + kb.ArrowUp)
	p.shows(pointedText, "last")
	p.shows("#input .gutter :last-child", "5001")
	p.await(`document.querySelectorAll("*").length < 2000`, "true")
}
