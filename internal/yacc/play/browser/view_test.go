package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// fits waits until some elements exist, and all lie between two edges of a box.
func (t tab) fits(selector, box, low, high string) {
	t.Helper()
	t.await(fmt.Sprintf(`((all, box) => all.length ? all.filter(e => {
		const r = e.getBoundingClientRect();
		return r.width > 0 && (r.%[3]s < box.%[3]s - 1 || r.%[4]s > box.%[4]s + 1);
	}).map(e => e.outerHTML) : "none")([...document.querySelectorAll(%[1]q)], document.querySelector(%[2]q).getBoundingClientRect())`,
		selector, box, low, high), "")
}

func TestConflictsAndTheirCures(t *testing.T) {
	p := openTab(t, playtest.Command(t, nil))
	p.choose("#document", "Two conflicts")
	for _, width := range []int64{800, 1280} {
		p.do(chromedp.EmulateViewport(width, 800))
		p.fits("#conflicts :is(.box, .leaf, li, code)", "#conflicts", "left", "right")
		p.fits("#conflicts article:first-child figure", "#conflicts", "top", "bottom")
	}
	p.fits("#conflicts article:first-child .cures", "#conflicts", "top", "bottom")
	p.shows("#conflicts article:first-child .second .origin .leaf", `"if" NAME "then" "print" NAME`)
	p.shows("#conflicts article:first-child .leaf.before", `"else" "else"`)
	p.await(`["!\"else\"", "%fork stmt"].every(cure => document.querySelector(".cures").textContent.includes(cure))`, "true")

	t.Log("a fork settles them, and leaves ties")
	p.selectText("grammar", "// %left '-'")
	p.paste("%fork stmt expr")
	p.shows(".verdict", "No errors 2 warnings")
	p.shows(".badge", " 2")
	p.click("#input .problems li:first-child > :last-child")
	p.await(`document.querySelector("#forks").hidden`, "false")
	p.await(`/taken: \[expr: 9 - 5\].*\nother: \[expr: 9\]/.test(document.querySelector("#forks").textContent)`, "true")
	p.click("#forks article:nth-child(2) .title")
	p.await(selection, "9 - 5 - 2")

	t.Log("Go and JavaScript fork, with no tie")
	for _, title := range []string{"Go", "JavaScript"} {
		p.choose("#document", title)
		p.shows(".verdict, .badge", "No errors No errors  ")
		p.await(`document.querySelector("#forks progress")?.value > 0`, "true")
	}
}

func TestADeepConflictIsInView(t *testing.T) {
	grammar := "%skip / /\n%%\n"
	for i := range 12 {
		grammar += fmt.Sprintf("r%d: '(' r%d ')'\n", i, i+1)
	}
	p := openTab(t, playtest.Command(t, map[string]string{"g.y": grammar + "r12: 'n' | r12 '-' r12"}, "g.y"))
	p.do(chromedp.EmulateViewport(1280, 800))
	p.shows("#conflicts .origin > .title", "r12 r12")
	p.fits("#conflicts :is(figure, .cures)", "#conflicts", "top", "bottom")
}

func TestBisonGrammar(t *testing.T) {
	const grammar = "%define api.pure full\n%union { struct node *tree; }\n%token <tree> NUM\n%type <tree> sum-of\n" +
		"%%\nsum-of: NUM | sum-of '+' sum-of { $$ = add($1->left, @3); } ;\n%%\nint main(void) { return yyparse(); }\n"
	p := openTab(t, playtest.Command(t, map[string]string{"sum.y": grammar, "in": "NUM + NUM"}, "sum.y", "in"))
	p.shows(".verdict", "1 warning No errors")
	p.shows("#conflicts figcaption b", "shift reduce")
	p.click("#tree-tab")
	p.shows("#tree .token .text", "NUM + NUM")
}

func TestLinksOfDiagramsLeadToTheirRules(t *testing.T) {
	p := openTab(t, playtest.Command(t, nil))
	p.choose("#document", "Python")
	p.click("#diagrams-tab")
	p.await(`document.querySelectorAll("#diagrams figure").length > 70`, "true")
	missed := evaluate[[]string](p, `(async () => {
		const panel = document.querySelector("#diagrams"), missed = [];
		for (const href of new Set([...panel.querySelectorAll("a[href^='#rule-']")].map(a => a.getAttribute("href")))) {
			panel.querySelector("a[href='" + href + "']").dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
			await new Promise(requestAnimationFrame);
			const figure = panel.querySelector(".current"), r = figure.getBoundingClientRect(), box = panel.getBoundingClientRect();
			const shows = Math.abs(r.top - box.top) <= 1 || r.top > box.top && r.bottom <= box.bottom + 1;
			if (!shows || "#rule-" + figure.querySelector(".title").textContent.split("(")[0] !== href) missed.push(href);
		}
		return missed;
	})()`)
	if len(missed) > 0 {
		t.Errorf("these links miss: %v", missed)
	}
}

func TestNarrowWindows(t *testing.T) {
	p := openLists(t, strings.Repeat("(", 60)+"innermost"+strings.Repeat(")", 60)+";")
	p.do(chromedp.EmulateViewport(800, 800))
	for _, text := range []string{"(", "innermost"} {
		p.selectText("input", text)
		p.await(`document.querySelector("#tree [aria-selected=true] .text")?.textContent`, text)
		p.fits("#tree .row > *", "#tree", "left", "right")
		p.await(`[...document.querySelectorAll("#tree .text")].every(e => e.scrollWidth <= e.clientWidth)`, "true")
	}
	p.selectText("grammar", "%start")
	p.paste("%strat") // for the longest verdict
	p.shows("#input .verdict", "Waiting for the grammar")
	p.fits("#input .bar > *, [role=tab]", "#input", "left", "right")
	p.undo()

	t.Log("with the panes below each other, pointing does not scroll the page")
	p.do(chromedp.EmulateViewport(700, 800))
	evaluate[bool](p, `document.querySelector("#diagrams-tab").click(), scrollTo(0, 0), true`)
	p.hover("#grammar .lines > :nth-child(6) > :first-child")
	p.shows("#diagrams .current .title", "item")
	p.await("scrollY", "0")
}

func TestMarksGoWithABrokenGrammar(t *testing.T) {
	p := openLists(t, "(a, 12;")
	p.shows("#input .lines .error", ";")
	p.selectText("grammar", "%%")
	p.paste("%")
	p.selectText("input", "a, 12;")
	p.press("some other text")
	p.hover("#tree-1")
	p.settle()
	p.shows("#input .lines", "(some other text")
	p.await(`document.querySelectorAll("#input :is(.lines, .gutter) [class]:not([class=''])").length`, "0")
}

func TestKeys(t *testing.T) {
	p := openLists(t, ") a;\n(b, c);\nd; e; f; g; h;\n(i;\n")

	t.Log("F8 goes round all the problems, from one at the very start")
	p.shows("#input .message .place", "1:1 4:3")
	p.selectText("input", "")
	for _, want := range []string{")", ";", ")"} {
		p.press(kb.F8)
		p.await(selection, want)
	}

	t.Log("a folded node stays so")
	p.selectText("input", ") a;\n(b, c);\nd; e; f; g; h;\n(i;\n")
	p.paste("a;\n(b, c);\n")
	p.shows("#tree .text", "a ; ( b , c ) ;")
	p.click("#tree-4 .fold")
	p.selectText("input", "a")
	p.press("x; y")
	p.shows("#tree .text", "x ; y ; ;")

	t.Log("Tab and Shift+Tab shift the selected lines")
	p.selectText("input", "y;\n(b")
	p.press(kb.Tab + kb.Tab)
	p.press(kb.Tab, chromedp.ModifierShift)
	p.shows(inputText, "    x; y;\n    (b, c);\n")

	t.Log("a hovered tab is not underlined")
	p.hover("#tokens-tab")
	p.await(`getComputedStyle(document.querySelector("#tokens-tab:hover")).borderBottomColor`, "rgba(0, 0, 0, 0)")
}

func TestAQuotedSpaceShows(t *testing.T) {
	p := openTab(t, playtest.Command(t, map[string]string{"g.y": "%skip /\\n/\n%%\ns: 'a' ' ' 'b' ' ' 'c'", "in": "a bc"}, "g.y", "in"))
	p.shows("#input .fix code", "␣")
	p.shows("#tree .token .text", "a ␣ b c")
	p.shows("#diagrams .literal + text", "a ␣ b ␣ c")
}

func TestDocPage(t *testing.T) {
	cmd := playtest.Command(t, nil)
	page, err := exec.Command(cmd.Path, "doc", "../../../../examples/python/python.y").Output()
	playtest.Check(t, err)
	path := filepath.Join(cmd.Dir, "python.html")
	playtest.Check(t, os.WriteFile(path, page, 0o666))
	p := blankTab(t)
	p.do(chromedp.EmulateViewport(800, 800), chromedp.Navigate("file://"+path+"#rule-arguments"))
	for _, c := range []struct{ link, title string }{
		{"#rule-arguments a[href='#rule-argument']", "argument"},
		{"nav a[href='#rule-commas']", "commas(X)"},
	} {
		p.do(chromedp.MouseClickXY(p.middle(c.link)))
		p.shows(":target h3", c.title)
	}
}
