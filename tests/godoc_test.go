package tests

import (
	"regexp"
	"strings"
	"testing"
)

// What go doc shows of a public package names no internal package, since a user cannot
// import one. Package yyrt is there to give generated code those types.
func TestPublicDocsNameNoInternalType(t *testing.T) {
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	for line := range strings.Lines(execute(t, "..", "go", "list", "-f", format, "./...").stdout) {
		path, imports, _ := strings.Cut(line, " ")
		if dir := strings.TrimPrefix(path, modulePath+"/"); strings.Contains(dir, "/") || dir == "yyrt" || dir == "tests" {
			continue
		}
		doc := execute(t, "..", "go", "doc", "-all", path).stdout
		for _, internal := range regexp.MustCompile(`/internal/\S+`).FindAllString(imports, -1) {
			name := internal[strings.LastIndex(internal, "/")+1:]
			if use := regexp.MustCompile(`.*\b` + name + `\.[A-Z].*`).FindString(doc); use != "" {
				t.Errorf("go doc %s shows: %s", path, use)
			}
		}
	}
}
