package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// atoms is [playtest.Lists] after renameWord.
var atoms = strings.Replace(playtest.Lists, "-> Word", "-> Atom", 1)

func (t tab) renameWord() {
	t.Helper()
	t.selectText("grammar", "Word")
	t.paste("Atom")
	t.shows(grammarText, atoms)
}

func (t tab) undo() { t.Helper(); t.press("z", chromedp.ModifierCtrl) }
func (t tab) redo() { t.Helper(); t.press("z", chromedp.ModifierCtrl, chromedp.ModifierShift) }

func TestEachTextHasItsOwnHistory(t *testing.T) {
	p := openLists(t, "a;")

	t.Log("an undo stays in its pane, and takes back a word at a time")
	p.selectText("input", "a")
	p.press("one; two")
	p.renameWord()
	p.selectText("input", "one")
	p.undo()
	p.shows(inputText, "one;;")
	for range 3 {
		p.undo()
	}
	p.shows(inputText, "a;")
	p.shows(grammarText, atoms)
	p.redo()
	p.press("y", chromedp.ModifierCtrl)
	p.shows(inputText, "one; two;")

	t.Log("and in its document")
	p.choose("#document", "Blank")
	p.shows(".verdict", "Empty Waiting for the grammar")
	p.click(inputText)
	p.press("x")
	p.undo()
	p.undo()
	p.shows("textarea", " ")
	p.choose("#document", "lists.y")
	p.selectText("grammar", "Atom")
	p.undo()
	p.shows(grammarText, playtest.Lists)
	p.redo()

	t.Log("Reset is undone in both panes at once")
	p.click("#reset")
	p.shows("textarea", playtest.Lists+" a;")
	p.undo()
	p.shows("textarea", atoms+" one; two;")

	t.Log("or in each, even after another key and a reload")
	p.click("#reset")
	p.selectText("input", "a")
	p.press("b")
	p.do(chromedp.Reload())
	p.selectText("input", "b")
	p.undo()
	p.undo()
	p.selectText("grammar", "Word")
	p.undo()
	p.shows("textarea", atoms+" one; two;")
	p.shows("#tree .node .kind", "file Atom Atom")
}

func TestTabsShareEdits(t *testing.T) {
	first := openLists(t, "a;")
	second := first.another()
	first.raise()
	first.renameWord()
	second.raise()
	second.selectText("input", "a")
	second.press("b")
	second.shows("textarea", atoms+" b;")
	first.raise()
	first.selectText("input", "b")
	first.press(kb.ArrowRight + "c")
	for _, p := range []tab{first, second} {
		p.raise()
		p.shows("textarea", atoms+" bc;")
		p.do(chromedp.Reload())
		p.shows("textarea", atoms+" bc;")
	}
}

func TestEditsOutlastARestart(t *testing.T) {
	cmd := playtest.Command(t, map[string]string{"lists.y": playtest.Lists, "in": "a;"}, "lists.y", "in")
	p := openTab(t, cmd)
	restart := func(grammar string) {
		t.Helper()
		p.settle()
		before := evaluate[string](p, "location.href")
		playtest.Check(t, os.WriteFile(filepath.Join(cmd.Dir, "lists.y"), []byte(grammar), 0o666))
		var url string
		cmd, url = playtest.Restart(t, cmd)
		if strings.HasPrefix(before, url) {
			t.Errorf("the address is %s again", url)
		}
		p.do(chromedp.Navigate(url))
	}
	p.renameWord()
	p.selectText("input", "a")
	p.press("b")
	restart(playtest.Lists)
	p.shows("textarea", atoms+" b;")

	t.Log("the grammar was downloaded over its file")
	restart(atoms)
	p.shows("textarea", atoms+" b;")
	p.shows("#notice", "")

	t.Log("the file changed under an edit")
	p.selectText("grammar", "Atom")
	p.paste("Mine")
	restart(playtest.Lists)
	p.shows("textarea", playtest.Lists+" b;")
	p.await(`document.querySelector("#notice").textContent.includes("Ctrl+Z")`, "true")
	p.undo()
	p.shows("#tree .node .kind", "file Mine")
}

// The file is all that the first release left in the storage, after edits to three documents.
func TestEditsOfTheFirstReleaseOpen(t *testing.T) {
	stored, err := os.ReadFile("testdata/first-release.json")
	playtest.Check(t, err)
	p := openTab(t, playtest.Command(t, map[string]string{"lists.y": windows(playtest.Lists), "in.txt": windows("a;\n")}, "lists.y", "in.txt"))
	evaluate[bool](p, fmt.Sprintf("Object.assign(localStorage, %s), true", stored))
	for range 2 { // the second time, they have moved
		p.do(chromedp.Reload())
		p.shows("textarea, #start, #theme", "Light "+atoms+" item (é😀,\nb)")
		p.choose("#document", "Python")
		p.shows("textarea", "%token N /\\d/\n%%\nmine: N\n 7")
		p.choose("#document", "gone.y (saved earlier)")
		p.shows("textarea", "%%\ns: 'b'\n b")
		p.choose("#document", "lists.y")
	}
	p.click("#reset")
	p.shows("textarea", playtest.Lists+" a;\n")
	p.do(chromedp.Reload())
	p.shows("textarea", playtest.Lists+" a;\n")
}

func TestFullStorage(t *testing.T) {
	p := openLists(t, "a;")
	evaluate[bool](p, `for (let size = 1 << 23; size > 0; size >>= 1) try { localStorage["other" + size] = "x".repeat(size) } catch {}; true`)
	p.renameWord()
	p.await(`document.querySelector("#notice").textContent.includes("cannot store")`, "true")
	p.await(`dispatchEvent(new Event("beforeunload", {cancelable: true}))`, "false")
	p.choose("#document", "JSON")
	p.choose("#document", "lists.y")
	p.shows(grammarText, atoms)

	evaluate[bool](p, "localStorage.clear(), true")
	p.selectText("grammar", "Atom")
	p.paste("Kept")
	p.shows("#notice", "")
	p.do(chromedp.Reload())
	p.shows("#tree .node .kind", "file Kept")
}
