package tree_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/examples/python"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

const program = `# about the file

# about f
def f(): # after the colon
    # about return
    return g(a, # after a comma
             b) # after the call
class C:
    def m(self, *rest):
        if x: y = lambda: [1, 2]
# the end
`

func parsePython(text string) *tree.Tree {
	t, _ := python.Parse(source.NewFile("a.py", []byte(text)))
	return t
}

func first(t *tree.Tree, kind string) tree.Node {
	return slices.Collect(t.Root().OfKind(kind))[0]
}

func TestComments(t *testing.T) {
	texts := func(comments []tree.Node) (all string) {
		for _, c := range comments {
			all += c.Text() + ";"
		}
		return all
	}
	for _, lineEnd := range []string{"\n", "\r\n"} {
		whole := parsePython(strings.ReplaceAll(program, "\n", lineEnd))
		for _, c := range []struct{ kind, leading, trailing string }{
			{"FunctionDef", "# about the file;# about f;", "# after the call;"},
			{":", "", "# after the colon;"},
			{"Return", "# about return;", "# after the call;"},
			{",", "", "# after a comma;"},
			{"ClassDef", "", ""},
			{"Module", "# about the file;# about f;", "# the end;"},
			{"NEWLINE", "", ""},
		} {
			n := first(whole, c.kind)
			if leading, trailing := texts(n.LeadingComments()), texts(n.TrailingComments()); leading != c.leading || trailing != c.trailing {
				t.Errorf("%s has %q and %q, want %q and %q", c.kind, leading, trailing, c.leading, c.trailing)
			}
		}
	}
}

func TestCommentsOfAnUnnamedSkip(t *testing.T) {
	grammar := "%token NAME /[a-z]+/\n%skip /\\s+|#.*/\n%%\nfile: item*\nitem: NAME ';' -> Item"
	b, _ := workbench.Load(source.NewFile("g.y", []byte(grammar)), workbench.Options{})
	whole, _ := b.Parse(source.NewFile("", []byte("\uFEFF# one\r\n\t# two\r\na; # three\r\n# four\r\nb;")), 0)
	a := first(whole, "Item")
	got := fmt.Sprint(a.LeadingComments(), a.TrailingComments(), a.NextSibling().LeadingComments())
	if want := `["# one" "# two"] ["# three"] ["# four"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRepairs(t *testing.T) {
	whole := parsePython("a = 1\nb = \"open\nc = [1 2]\nd = 4 $ + 5\n")
	lines := slices.Collect(whole.Root().OfKind("Assign"))
	if len(lines) != 4 || lines[0].HasRepair() || !whole.Root().HasRepair() {
		t.Fatalf("the repairs are misplaced in %s", whole.Root())
	}
	for i, want := range []string{`"open"`, "[1, 2]", "4+ 5"} {
		value := lines[i+1].Field("value")
		if !value.HasRepair() || lines[i+1].Field("targets").HasRepair() || value.FixedText() != want {
			t.Errorf("%s has the fixed text %s, want %s", lines[i+1], value.FixedText(), want)
		}
	}
}

// Each way of moving about a tree agrees with the plain one, on damaged texts too.
func TestNavigationAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		text := strings.Repeat(program, 1+random.IntN(4))
		at := random.IntN(len(text) - 3)
		whole := parsePython(text[:at] + text[at+random.IntN(4):])
		treecheck.Properties(t, whole)

		var all []tree.Node
		var descend func(tree.Node)
		descend = func(n tree.Node) {
			all = append(all, n)
			for child := range n.Children() {
				descend(child)
			}
		}
		descend(whole.Root())
		if !slices.Equal(all, slices.Collect(whole.Root().All())) {
			t.Fatalf("All differs from Children in %s", whole.Root())
		}
		for _, kind := range []string{"Name", "FunctionDef", "arguments", "NAME", "no such kind"} {
			want := slices.DeleteFunc(slices.Clone(all), func(n tree.Node) bool { return n.Kind() != kind })
			if !slices.Equal(want, slices.Collect(whole.Root().OfKind(kind))) {
				t.Fatalf("OfKind(%q) differs from All in %s", kind, whole.Root())
			}
		}
	}
}

func TestZeroNode(t *testing.T) {
	var n tree.Node
	others := []tree.Node{n.Parent(), n.PrevSibling(), n.NextSibling(), n.PrevToken(), n.NextToken(), n.Field("a")}
	others = slices.Concat(others, n.LeadingComments(), n.TrailingComments(), slices.Collect(n.All()), slices.Collect(n.OfKind("")))
	if slices.ContainsFunc(others, tree.Node.Exists) || n.HasRepair() || n.FixedText() != "" || n.KindID() != 0 {
		t.Error("the zero Node leads somewhere")
	}
}

func TestWalkAllocatesNothingForEachNode(t *testing.T) {
	root := parsePython(strings.Repeat(program, 500)).Root()
	var kept tree.View
	allocs := testing.AllocsPerRun(2, func() {
		for n := range root.All() {
			kept = python.Typed(n)
			if call, ok := kept.(python.Call); ok && len(call.Args()) > 0 {
				kept = call.Func()
			}
		}
	})
	if allocs > 20 {
		t.Errorf("a walk makes %v allocations", allocs)
	}
}
