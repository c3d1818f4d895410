// Package browser tests the playground's page in Chromium. It is a module of its
// own, so that users of letc do not inherit chromedp. The tests of package play run it.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"text/template"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// shared is the one browser of all the tests, since it is slow to start. It is nil until one needs it.
var (
	shared      context.Context
	stopBrowser context.CancelFunc
)

func TestMain(m *testing.M) {
	playtest.Main(m)
	if shared != nil {
		chromedp.Cancel(shared)
		stopBrowser()
	}
}

// patience is how long the page may take to reach a state, on however busy a machine.
const patience = 2 * time.Minute

// A tab is the playground in headless Chromium. An error in its console fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func findBrowser(tb testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("NEED_BROWSER") != "" {
		tb.Fatal("Chromium is not on the PATH")
	}
	tb.Skip("Chromium is not on the PATH")
	return ""
}

func openTab(tb testing.TB, cmd *exec.Cmd) tab {
	t, url := blankTab(tb), playtest.Serve(tb, cmd)
	// An earlier test may have had the same port.
	_, err := chromedp.Call(t.ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: url, StorageTypes: "local_storage"})
	playtest.Check(t, err)
	t.do(chromedp.Navigate(url))
	t.settle()
	return t
}

// openLists opens [playtest.Lists] with an input.
func openLists(tb testing.TB, input string) tab {
	return openTab(tb, playtest.Command(tb, map[string]string{"lists.y": playtest.Lists, "in": input}, "lists.y", "in"))
}

// another opens the same address in a second tab.
func (t tab) another() tab {
	other := blankTab(t.TB)
	other.do(chromedp.Navigate(evaluate[string](t, "location.href")))
	return other
}

// raise brings a tab to the front, since no other is drawn.
func (t tab) raise() {
	_, err := chromedp.Call(t.ctx, page.BringToFront, cdp.Empty{})
	playtest.Check(t, err)
}

func startBrowser(tb testing.TB) {
	// chromedp turns the sandbox off only for root.
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(tb)), chromedp.StartTimeout(patience), chromedp.WindowSize(1360, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})
	var allocator context.Context
	allocator, stopBrowser = chromedp.NewExecAllocator(context.Background(), options...)
	shared, _ = chromedp.NewContext(allocator)
	playtest.Check(tb, chromedp.Do(shared, chromedp.Navigate("about:blank")))
}

func blankTab(tb testing.TB) tab {
	if shared == nil {
		startBrowser(tb)
	}
	ctx, closeTab := chromedp.NewContext(shared)
	playtest.Check(tb, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	messages, ended := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(ended)
		for m, err := range messages {
			// The server stops before the browser does.
			if err == nil && tb.Context().Err() == nil && (m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleException) {
				tb.Error("in the console:", m.Text)
			}
		}
	}()
	tb.Cleanup(func() {
		closeTab()
		<-ended
	})
	return tab{tb, ctx}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	playtest.Check(t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](t tab, script string) T {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	playtest.Check(t, err)
	return value
}

// await waits until a script gives a value.
func (t tab) await(script, want string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := evaluate[string](t, "String("+script+")")
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s\n got %q\nwant %q", script, got, want)
		}
	}
}

// settle waits for the results of all edits, and for the frame that shows them.
func (t tab) settle() {
	t.Helper()
	t.await("document.body.ariaBusy", "false")
	evaluate[bool](t, "new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))")
}

// shows waits until the elements that match a selector have some texts, joined by blanks.
func (t tab) shows(selector, want string) {
	t.Helper()
	t.await(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.value || e.textContent).join(' ')", selector), want)
}

func (t tab) click(selector string) {
	t.Helper()
	t.settle()
	t.do(chromedp.MouseClickXY(t.middle(selector)))
}

func (t tab) hover(selector string) {
	t.Helper()
	t.settle()
	x, y := t.middle(selector)
	t.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (t tab) middle(selector string) (x, y float64) {
	t.Helper()
	t.await(fmt.Sprintf("document.querySelector(%q) !== null", selector), "true")
	at := evaluate[[2]float64](t, fmt.Sprintf(
		"{ const r = document.querySelector(%q).getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }", selector))
	return at[0], at[1]
}

// press types keys. Unlike chromedp.KeyEvent it sends a key's text with the key, as a
// keyboard does, so that the page can prevent it.
func (t tab) press(keys string, modifiers ...chromedp.Modifier) {
	t.Helper()
	t.settle()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, *event)
			playtest.Check(t, err)
		}
	}
}

// paste puts text in place of the selection.
func (t tab) paste(text string) {
	t.Helper()
	_, err := chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: text})
	playtest.Check(t, err)
}

// selectText focuses a pane's editor, and selects the first place that has some text.
func (t tab) selectText(pane, text string) {
	t.Helper()
	t.await(fmt.Sprintf(`((area, text) => {
		const at = area.value.indexOf(text);
		area.setSelectionRange(at, at + text.length);
		area.focus();
		return at >= 0;
	})(document.querySelector("#%s textarea"), %s)`, pane, scriptString(text)), "true")
}

// choose picks the option of a select that has a label.
func (t tab) choose(selector, label string) {
	t.Helper()
	t.await(fmt.Sprintf(`(select => {
		select.selectedIndex = [...select.options].findIndex(option => option.text === %q);
		return select.selectedIndex >= 0 && select.dispatchEvent(new Event("change"));
	})(document.querySelector(%q))`, label, selector), "true")
}

func scriptString(text string) string { return `"` + template.JSEscapeString(text) + `"` }
