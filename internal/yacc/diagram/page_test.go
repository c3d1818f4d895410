package diagram

import (
	"encoding/xml"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

func render(t *testing.T, text string) (string, []*Rule) {
	t.Helper()
	file, _ := syntax.Parse(source.NewFile("g.y", []byte(text)))
	g, found := expand.Grammar(file, "yy")
	if g == nil {
		t.Fatal(found)
	}
	var out strings.Builder
	if err := WritePage(&out, file, g); err != nil {
		t.Fatal(err)
	}
	return out.String(), Rules(file, g)
}

func TestPagesAreWholeAndLinked(t *testing.T) {
	for _, path := range []string{"../../../grammar.y", "../../../examples/python/python.y"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		page, rules := render(t, string(text))
		if got := strings.Count(page, "<svg "); got != len(rules) || got < 20 || !strings.Contains(page, `id="precedence"`) {
			t.Errorf("%s has %d pictures for %d rules, or no table of precedence", path, got, len(rules))
		}
		for _, link := range regexp.MustCompile(`(?:href|src)="(.)([^"]*)"`).FindAllStringSubmatch(page, -1) {
			if link[1] != "#" || strings.Count(page, ` id="`+link[2]+`"`) != 1 {
				t.Errorf("%s: %s leads nowhere on the page", path, link[0])
			}
		}
	}
}

func TestEachNameIsALink(t *testing.T) {
	page, rules := render(t, "%token A /a/\n%token B /b/\n%left B\n%%\ns: !A pair(maybe(x), B)\npair(X, Y): X Y\nmaybe(X): X?\nx: B\n")
	var links []string
	for _, link := range regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(string(rules[0].SVG), -1) {
		links = append(links, link[1])
	}
	if got, want := strings.Join(links, " "), "token-A rule-pair rule-maybe rule-x token-B"; got != want {
		t.Errorf("the picture links to %s, want %s", got, want)
	}
	if _, table, _ := strings.Cut(page, `id="precedence"`); !strings.Contains(table, `href="#token-B"`) {
		t.Error("the table of precedence has no link")
	}
}

func TestTextStaysText(t *testing.T) {
	page, rules := render(t, "// <script>a</script>\n%token T /<img>\x1b/ \"<b> c\"\n%left \"<i>&\"\n%%\n// </p><script>\x07\ns: \"<i>&\" T[x] \"\uFFFE\" | s \"</text>\"\n")
	if found := regexp.MustCompile("<script|<img|<b>|<i>|[\x1b\x07]").FindString(page); found != "" {
		t.Errorf("the page has %q", found)
	}
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(rules[0].SVG), &picture); err != nil || picture.Texts[0] != "<i>&" {
		t.Errorf("the picture has the texts %q: %v", picture.Texts, err)
	}
}

func TestInsertedTokensAreExplained(t *testing.T) {
	page, _ := render(t, "%token A /a/\n%skip /\\s+/\n%insert SEMI after A\n%insert END before\n%%\ns: A SEMI | 'b' END\n")
	for _, row := range []string{"SEMI</code><td>inserted at the end of a line", "END</code><td>inserted where the next token"} {
		if !strings.Contains(page, row) {
			t.Errorf("the table of tokens lacks %q", row)
		}
	}
}
