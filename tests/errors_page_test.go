package tests

import (
	goast "go/ast"
	goparser "go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/golden"
)

const errorsPage = "../docs/letlang/errors.md"

var (
	codeHeading = regexp.MustCompile(`(?m)^### (\S+)$`)
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileComment = regexp.MustCompile(`^# (\S+\.let)\n`)
)

// TestErrorsPageExamples runs the example under each code, and compares the
// output that the page shows. UPDATE=1 rewrites that output.
func TestErrorsPageExamples(t *testing.T) {
	text, err := os.ReadFile(errorsPage)
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.SplitAfter(string(text), "\n### ")
	for i, section := range sections[1:] {
		code, _, _ := strings.Cut(section, "\n")
		t.Run(code, func(t *testing.T) {
			got, shown := runExample(t, section)
			named := strings.Contains(got, "["+code+"]") || code == "unreadable" // which only editors name
			if strings.Count(got, "\n") != 1 || !named {
				t.Errorf("want that one diagnostic, got:\n%s", got)
			}
			if golden.Update() {
				sections[i+1] = strings.Replace(section, "```text\n"+shown, "```text\n"+got, 1)
			} else if got != shown {
				t.Errorf("got:\n%sthe page shows:\n%s", got, shown)
			}
		})
	}
	if updated := strings.Join(sections, ""); updated != string(text) {
		writeFile(t, ".", errorsPage, updated)
	}
}

// runExample runs a section's shell command, or else checks its Letlang files.
func runExample(t *testing.T, section string) (got, shown string) {
	dir := t.TempDir()
	command := []string{letc(t), "check", "--format", "short", "main.let"}
	for _, block := range fencedBlock.FindAllStringSubmatch(section, -1) {
		switch body := block[2]; block[1] {
		case "text":
			shown = body
		case "sh":
			if _, err := exec.LookPath("sh"); err != nil {
				t.Skip(err)
			}
			command = []string{"sh", "-c", `PATH="$0:$PATH"; ` + body, filepath.Dir(letc(t))}
		case "letlang":
			name := "main.let"
			if comment := fileComment.FindStringSubmatch(body); comment != nil {
				name = comment[1]
			}
			writeFile(t, dir, name, body)
		}
	}
	return filepath.ToSlash(execute(t, dir, command[0], command[1:]...).stderr), shown
}

// TestErrorsPageIsComplete compares the page's codes with those in letc's source.
func TestErrorsPageIsComplete(t *testing.T) {
	text, err := os.ReadFile(errorsPage)
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, heading := range codeHeading.FindAllStringSubmatch(string(text), -1) {
		listed = append(listed, heading[1])
		if !strings.Contains(string(text), "](#"+heading[1]+")") {
			t.Errorf("%s is not in the table at the top", heading[1])
		}
	}
	slices.Sort(listed)
	if used := codesIn(letcSources(t)); !slices.Equal(listed, used) {
		t.Errorf("the page lists\n%v\nbut the source has\n%v", listed, used)
	}
}

// letcSources parses the files of this module that letc is built from.
func letcSources(t *testing.T) (files []*goast.File) {
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	for path := range strings.Lines(execute(t, ".", "go", "list", "-deps", "-f", format, "../cmd/letc").stdout) {
		file, err := goparser.ParseFile(token.NewFileSet(), strings.TrimSpace(path), nil, goparser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		// The toolkit's errors reach letc's user under the codes that package idiom gives them.
		if slashed := filepath.ToSlash(path); !strings.Contains(slashed, "/internal/repair/") && !strings.Contains(slashed, "/internal/lr/") {
			files = append(files, file)
		}
	}
	return files
}

// codesIn returns, sorted, the strings that are passed to a parameter `code`, or
// given to a field Code or to a constant codeSomething.
func codesIn(files []*goast.File) []string {
	each := func(visit func(goast.Node)) {
		for _, file := range files {
			for n := range goast.Preorder(file) {
				visit(n)
			}
		}
	}
	positions := map[string][]int{} // of `code`, by the function's name
	each(func(n goast.Node) {
		if decl, ok := n.(*goast.FuncDecl); ok {
			var names []*goast.Ident
			for _, field := range decl.Type.Params.List {
				names = append(names, field.Names...)
			}
			if i := slices.IndexFunc(names, func(id *goast.Ident) bool { return id.Name == "code" }); i >= 0 {
				positions[decl.Name.Name] = append(positions[decl.Name.Name], i)
			}
		}
	})

	codes, codeLike := map[string]bool{}, regexp.MustCompile(`^"[a-z-]+"$`)
	add := func(e goast.Expr) {
		if literal, ok := e.(*goast.BasicLit); ok && codeLike.MatchString(literal.Value) {
			codes[strings.Trim(literal.Value, `"`)] = true
		}
	}
	each(func(n goast.Node) {
		switch n := n.(type) {
		case *goast.KeyValueExpr:
			if key, ok := n.Key.(*goast.Ident); ok && key.Name == "Code" {
				add(n.Value)
			}
		case *goast.ValueSpec:
			if strings.HasPrefix(strings.ToLower(n.Names[0].Name), "code") && len(n.Values) == 1 {
				add(n.Values[0])
			}
		case *goast.CallExpr:
			if method, ok := n.Fun.(*goast.SelectorExpr); ok {
				for _, i := range positions[method.Sel.Name] {
					if i < len(n.Args) {
						add(n.Args[i])
					}
				}
			}
		}
	})
	return slices.Sorted(maps.Keys(codes))
}
